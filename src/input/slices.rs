//! Cuts the sources into slices of bytes that workers can parse apart.
//!
//! A cut is made where a board seems to start. That is only a guess, which the parser checks: a
//! wrong one costs speed, never a result. In a plain file, the two workers that share a cut find
//! it independently, so even the reading is parallel.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::ops::Range;
use std::sync::Arc;

use super::decode::{self, Stream};
use super::source::{Origin, Source};
use crate::parallel::lock;

/// How far past an offset a cut is looked for: more than the largest board in clean text.
const LOOKAHEAD: usize = 12 << 10;

/// A cell takes at least a digit and a separator.
const BYTES_PER_CELL: usize = 2;

pub(crate) struct Slice {
    pub source: Source,
    /// The source's position among all sources.
    pub ordinal: usize,
    pub buffer: Vec<u8>,
    span: Range<usize>,
    /// What is left to read into the buffer, outside the lock.
    unread: Option<(Arc<File>, Range<u64>)>,
    pub is_last: bool,
    /// Another board seems to start right after it.
    pub ends_at_board: bool,
    /// What ended the source, after these bytes.
    pub error: Option<io::Error>,
    pub share_read: Option<f64>,
}

impl Slice {
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.span.clone()]
    }

    pub fn load(&mut self) {
        let Some((file, range)) = self.unread.take() else {
            return;
        };
        let own = (range.end - range.start) as usize;
        let length = if self.is_last { own } else { own + LOOKAHEAD };
        self.buffer.resize(self.buffer.len().max(length), 0);
        let bytes = &mut self.buffer[..length];
        if let Err(error) = read_at(&file, bytes, range.start) {
            (self.error, self.is_last) = (Some(error), true);
            return;
        }
        let start = if range.start == 0 {
            None
        } else {
            find_board(&bytes[..LOOKAHEAD])
        };
        let end = find_board(&bytes[own..]);
        self.span = start.unwrap_or(0)..own + end.unwrap_or(0);
        self.ends_at_board = end.is_some();
    }
}

enum Content {
    Ranges {
        file: Arc<File>,
        next: u64,
    },
    /// `raw` shares its position with the file under `stream`, if there is one.
    Stream {
        stream: Stream,
        carry: Vec<u8>,
        raw: Option<File>,
    },
    Unreadable(io::Error),
}

struct Open {
    source: Source,
    length: u64,
    content: Content,
}

pub(crate) struct Slicer {
    waiting: std::vec::IntoIter<(Source, Option<io::Error>)>,
    open: Option<Open>,
    opened: usize,
    strict: bool,
    /// Bytes in all sources, and in those that are finished.
    total: Option<u64>,
    finished: u64,
}

impl Slicer {
    pub fn new(sources: Vec<Source>, strict: bool) -> Self {
        let sources: Vec<_> = sources.into_iter().flat_map(Source::expand).collect();
        let total = sources.iter().map(|(source, _)| source.length()).sum();
        Self {
            waiting: sources.into_iter(),
            open: None,
            opened: 0,
            strict,
            total,
            finished: 0,
        }
    }

    pub fn has_more(&self) -> bool {
        self.open.is_some() || self.waiting.len() > 0
    }

    /// Skips what is left of the source with this ordinal, if that is the open one.
    pub fn abandon(&mut self, ordinal: usize) {
        if let Some(open) = self.open.take_if(|_| self.opened == ordinal) {
            self.finished += open.length;
        }
    }

