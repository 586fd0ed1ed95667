//! Writing boards and their records, for `gen`, `filter` and `play`.

use std::env::temp_dir;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::sync::OnceLock;

use clap::{Args, ValueEnum};

use super::destination::Destination;
use super::failure::{Failure, Outcome};
use super::formats::first_with_fields;
use super::output_file::{Ending, OutputFlag};
use crate::Batch;
use crate::input::records::Layout;
use crate::input::{Chunk, Keep, Record};
use crate::output::records::{Misfit, Plan, Purpose, RecordWriter};
use crate::output::{Encoder, Syntax, npy, text};
use crate::puzzle::Notation;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum BoardFormat {
    /// The size, then the rows
    Judge,
    /// A JSON object a line
    Jsonl,
    /// The same fields, under a header
    Csv,
    /// A board a line, with commas between its cells
    Flat,
    /// A NumPy array of uint32, of shape (C, N, N)
    Npy,
}

#[derive(Args)]
pub struct BoardFlags {
    /// The output format; from gen and filter, jsonl and csv add the answer and the best line [default: records as they came, else judge]
    #[arg(long, value_enum)]
    format: Option<BoardFormat>,
    #[command(flatten)]
    pub file: OutputFlag,
}

/// What the flags ask for. The first chunk of the input settles the rest.
pub struct BoardOutput {
    format: Option<BoardFormat>,
    ending: Option<Ending>,
    plan: Plan,
    encoder: OnceLock<BoardEncoder>,
}

pub enum BoardEncoder {
    /// The boards alone, in judge format, as flat rows or as an array.
    Plain(BoardFormat),
    /// With whether each record is given a label, unless it has its own.
    Records(RecordWriter, bool),
}

impl BoardFlags {
    pub fn output(
        &self,
        purpose: Purpose,
        notation: Notation,
        destination: &Destination,
    ) -> Outcome<BoardOutput> {
        let ending = self.file.ending(self.format.is_some())?;
        let format = self
            .format
            .or((ending == Some(Ending::Npy)).then_some(BoardFormat::Npy));
        if format == Some(BoardFormat::Npy) {
            destination.refuse_terminal()?;
        }
        let syntax = match format {
            Some(BoardFormat::Jsonl) => Some(Syntax::Jsonl),
            Some(BoardFormat::Csv) => Some(Syntax::CSV),
            _ => None,
        };
        let (for_terminal, prefix) = (destination.is_terminal(), String::new());
        let plan = Plan {
            purpose,
            syntax,
            for_terminal,
            prefix,
            notation,
        };
        Ok(BoardOutput {
            format,
            ending,
            plan,
            encoder: OnceLock::new(),
        })
    }
}

impl BoardOutput {
    /// The format, if it is one that holds only boards.
    pub fn plain_format(&self) -> Option<BoardFormat> {
        self.format.filter(|_| self.plan.syntax.is_none())
    }

    pub fn keep(&self) -> Keep {
        self.plain_format().map_or(Keep::Fields, |_| Keep::Boards)
    }

