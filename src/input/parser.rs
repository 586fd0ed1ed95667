//! Parses slices in order. Where a worker has parsed one ahead of its turn, and guessed rightly
//! that it starts between boards, that result is used.

use super::chunk::Chunk;
use super::detect::{Syntax, detect};
use super::error::{Fault, InputError};
use super::fast_path;
use super::json::Json;
use super::options::{Format, Options};
use super::output::Output;
use super::slices::Slice;
use super::source::Source;
use super::text::{Dialect, Layout, Text};
use crate::simd::VectorLevel;

/// What a slice holds if it starts between boards, worked out without what came before.
pub(crate) struct Guess {
    chunk: Chunk,
    lines: u64,
    is_json: bool,
}

impl Guess {
    pub fn make(
        slice: &Slice,
        options: Options,
        level: VectorLevel,
        scratch: &mut Vec<u8>,
    ) -> Option<Self> {
        // The last board's stated answer must not be in the next slice.
        if options.strict || slice.error.is_some() || !(slice.ends_at_board || slice.is_last) {
            return None;
        }
        let (bytes, source) = (slice.bytes(), slice.source.clone());
        let is_json = bytes.starts_with(b"{");
        let (chunk, lines) = if is_json {
            let mut output = Output::new(source, false);
            Json::new().feed(bytes, true, &mut output);
            output.release();
            let lines = memchr::memchr_iter(b'\n', bytes).count() as u64;
            (
                Some(output.take_chunk()).filter(|_| output.failure.is_none())?,
                lines,
            )
        } else {
            let (boards, lines) = fast_path::parse(level, bytes, scratch)?;
            (Chunk::new(source, 0, boards), lines)
        };
        (chunk.len > 0).then_some(Self {
            chunk,
            lines,
            is_json,
        })
    }
}

/// The next chunks, and after them any error that ends the run.
pub(crate) type Parsed = (Vec<Chunk>, Option<InputError>);

pub(crate) struct Parser {
    options: Options,
    /// With the ordinal of its source.
    current: Option<(usize, SourceParser)>,
}

impl Parser {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            current: None,
        }
    }

    pub fn parse(&mut self, slice: &mut Slice, guess: Option<Guess>) -> Parsed {
        self.current
            .take_if(|(ordinal, _)| *ordinal != slice.ordinal);
        let new = || {
            (
                slice.ordinal,
                SourceParser::new(slice.source.clone(), self.options),
            )
        };
        self.current.get_or_insert_with(new).1.parse(slice, guess)
    }

    /// Whether the rest of the last slice's source is of no use.
    pub fn is_source_closed(&self) -> bool {
        self.current
            .as_ref()
            .is_some_and(|(_, parser)| parser.is_closed())
    }
}

enum Grammar {
    Text(Box<Text>),
    Json(Box<Json>),
}

struct SourceParser {
    options: Options,
    /// Chosen at the first slice.
    grammar: Option<Grammar>,
    /// The start of a line or a record that the last slice did not finish.
    carry: Vec<u8>,
    output: Output,
}

impl SourceParser {
    fn new(source: Source, options: Options) -> Self {
        Self {
            options,
            grammar: None,
            carry: Vec::new(),
            output: Output::new(source, options.keep_going),
        }
    }

    fn is_closed(&self) -> bool {
        self.output.is_closed
    }

    fn parse(&mut self, slice: &mut Slice, guess: Option<Guess>) -> Parsed {
        let mut chunks = Vec::new();
        if self.is_closed() {
            return (chunks, None);
        }
        if let Some(Guess { mut chunk, .. }) = guess.filter(|guess| self.accept(guess)) {
            self.output.release();
            chunks.extend(Some(self.output.take_chunk()).filter(|held| held.len > 0));
            self.output.adopt(&mut chunk);
            chunk.was_guessed = true;
            chunks.push(chunk);
            self.feed(&[], slice.is_last);
        } else {
            self.feed(slice.bytes(), slice.is_last && slice.error.is_none());
        }
        if let Some(error) = slice.error.take() {
            self.output.bad_source(Fault::nowhere(error));
        } else if slice.is_last && self.output.records() == 0 {
            self.output.bad_source(Fault::nowhere("no boards found"));
        }
        let is_over = slice.is_last || self.is_closed();
        if is_over {
            self.output.release();
        }
        let rest = self.output.take_chunk();
        if rest.len > 0 || chunks.is_empty() {
            chunks.push(rest);
        }
        let failure = self.output.failure.take();
        chunks
            .iter_mut()
            .for_each(|chunk| chunk.share_read = slice.share_read);
        chunks
            .last_mut()
            .into_iter()
            .for_each(|last| last.ends_source = is_over && failure.is_none());
        (chunks, failure)
    }

    fn accept(&mut self, guess: &Guess) -> bool {
        if self.grammar.is_none() {
            self.grammar = match (self.options.format, guess.is_json) {
                (Format::Auto | Format::Json, true) => Some(Syntax::Json.into()),
                (Format::Auto | Format::Judge, false) => {
                    Some(Syntax::Text(Layout::Judge, Dialect::default()).into())
                }
                _ => None,
            };
        }
        let boards = guess.chunk.boards.view();
        self.carry.is_empty()
            && !self.output.has_leading_answers()
            && match &mut self.grammar {
                Some(Grammar::Json(json)) => guess.is_json && json.skip_records(guess.lines),
                Some(Grammar::Text(text)) => {
                    !guess.is_json
                        && text.skip_clean_boards(guess.lines, boards.size(boards.len() - 1))
                }
                None => false,
            }
    }

    fn feed(&mut self, bytes: &[u8], is_last: bool) {
        let grammar = match &mut self.grammar {
            Some(grammar) => grammar,
            none if self.options.strict => {
                none.insert(Syntax::Text(Layout::Strict, Dialect::default()).into())
            }
            none => match detect(self.options.format, self.output.source(), bytes, is_last) {
                Ok(shape) => none.insert(shape.into()),
                Err(fault) => return self.output.bad_source(fault),
            },
        };
        self.carry.extend_from_slice(bytes);
        let done = match grammar {
            Grammar::Text(text) => text.feed(&self.carry, is_last, &mut self.output),
            Grammar::Json(json) => json.feed(&self.carry, is_last, &mut self.output),
        };
        self.carry.drain(..done);
    }
}

impl From<Syntax> for Grammar {
    fn from(shape: Syntax) -> Self {
        match shape {
            Syntax::Json => Self::Json(Box::new(Json::new())),
            Syntax::Text(layout, dialect) => Self::Text(Box::new(Text::new(layout, dialect))),
        }
    }
}
