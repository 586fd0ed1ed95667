//! The choices of `--format` and `--append` for results, and the writer in `output/` behind each.

use std::env::temp_dir;
use std::sync::OnceLock;

use clap::{Args, ValueEnum};

use super::destination::Destination;
use super::failure::{Failure, Outcome};
use super::output_file::{Ending, OutputFlag, not_tsv};
use crate::input::records::Layout;
use crate::input::{Chunk, Keep, Record};
use crate::output::npy::{Arrays, Spool};
use crate::output::records::{Plan, Purpose, RecordWriter};
use crate::output::{Columns, Encoder, Style, Syntax};
use crate::puzzle::Notation;

/// How results are written.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum RowFormat {
    /// An answer a line
    Text,
    /// A JSON object a line
    Jsonl,
    /// The same fields, under a header
    Csv,
    /// A NumPy array of uint64; with --moves or --each-move, of records
    Npy,
}

#[derive(Args)]
pub struct ResultFlags {
    /// Write each record as it came, with the results as further fields; PREFIX goes before their names
    #[arg(long, value_name = "PREFIX", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    append: Option<String>,
    #[command(flatten)]
    pub file: OutputFlag,
}

/// What is written for each record.
pub enum Form {
    Text,
    Npy,
    /// A row of results.
    Rows(Style),
    /// The record itself, and then its results.
    Appended(Appender),
}

impl ResultFlags {
    pub fn form(&self, format: Option<RowFormat>, destination: &Destination) -> Outcome<Form> {
        let (ending, for_terminal) = (
            self.file.ending(format.is_some())?,
            destination.is_terminal(),
        );
        let rows = |syntax| {
            Form::Rows(Style {
                syntax,
                for_terminal,
                prefix: String::new(),
            })
        };
        let form = match (format, ending) {
            (Some(RowFormat::Jsonl), _) | (_, Some(Ending::Jsonl)) => rows(Syntax::Jsonl),
            (Some(RowFormat::Csv), _) | (_, Some(Ending::Csv)) => rows(Syntax::CSV),
            (Some(RowFormat::Npy), _) | (_, Some(Ending::Npy)) => Form::Npy,
            (_, Some(Ending::Tsv)) if self.append.is_none() => return Err(not_tsv()),
            _ => Form::Text,
        };
        let Some(prefix) = self.append.clone() else {
            return Ok(form);
        };
        let syntax = match form {
            Form::Rows(style) => format.map(|_| style.syntax),
            Form::Text if format.is_none() => None,
            _ => {
                return Err(Failure::Usage(
                    "--append writes a table or JSON Lines, and no other format".into(),
                ));
            }
        };
        let (purpose, notation) = (Purpose::Append, Notation::Tiles);
        let plan = Plan {
            purpose,
            syntax,
            for_terminal,
            prefix,
            notation,
        };
        Ok(Form::Appended(Appender {
            plan,
            ending,
            writer: OnceLock::new(),
        }))
    }
}

impl Form {
    /// How much of each record it writes.
    pub fn keep(&self) -> Keep {
        match self {
            Self::Text | Self::Npy => Keep::Boards,
            Self::Rows(_) => Keep::Ids,
            Self::Appended(_) => Keep::Fields,
        }
    }

    /// The writer for the records of `chunk`, if they are written. It must be given every chunk in
    /// order, since the first decides the format. `results` puts what is added to each record.
    pub fn writer_for(
        &self,
        chunk: &Chunk,
        results: impl FnOnce(&mut Encoder<'_>),
    ) -> Outcome<Option<&RecordWriter>> {
        let Self::Appended(Appender {
            plan,
            ending,
            writer,
        }) = self
        else {
            return Ok(None);
        };
        if let Some(writer) = writer.get() {
            writer.check_layout(&chunk.layout)?;
        } else if chunk.layout != Layout::Unknown {
            let conversion = ending.map(|it| it.conversion(&chunk.layout)).transpose()?;
            let plan = Plan {
                syntax: plan.syntax.or(conversion.flatten()),
                ..plan.clone()
            };
            let new = RecordWriter::new(
                plan,
                &chunk.layout,
                (first_with_fields(chunk), false),
                results,
            )?;
            writer.get_or_init(|| new);
        }
        Ok(writer.get())
    }
}

pub struct Appender {
    plan: Plan,
    ending: Option<Ending>,
    writer: OnceLock<RecordWriter>,
}

/// The record from which a table takes its columns.
pub fn first_with_fields(chunk: &Chunk) -> Option<Record<'_>> {
    let good = chunk.records().find(|record| record.error().is_none());
    good.or_else(|| chunk.records().find(|record| !record.text().is_empty()))
}

pub enum Encoded {
    Bytes(Vec<u8>),
    Arrays(Arrays),
}

/// Writes encoded chunks in order, with whatever their format puts before them.
pub struct RowWriter<'a> {
    form: &'a Form,
    /// It waits for the first row, so that a run that fails at once prints nothing.
    header: Option<Vec<u8>>,
    spool: Option<Spool>,
}

impl<'a> RowWriter<'a> {
    /// `row` puts the fields of a [`Form::Rows`].
    pub fn new(
        form: &'a Form,
        columns: Columns,
        row: impl FnOnce(&mut Encoder<'_>),
        destination: &Destination,
    ) -> Outcome<Self> {
        let (mut header, mut spool) = (Vec::new(), None);
        match form {
            Form::Rows(style) => header = style.header(row),
            Form::Npy if columns.error.is_some() => {
                let cause =
                    "an array cannot mark a bad board: drop --keep-going, or use --format csv";
                return Err(Failure::Usage(cause.into()));
            }
            Form::Npy => {
                destination.refuse_terminal()?;
                spool = Some(Spool::new(columns).map_err(Failure::writing(&temp_dir()))?);
            }
            Form::Text | Form::Appended(_) => {}
        }
        Ok(Self {
            form,
            header: Some(header),
            spool,
        })
    }

    pub fn write(&mut self, encoded: Encoded, destination: &mut Destination) -> Outcome<()> {
        match (encoded, &mut self.spool) {
            (Encoded::Arrays(arrays), Some(spool)) => {
                spool.add(arrays).map_err(Failure::writing(&temp_dir()))
            }
            (Encoded::Bytes(rows), _) if !rows.is_empty() => {
                self.write_header(destination)?;
                destination.write(rows)
            }
            _ => Ok(()),
        }
    }

    pub fn finish(mut self, destination: &mut Destination) -> Outcome<()> {
        match self.spool.take() {
            Some(spool) => destination.write_with(|out| spool.write_file(out)),
            None => self.write_header(destination),
        }
    }

    fn write_header(&mut self, destination: &mut Destination) -> Outcome<()> {
        match (self.header.take(), self.form) {
            (Some(_), Form::Appended(it)) if let Some(writer) = it.writer.get() => {
                destination.write(&writer.header)
            }
            (header, _) => destination.write(header.unwrap_or_default()),
        }
    }
}
