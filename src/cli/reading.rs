//! The flags that say what to read, and what a user is told about the input.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use same_file::Handle;

use crate::MAX_SIZE;
use crate::Results;
use crate::cli::args::one_of;
use crate::cli::destination::Destination;
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::messages;
use crate::input::{Chunk, Encoding, Format, InputError, Keep, Reader, Source};
use crate::puzzle::Notation;

#[derive(Args)]
pub struct FormatFlags {
    /// How to read the input, when its shape cannot be told
    #[arg(long, value_name = "FORMAT", default_value = "auto", value_parser = one_of(Format::ALL, Format::name))]
    input_format: Format,
    /// With flat input that has other columns: the board is the N² that a header numbers, or else the first N²
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_SIZE as i64))]
    size: Option<u8>,
    /// The column or field that holds the board, such as state or obs.grid; or a table's cells as FIRST:LAST
    #[arg(long, value_name = "NAME", conflicts_with = "size")]
    board: Option<String>,
    /// A cell k stands for the tile 2^k, and 0 for none
    #[arg(long, overrides_with = "no_exponents")]
    exponents: bool,
    /// The cells are tiles, even on a board with a 1 and nothing above 17
    #[arg(long)]
    no_exponents: bool,
    /// The text's encoding, such as cp949, if it is not UTF-8 and has no byte-order mark
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
    /// Accept only the judge's exact format and limits
    #[arg(long, conflicts_with_all = ["input_format", "size", "board", "exponents", "encoding"])]
    strict: bool,
}

impl FormatFlags {
    /// A reader for `paths`, unless one of them is among `outputs`. No path, or `-`, is stdin.
    pub fn reader(&self, paths: &[PathBuf], outputs: &[Option<&Path>]) -> Outcome<Reader> {
        let source = |path: &PathBuf| match path == "-" {
            true => Source::stdin(),
            false => Source::from_path(path),
        };
        let stdin = paths.is_empty().then(Source::stdin);
        let mut reader = Reader::new(paths.iter().map(source).chain(stdin))
            .format(self.input_format)
            .strict(self.strict)
            .keep(Keep::Boards)
            .prompt(self.is_named());
        if self.exponents || self.no_exponents {
            reader = reader.exponents(self.exponents);
        }
        if let Some(name) = &self.board {
            if ![Format::Auto, Format::Flat, Format::Json].contains(&self.input_format) {
                return Err(Failure::Usage(
                    "--board is for tables and JSON: leave out --input-format".into(),
                ));
            }
            reader = reader.board(name);
        }
        if let Some(size) = self.size {
            if self.input_format != Format::Flat {
                return Err(Failure::Usage("--size needs --input-format flat".into()));
            }
            reader = reader.size(size.into());
        }
        if let Some(encoding) = self.encoding {
            reader = reader.encoding(encoding);
        }
        let reads_stdin = paths.is_empty() || paths.iter().any(|path| path == "-");
        for &output in outputs {
            refuse_overwriting(&reader, reads_stdin, output)?;
        }
        if reads_stdin && std::io::stdin().is_terminal() {
            let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            messages::note(format_args!(
                "type or paste boards, and end with {key} on a line of its own"
            ));
        }
        Ok(reader)
    }

    fn is_named(&self) -> bool {
        self.strict || self.input_format != Format::Auto
    }

    pub fn notation(&self) -> Notation {
        match self.exponents {
            true => Notation::Exponents,
            false => Notation::Tiles,
        }
    }
}