    /// The text of up to about `cells` cells, in `buffer`. The slice must be loaded before it is read.
    pub fn next(&mut self, cells: usize, buffer: Vec<u8>) -> Option<Slice> {
        let bytes = BYTES_PER_CELL * cells;
        let Open {
            source,
            length,
            content,
        } = self.open.take().or_else(|| self.open_next(bytes))?;
        let mut slice = Slice {
            source: source.clone(),
            ordinal: self.opened,
            buffer,
            span: 0..0,
            unread: None,
            is_last: true,
            ends_at_board: false,
            error: None,
            share_read: None,
        };
        let (content, position) = match content {
            Content::Unreadable(error) => {
                slice.error = Some(error);
                (None, length)
            }
            Content::Ranges { file, next } => {
                slice.is_last = length - next <= (bytes + LOOKAHEAD) as u64;
                let end = if slice.is_last {
                    length
                } else {
                    next + bytes as u64
                };
                slice.unread = Some((Arc::clone(&file), next..end));
                (Some(Content::Ranges { file, next: end }), end)
            }
            Content::Stream {
                mut stream,
                mut carry,
                mut raw,
            } => {
                read_stream(&mut stream, &mut carry, bytes, &mut slice);
                let position = raw
                    .as_mut()
                    .and_then(|file| file.stream_position().ok())
                    .unwrap_or(0);
                (Some(Content::Stream { stream, carry, raw }), position)
            }
        };
        self.open = content.filter(|_| !slice.is_last).map(|content| Open {
            source,
            length,
            content,
        });
        let read = self.finished + if slice.is_last { length } else { position };
        slice.share_read = self
            .total
            .map(|total| (read as f64 / total.max(1) as f64).min(1.0));
        self.finished += if slice.is_last { length } else { 0 };
        Some(slice)
    }

    fn open_next(&mut self, slice_bytes: usize) -> Option<Open> {
        let (source, error) = self.waiting.next()?;
        self.opened += 1;
        let length = source.length().unwrap_or(0);
        let content = error.map_or_else(
            || open(&source, length > slice_bytes as u64, self.strict),
            Err,
        );
        Some(Open {
            source,
            length,
            content: content.unwrap_or_else(Content::Unreadable),
        })
    }
}

fn open(source: &Source, is_large: bool, strict: bool) -> io::Result<Content> {
    let (stream, raw): (Stream, _) = match &source.origin {
        Origin::Stdin => (Box::new(io::stdin()), None),
        Origin::Bytes(bytes) => (Box::new(Cursor::new(Arc::clone(bytes))), None),
        Origin::Reader(reader) => {
            let spent = || io::Error::other("this reader has been read already");
            (lock(reader).take().ok_or_else(spent)?, None)
        }
        Origin::Path(path) => {
            let file = File::open(path)?;
            let raw = is_large.then(|| file.try_clone()).transpose()?;
            (Box::new(file), raw)
        }
    };
    Ok(match (decode::unwrap(stream, strict)?, raw) {
        ((_, true), Some(file)) if cfg!(unix) => Content::Ranges {
            file: Arc::new(file),
            next: 0,
        },
        ((stream, _), raw) => Content::Stream {
            stream,
            carry: Vec::new(),
            raw,
        },
    })
}

fn read_stream(stream: &mut Stream, carry: &mut Vec<u8>, bytes: usize, slice: &mut Slice) {
    let buffer = &mut slice.buffer;
    buffer.clear();
    buffer.append(carry);
    let wanted = bytes + LOOKAHEAD;
    slice.error = stream
        .take((wanted - buffer.len()) as u64)
        .read_to_end(buffer)
        .err();
    slice.is_last = buffer.len() < wanted || slice.error.is_some();
    if !slice.is_last {
        let cut = find_board(&buffer[bytes..]);
        slice.ends_at_board = cut.is_some();
        carry.extend(buffer.drain(bytes + cut.unwrap_or(0)..));
    }
    slice.span = 0..buffer.len();
}

/// The start of the first line that opens a JSON object, or is a size with its first row after it.
fn find_board(window: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'\n', window)
        .map(|end| end + 1)
        .find(|&start| {
            let mut lines = window[start..].split(|&byte| byte == b'\n');
            let size = lines
                .next()
                .and_then(|line| str::from_utf8(line.trim_ascii_end()).ok()?.parse().ok());
            let width = |row: &[u8]| {
                row.split(u8::is_ascii_whitespace)
                    .filter(|word| !word.is_empty())
                    .count()
            };
            window[start..].starts_with(b"{") || size.is_some() && size == lines.next().map(width)
        })
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(not(unix))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    unreachable!("files are read as streams here")
}
