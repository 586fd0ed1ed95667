//! The flag that names the output file, and what that name says about its format.

use std::path::{Path, PathBuf};

use clap::Args;

use super::destination::Destination;
use super::failure::{Failure, Outcome};
use crate::input::records::Layout;
use crate::output::Syntax;

#[derive(Args)]
pub struct OutputFlag {
    /// Write to this file, which only a complete result replaces; .csv, .jsonl or .npy chooses the format, and .gz compresses
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// The format that a file's name promises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Csv,
    /// Only a table that came with tabs is written with them.
    Tsv,
    Jsonl,
    Npy,
}

impl OutputFlag {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub fn open(&self) -> Outcome<Destination> {
        let destination = Destination::open(self.path())?;
        match self.name().ends_with(".gz") {
            true => destination.compressed(),
            false => Ok(destination),
        }
    }

    /// What the name chooses, unless `--format` has chosen already.
    pub fn ending(&self, has_format: bool) -> Outcome<Option<Ending>> {
        let name = self.name();
        let ending = match name
            .trim_end_matches(".gz")
            .rsplit_once('.')
            .unwrap_or_default()
            .1
        {
            // Many people give JSON Lines this ending.
            "json" if has_format => return Ok(None),
            "tsv" if has_format => return Err(not_tsv()),
            other @ ("json" | "parquet" | "npz" | "xlsx") => {
                return Err(Failure::Usage(format!(
                    "tilemax does not write .{other} files: end the name in .csv, .jsonl or .npy"
                )));
            }
            "csv" => Ending::Csv,
            "tsv" => Ending::Tsv,
            "jsonl" | "ndjson" => Ending::Jsonl,
            "npy" => Ending::Npy,
            _ => return Ok(None),
        };
        Ok((!has_format).then_some(ending))
    }

    fn name(&self) -> String {
        let name = self.path().and_then(Path::file_name).unwrap_or_default();
        name.to_string_lossy().to_lowercase()
    }
}

impl Ending {
    /// The syntax in which records of `layout` keep the name's promise, unless their own does.
    pub fn conversion(self, layout: &Layout) -> Outcome<Option<Syntax>> {
        let delimiter = match layout {
            Layout::Table(table) => Some(table.delimiter),
            _ => None,
        };
        match (self, delimiter) {
            (Self::Csv, Some(b',' | b';')) | (Self::Tsv, Some(b'\t')) | (Self::Npy, _) => Ok(None),
            (Self::Csv, _) => Ok(Some(Syntax::CSV)),
            (Self::Tsv, _) => Err(not_tsv()),
            (Self::Jsonl, _) => Ok((*layout != Layout::Json).then_some(Syntax::Jsonl)),
        }
    }
}

pub fn not_tsv() -> Failure {
    Failure::Usage(
        "only the records of a table with tabs are written as .tsv: end the name in .csv".into(),
    )
}