/// No `output`, or `-`, is stdout.
fn refuse_overwriting(reader: &Reader, reads_stdin: bool, output: Option<&Path>) -> Outcome<()> {
    // Opening a named pipe to identify it would block.
    let identify = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
    let output = match output.filter(|path| *path != "-") {
        Some(path) => identify(path),
        None => Handle::stdout().ok().filter(is_file),
    };
    let Some(output) = output else {
        return Ok(());
    };
    let is_output = |input: Option<Handle>| input.as_ref() == Some(&output);
    let stdin = (reads_stdin && is_output(Handle::stdin().ok())).then(|| "stdin".into());
    let mut paths = reader.paths().into_iter();
    match stdin.or_else(|| paths.find(|path| is_output(identify(path)))) {
        Some(input) => Err(Failure::Usage(format!(
            "{} is both input and output: write to another file",
            input.display()
        ))),
        None => Ok(()),
    }
}

#[derive(Args)]
pub struct InputFlags {
    /// Files or folders of boards; `-` or none is stdin
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    pub format: FormatFlags,
    /// Report each bad board and go on; the exit code is still 2
    #[arg(long)]
    pub keep_going: bool,
    /// Pass over the first N boards; the others keep their numbers
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    skip: u64,
    /// Stop after M boards
    #[arg(long, value_name = "M")]
    take: Option<u64>,
}

impl InputFlags {
    pub fn reader(&self, output: Option<&Path>) -> Outcome<Reader> {
        let reader = self.format.reader(&self.paths, &[output])?;
        let reader = reader.keep_going(self.keep_going).skip(self.skip);
        Ok(self.take.into_iter().fold(reader, Reader::take))
    }

    pub fn tally(&self) -> Tally {
        Tally {
            keeps_going: self.keep_going,
            ..Tally::default()
        }
    }
}

/// What a worker notices in one chunk, to be told in the order of the input.
pub struct Findings {
    errors: Vec<InputError>,
    records: usize,
    abandons_source: bool,
    /// The boards that may have a shorter line than the one found.
    longer_lines: usize,
}

impl Findings {
    pub fn of(chunk: &Chunk) -> Self {
        let count = chunk.records().len() - chunk.boards().len();
        let errors = chunk.records().filter_map(|record| record.error().cloned());
        Self::with_errors(chunk, errors.take(count).collect())
    }

    pub fn of_results(chunk: &Chunk, results: &Results) -> Self {
        if results.is_plain() {
            return Self::of(chunk);
        }
        let errors = results.rows(chunk, 0).filter_map(|row| row.result.err());
        Self {
            longer_lines: results
                .iter()
                .flatten()
                .filter(|it| !it.has_best_lines())
                .count(),
            ..Self::with_errors(chunk, errors.collect())
        }
    }

    pub fn with_errors(chunk: &Chunk, errors: Vec<InputError>) -> Self {
        Self {
            errors,
            records: chunk.records().len(),
            abandons_source: chunk.abandons_source(),
            longer_lines: 0,
        }
    }
}

/// The findings of a whole run.
#[derive(Default)]
pub struct Tally {
    keeps_going: bool,
    records: usize,
    pub bad: usize,
    has_abandoned_source: bool,
    pub longer_lines: usize,
}

impl Tally {
    /// Reports the errors, or fails with the first unless the run is to keep going.
    pub fn add(&mut self, findings: Findings) -> Outcome<()> {
        self.records += findings.records;
        self.longer_lines += findings.longer_lines;
        self.has_abandoned_source |= findings.abandons_source;
        for error in findings.errors {
            if !self.keeps_going {
                return Err(error.into());
            }
            messages::input_error(&error);
            self.bad += 1;
        }
        Ok(())
    }

    /// Declares the output complete, unless it would replace a file although a source could not be
    /// read to its end, or every board was bad.
    pub fn close(&self, destination: Destination) -> Outcome<()> {
        let is_broken = self.has_abandoned_source || self.bad > 0 && self.bad == self.records;
        match destination.replaces().filter(|_| is_broken) {
            Some(old) => messages::warning(format_args!(
                "{} is left as it was, since some input could not be read at all",
                old.display()
            )),
            None => destination.finish()?,
        }
        Ok(())
    }

    pub fn finish(&self) -> Status {
        match self.bad {
            0 => Status::Done,
            _ => Status::BadInput,
        }
    }
}
