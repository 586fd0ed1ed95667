//! One slice, and how it gets its bytes.

use std::io::{self, Seek};
use std::ops::Range;
use std::sync::Arc;

use super::open::Unread;
use super::parser::{End, Parsed, SourceParser};
use crate::input::InputError;
use crate::input::formats::{FastPath, LOOKAHEAD, Speculation};
use crate::input::source::{OpenFile, Stream};

pub(crate) struct Slice {
    parser: Arc<SourceParser>,
    pub buffer: Vec<u8>,
    /// Its own bytes in the buffer.
    span: Range<usize>,
    /// The part of a file that is still to be read into the buffer.
    to_load: Option<(OpenFile, Range<u64>)>,
    is_first: bool,
    end: End,
    speculation: Option<Speculation>,
    pub share_read: Option<f64>,
}

impl Slice {
    pub(super) fn new(parser: Arc<SourceParser>, buffer: Vec<u8>, is_first: bool) -> Self {
        Self {
            parser,
            buffer,
            span: 0..0,
            to_load: None,
            is_first,
            end: End::Full,
            speculation: None,
            share_read: None,
        }
    }

    /// Takes about `cells` cells of a source of `length` bytes. It returns how many of those have
    /// now been taken, unless the source ends here.
    pub(super) fn take(&mut self, from: &mut Unread, length: u64, cells: usize) -> Option<u64> {
        let bytes = self.parser.unstarted.slice_bytes(cells);
        // A part of a plain file is only claimed here, and read later, in parallel.
        if let (Some(file), Some(next)) = (&from.file, &mut from.offset)
            && cfg!(unix)
            && !from.stream.has_ended()
            && *next < length
        {
            let end = Some(*next + bytes as u64).filter(|end| end + (LOOKAHEAD as u64) < length);
            self.to_load = Some((file.clone(), *next..end.unwrap_or(length)));
            (*next, self.end) = end.map_or((length, End::Source), |end| (end, End::Full));
            return end;
        }
        self.fill(from, bytes);
        let position = from.file.as_mut().map(Seek::stream_position);
        (!self.end.is_last()).then(|| position.and_then(Result::ok).unwrap_or(0))
    }

    /// Reads `bytes` bytes of a stream and those up to the next cut, and gives back the rest.
    fn fill(&mut self, from: &mut Unread, bytes: usize) {
        self.buffer.clear();
        self.buffer.append(&mut from.head);
        from.stream.fill(&mut self.buffer, bytes + LOOKAHEAD);
        if self.buffer.len() >= bytes + LOOKAHEAD {
            let end = self.end_at_cut(bytes..self.buffer.len());
            from.head.extend(self.buffer.drain(end..));
        } else if let Stream::Ended(error) = &mut from.stream {
            let error = error
                .take()
                .map(|error| error.wrap(|cause| cause.in_gzip(from.is_gzip)));
            self.end = error.map_or(End::Source, End::Error);
        } else {
            self.end = End::Pause;
        }
        self.span = 0..self.buffer.len();
    }

    /// Reads a part of a file, and moves both its ends on to the next cut.
    fn load(&mut self, file: &OpenFile, range: Range<u64>) -> io::Result<()> {
        let (own, is_last) = ((range.end - range.start) as usize, self.end.is_last());
        let length = if is_last { own } else { own + LOOKAHEAD };
        self.buffer.resize(self.buffer.len().max(length), 0);
        file.read_at(&mut self.buffer[..length], range.start)?;
        self.span = 0..own;
        if !self.is_first {
            let cut = self.parser.unstarted.find_cut(&self.buffer[..LOOKAHEAD]);
            self.span.start = cut.unwrap_or(0);
        }
        if !is_last {
            self.span.end = self.end_at_cut(own..length);
        }
        Ok(())
    }

    /// The first cut in a `window` of the buffer, or else the window's start.
    fn end_at_cut(&mut self, window: Range<usize>) -> usize {
        let cut = self.parser.unstarted.find_cut(&self.buffer[window.clone()]);
        self.end = cut.map_or(End::Full, |_| End::Cut);
        window.start + cut.unwrap_or(0)
    }

    /// Does the part of the work that needs no earlier slice.
    pub fn speculate(&mut self, fast: &mut FastPath) {
        if let Some((file, range)) = self.to_load.take()
            && let Err(error) = self.load(&file, range)
        {
            (self.span, self.end) = (0..0, End::Error(InputError::new(error)));
        }
        // At any other end, the last board's stated answer could be in the next slice.
        if matches!(self.end, End::Cut | End::Source) {
            let bytes = &self.buffer[self.span.clone()];
            self.speculation = self.parser.unstarted.speculate(bytes, fast);
        }
    }

    /// Finishes the work. It must follow [`Slice::speculate`], and this call for every earlier slice.
    pub fn parse(&mut self) -> Parsed {
        let (bytes, ahead) = (&self.buffer[self.span.clone()], self.speculation.take());
        self.parser.parse(bytes, &self.end, ahead, self.share_read)
    }
}