    /// The encoder for `chunk`, unless no source has been opened yet. It must be given every chunk in
    /// order. `needs_label` says whether a converted record is given one, and `added` puts what
    /// follows a record, given whether the format has labels.
    pub fn encoder_for(
        &self,
        chunk: &Chunk,
        needs_label: impl FnOnce(Record<'_>) -> bool,
        added: impl FnOnce(&mut Encoder<'_>, bool),
    ) -> Outcome<Option<&BoardEncoder>> {
        let has_fields = matches!(chunk.layout, Layout::Json | Layout::Table(_));
        match self.encoder.get() {
            Some(BoardEncoder::Records(writer, _)) => writer.check_layout(&chunk.layout)?,
            Some(_) if has_fields && self.format.is_none() => {
                return Err(Misfit::OtherLayout.into());
            }
            None if chunk.layout != Layout::Unknown || self.plain_format().is_some() => {
                let first = first_with_fields(chunk);
                self.choose(&chunk.layout, first, first.is_none_or(needs_label), added)?;
            }
            _ => {}
        }
        Ok(self.encoder.get())
    }

    pub fn choose(
        &self,
        layout: &Layout,
        first: Option<Record<'_>>,
        needs_label: bool,
        added: impl FnOnce(&mut Encoder<'_>, bool),
    ) -> Outcome<&BoardEncoder> {
        let conversion = self.ending.map(|it| it.conversion(layout)).transpose()?;
        let syntax = self.plan.syntax.or(conversion.flatten());
        // A table's rows all have the same columns, so its first record decides for the rest.
        let is_labelled = self.plan.purpose == Purpose::Copy
            && syntax.is_some_and(|syntax| syntax == Syntax::Jsonl || needs_label);
        let encoder = match self.plain_format() {
            Some(format) => BoardEncoder::Plain(format),
            None if syntax.is_none() && *layout == Layout::Boards => {
                BoardEncoder::Plain(BoardFormat::Judge)
            }
            None => {
                let plan = Plan {
                    syntax,
                    ..self.plan.clone()
                };
                let writer = RecordWriter::new(plan, layout, (first, is_labelled), |out| {
                    added(out, is_labelled)
                })?;
                BoardEncoder::Records(writer, is_labelled)
            }
        };
        Ok(self.encoder.get_or_init(|| encoder))
    }
}

impl BoardFormat {
    pub fn has_one_size(self) -> bool {
        matches!(self, Self::Flat | Self::Npy)
    }

    /// For a format that holds only boards.
    pub fn encode(self, boards: &Batch) -> Vec<u8> {
        match self {
            Self::Npy => npy::boards(boards),
            _ => text::boards(boards, self == Self::Flat),
        }
    }
}

/// Writes encoded boards whose number and size are not known beforehand.
pub struct BoardWriter<'a> {
    output: &'a BoardOutput,
    has_header: bool,
    size: Option<usize>,
    pub count: u64,
    /// An array waits here for its header.
    spool: Option<File>,
}

impl<'a> BoardWriter<'a> {
    pub fn new(output: &'a BoardOutput) -> Outcome<Self> {
        let spool = (output.format == Some(BoardFormat::Npy)).then(tempfile::tempfile);
        Ok(Self {
            output,
            has_header: false,
            size: None,
            count: 0,
            spool: spool.transpose().map_err(Failure::writing(&temp_dir()))?,
        })
    }

    /// `bytes` are the encoded `boards`, and `records` gives the record of each.
    pub fn write<'r>(
        &mut self,
        bytes: &[u8],
        boards: &Batch,
        mut records: impl Iterator<Item = Record<'r>>,
        destination: &mut Destination,
    ) -> Outcome<()> {
        let has_one_size = self.output.format.is_some_and(BoardFormat::has_one_size);
        let mut sizes = boards.sizes().enumerate().take_while(|_| has_one_size);
        if let Some((at, size)) = sizes.find(|&(_, size)| size != *self.size.get_or_insert(size))
            && let (Some(record), Some(first)) = (records.nth(at), self.size)
        {
            return Err(Failure::Input(record.refusal(format_args!(
                "it is {size}×{size} and the first board is {first}×{first}, but flat rows and arrays hold one size"
            ))));
        }
        self.count += boards.len() as u64;
        if let Some(BoardEncoder::Records(writer, _)) = self.output.encoder.get()
            && !std::mem::replace(&mut self.has_header, true)
        {
            destination.write(&writer.header)?;
        }
        match &mut self.spool {
            Some(spool) => spool
                .write_all(bytes)
                .map_err(Failure::writing(&temp_dir())),
            None => destination.write(bytes),
        }
    }

    /// An array of no boards takes its shape from `usual_size`.
    pub fn finish(self, usual_size: Option<usize>, destination: &mut Destination) -> Outcome<()> {
        let Some(mut spool) = self.spool else {
            return Ok(());
        };
        let size = self.size.or(usual_size).unwrap_or(1);
        destination.write(npy::boards_header(self.count, size))?;
        destination.write_with(|out| {
            spool
                .rewind()
                .and_then(|()| io::copy(&mut spool, out))
                .map(drop)
        })
    }
}
