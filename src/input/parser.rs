//! Parses slices in order. Where a worker has read one ahead of its turn, and the grammar agrees
//! that it could, that result is used.

use super::chunk::Chunk;
use super::error::{Fault, InputError};
use super::grammar::{Grammar, Guess};
use super::output::Output;
use super::slices::Slice;

/// The next chunks, and after them any error that ends the run.
pub(crate) type Parsed = (Vec<Chunk>, Option<InputError>);

pub(crate) struct Parser {
    keep_going: bool,
    current: Option<SourceParser>,
}

impl Parser {
    pub(super) fn new(keep_going: bool) -> Self {
        Self {
            keep_going,
            current: None,
        }
    }

    pub fn parse(&mut self, slice: &mut Slice, guess: Option<Guess>) -> Parsed {
        self.current
            .take_if(|parser| parser.ordinal != slice.ordinal);
        let new = || SourceParser::new(slice, self.keep_going);
        self.current.get_or_insert_with(new).parse(slice, guess)
    }

    /// Whether the rest of the last slice's source is of no use.
    pub fn is_source_closed(&self) -> bool {
        self.current
            .as_ref()
            .is_some_and(|parser| parser.output.is_closed)
    }
}

struct SourceParser {
    ordinal: usize,
    grammar: Option<Box<dyn Grammar>>,
    /// The start of a line or a record that the last slice did not finish.
    carry: Vec<u8>,
    output: Output,
}

impl SourceParser {
    fn new(first: &Slice, keep_going: bool) -> Self {
        let mut output = Output::new(first.source.clone(), keep_going);
        output.advice = first.syntax.as_ref().map_or("", |&(_, advice)| advice);
        let grammar = first.syntax.as_ref().map(|(syntax, _)| syntax.grammar());
        Self {
            ordinal: first.ordinal,
            grammar,
            carry: Vec::new(),
            output,
        }
    }

    fn parse(&mut self, slice: &mut Slice, guess: Option<Guess>) -> Parsed {
        let (mut chunks, output) = (Vec::new(), &mut self.output);
        if output.is_closed {
            return (chunks, None);
        }
        if let Some(grammar) = &mut self.grammar {
            let mut bytes = slice.bytes();
            if let Some(guess) =
                guess.filter(|_| self.carry.is_empty() && !output.has_leading_answers())
                && let (length, took_fast_path) = (guess.bytes, guess.took_fast_path)
                && let Some(mut chunk) = grammar.adopt(guess, output)
            {
                output.release();
                chunks.push(output.take_chunk());
                output.adopt(&mut chunk);
                chunk.took_fast_path = took_fast_path;
                chunks.push(chunk);
                bytes = &bytes[length..];
            }
            self.carry.extend_from_slice(bytes);
            let done = grammar.feed(&self.carry, slice.is_last && slice.error.is_none(), output);
            self.carry.drain(..done);
        }
        if let Some(fault) = slice.error.take() {
            output.bad_source(fault);
        } else if slice.is_last && output.records() == 0 {
            output.bad_source(Fault::nowhere("no boards found"));
        }
        let is_over = slice.is_last || output.is_closed;
        if is_over || slice.is_paused {
            output.release();
        }
        chunks.push(output.take_chunk());
        chunks.retain(|chunk| chunk.len > 0);
        if chunks.is_empty() && is_over {
            chunks.push(output.take_chunk());
        }
        let failure = output.failure.take();
        chunks
            .iter_mut()
            .for_each(|chunk| chunk.share_read = slice.share_read);
        if let Some(last) = chunks.last_mut().filter(|_| failure.is_none()) {
            (last.ends_source, last.abandons_source) = (is_over, output.is_closed);
        }
        (chunks, failure)
    }
}
