//! Cuts the sources into slices of bytes that workers can parse apart.
//!
//! A cut is made where a board seems to start. That is only a guess, which the parser checks: a
//! wrong one costs speed, never a result. In a plain file, the two workers that share a cut find
//! it independently, so even the reading is parallel.

use std::fs::File;
use std::io::{self, Seek};
use std::ops::Range;
use std::sync::Arc;

use super::error::Fault;
use super::fast_path::FastPath;
use super::feed::Feed;
use super::grammar::Guess;
use super::open::{Opened, open};
use super::options::Options;
use super::source::Source;
use super::syntax::Syntax;

/// How far past an offset a cut is looked for: more than the largest board in clean text.
const LOOKAHEAD: usize = 12 << 10;

pub(crate) struct Slice {
    pub(super) source: Source,
    /// The source's position among all sources.
    pub ordinal: usize,
    /// With advice for an error in the first board. `None` if the source could not be opened.
    pub(super) syntax: Option<(Syntax, &'static str)>,
    pub buffer: Vec<u8>,
    span: Range<usize>,
    /// What is left to read into the buffer, outside the lock.
    unread: Option<(Arc<File>, Range<u64>)>,
    is_first: bool,
    pub(super) is_last: bool,
    /// It ends because the writer paused, who may be waiting for its answers.
    pub(super) is_paused: bool,
    /// Another board seems to start right after it.
    ends_at_cut: bool,
    /// What ended the source, after these bytes.
    pub(super) error: Option<Fault>,
    pub share_read: Option<f64>,
}

impl Slice {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[self.span.clone()]
    }

    /// Does the part of the work that needs no earlier slice. It must come before parsing.
    pub fn prepare(&mut self, fast: &mut FastPath) -> Option<Guess> {
        let (syntax, _) = self.syntax.clone()?;
        if let Some((file, range)) = self.unread.take()
            && let Err(error) = self.load(&file, range, &syntax)
        {
            (self.error, self.is_last) = (Some(Fault::nowhere(error)), true);
        }
        // The last board's stated answer must not be in the next slice.
        let is_whole = self.error.is_none() && (self.ends_at_cut || self.is_last);
        is_whole.then(|| syntax.guess(self.bytes(), &self.source, fast))?
    }

    fn load(&mut self, file: &File, range: Range<u64>, syntax: &Syntax) -> io::Result<()> {
        let own = (range.end - range.start) as usize;
        let length = if self.is_last { own } else { own + LOOKAHEAD };
        self.buffer.resize(self.buffer.len().max(length), 0);
        let bytes = &mut self.buffer[..length];
        read_at(file, bytes, range.start)?;
        let start = (!self.is_first)
            .then(|| syntax.find_cut(&bytes[..LOOKAHEAD]))
            .flatten();
        let end = syntax.find_cut(&bytes[own..]);
        (self.span, self.ends_at_cut) = (start.unwrap_or(0)..own + end.unwrap_or(0), end.is_some());
        Ok(())
    }

    /// Takes `bytes` bytes and those up to the next cut, and leaves the rest in `opened.head`.
    fn fill(
        &mut self,
        Opened {
            syntax, head, feed, ..
        }: &mut Opened,
        bytes: usize,
    ) {
        self.buffer.clear();
        self.buffer.append(head);
        feed.fill(&mut self.buffer, bytes + LOOKAHEAD);
        if self.buffer.len() >= bytes + LOOKAHEAD {
            let cut = syntax.find_cut(&self.buffer[bytes..]);
            (self.is_last, self.ends_at_cut) = (false, cut.is_some());
            head.extend(self.buffer.drain(bytes + cut.unwrap_or(0)..));
        } else if let Feed::Ended(error) = feed {
            self.error = error.take().map(Fault::nowhere);
        } else {
            (self.is_last, self.is_paused) = (false, true);
        }
        self.span = 0..self.buffer.len();
    }
}

struct Current {
    source: Source,
    length: u64,
    content: Result<Opened, Fault>,
    is_begun: bool,
}

pub(crate) struct Slicer {
    options: Options,
    waiting: std::vec::IntoIter<(Source, Option<io::Error>)>,
    current: Option<Current>,
    opened: usize,
    /// Bytes in all sources, and in those that are finished.
    total: Option<u64>,
    finished: u64,
}

impl Slicer {
    pub(super) fn new(sources: Vec<Source>, options: Options) -> Self {
        let sources: Vec<_> = sources.into_iter().flat_map(Source::expand).collect();
        let total = sources.iter().map(|(source, _)| source.length()).sum();
        Self {
            options,
            waiting: sources.into_iter(),
            current: None,
            opened: 0,
            total,
            finished: 0,
        }
    }

    pub fn has_more(&self) -> bool {
        self.current.is_some() || self.waiting.len() > 0
    }

    /// Skips what is left of the source with this ordinal, if that is the open one.
    pub fn abandon(&mut self, ordinal: usize) {
        if let Some(current) = self.current.take_if(|_| self.opened == ordinal) {
            self.finished += current.length;
        }
    }

    /// The bytes of up to about `cells` cells, in `buffer`.
    pub fn next(&mut self, cells: usize, buffer: Vec<u8>) -> Option<Slice> {
        let mut current = self.current.take().or_else(|| self.open_next())?;
        let mut slice = Slice {
            source: current.source.clone(),
            ordinal: self.opened,
            syntax: None,
            buffer,
            span: 0..0,
            unread: None,
            is_first: !std::mem::replace(&mut current.is_begun, true),
            is_last: true,
            is_paused: false,
            ends_at_cut: false,
            error: None,
            share_read: None,
        };
        let mut position = 0;
        match &mut current.content {
            Err(fault) => slice.error = Some(fault.clone()),
            Ok(opened) => {
                slice.syntax = Some((opened.syntax.clone(), opened.advice));
                position = cut(opened, current.length, cells, &mut slice);
            }
        }
        if slice.is_last {
            (self.finished, position) = (self.finished + current.length, 0);
        } else {
            self.current = Some(current);
        }
        let read = (self.finished + position) as f64;
        slice.share_read = self
            .total
            .map(|total| (read / total.max(1) as f64).min(1.0));
        Some(slice)
    }

    fn open_next(&mut self) -> Option<Current> {
        let (source, error) = self.waiting.next()?;
        self.opened += 1;
        Some(Current {
            length: source.length().unwrap_or(0),
            content: error.map_or_else(
                || open(&source, self.options),
                |error| Err(Fault::nowhere(error)),
            ),
            source,
            is_begun: false,
        })
    }
}

/// Gives `slice` its share of a source of `length` bytes, and returns how many of those are taken.
fn cut(opened: &mut Opened, length: u64, cells: usize, slice: &mut Slice) -> u64 {
    let bytes = opened.syntax.slice_bytes(cells);
    let is_unread = !matches!(opened.feed, Feed::Ended(_));
    if let (Some(file), Some(next)) = (&opened.file, &mut opened.offset)
        && cfg!(unix)
        && is_unread
        && *next < length
    {
        slice.is_last = length - *next <= (bytes + LOOKAHEAD) as u64;
        let end = if slice.is_last {
            length
        } else {
            *next + bytes as u64
        };
        slice.unread = Some((Arc::clone(file), std::mem::replace(next, end)..end));
        return end;
    }
    slice.fill(opened, bytes);
    let position = opened.file.as_mut().map(Seek::stream_position);
    position.and_then(Result::ok).unwrap_or(0)
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(not(unix))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    unreachable!("files are read as streams here")
}
