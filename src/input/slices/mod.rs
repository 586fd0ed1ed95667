//! Cuts the sources into slices of bytes that workers can parse apart.
//!
//! ```text
//! Slicer::next  ->  Slice::speculate  ->  Slice::parse
//! in order          in parallel           in order
//! ```
//!
//! A cut is made where a board seems to start. In a plain file, the two workers that share a cut
//! find it independently, so even the reading is parallel.

mod open;
mod parser;
mod slice;
mod window;

use std::sync::Arc;

use super::formats::text::Text;
use super::records::Layout;
use super::{Cause, Collector, InputError, Options, Source};
use open::Unread;
use parser::SourceParser;
pub(crate) use slice::Slice;
use window::Window;

pub(crate) struct Slicer {
    /// Its `skip` counts from the next source, and is 0 once one has had no count in its header.
    options: Options,
    window: Arc<Window>,
    waiting: std::vec::IntoIter<(Source, Option<Cause>)>,
    current: Option<(Arc<SourceParser>, Unread)>,
    /// Bytes in all sources, in the current one, and in those before it.
    total: Option<u64>,
    length: u64,
    finished: u64,
}

impl Slicer {
    pub(super) fn new(sources: Vec<Source>, options: Options) -> Self {
        let sources: Vec<_> = sources.into_iter().flat_map(Source::expand).collect();
        Self {
            window: Arc::new(Window::new(&options)),
            options,
            total: sources.iter().map(|(source, _)| source.length()).sum(),
            waiting: sources.into_iter(),
            current: None,
            length: 0,
            finished: 0,
        }
    }

    pub fn has_more(&self) -> bool {
        self.current.is_some() || self.waiting.len() > 0
    }

    /// The bytes of up to about `cells` cells, in `buffer`.
    pub fn next(&mut self, cells: usize, buffer: Vec<u8>) -> Option<Slice> {
        if self.window.is_over() {
            return None;
        }
        self.current.take_if(|(parser, _)| parser.is_abandoned());
        let is_first = self.current.is_none();
        let (parser, mut unread) = self.current.take().or_else(|| self.open_next())?;
        let mut slice = Slice::new(Arc::clone(&parser), buffer, is_first);
        let position = slice.take(&mut unread, self.length, cells);
        self.current = position.map(|_| (parser, unread));
        let read = (self.finished + position.unwrap_or(self.length)) as f64;
        let share = |total: u64| (read / total.max(1) as f64).min(1.0);
        slice.share_read = self.total.map(share);
        Some(slice)
    }

    fn open_next(&mut self) -> Option<(Arc<SourceParser>, Unread)> {
        let (source, cause) = self.waiting.next()?;
        self.finished += std::mem::replace(&mut self.length, source.length().unwrap_or(0));
        let opened = match cause {
            Some(cause) => Err(InputError::new(cause)),
            None => Unread::open(&source, &self.options),
        };
        let layout = opened
            .as_ref()
            .map_or(Layout::Unknown, |(_, parser)| parser.layout());
        // A source that cannot be opened is one that fails before its first byte.
        let failed = |error| (Unread::failed(error), Box::new(Text::default()) as _);
        let (unread, parser) = opened.unwrap_or_else(failed);
        let counted = unread.boards.unwrap_or(u64::MAX);
        self.options.skip = self.options.skip.saturating_sub(counted);
        let mut collector =
            Collector::new(source.name(), self.options.keep_going, unread.passed_over);
        collector.doubts_notation = unread.doubts_notation;
        let parser = SourceParser::new(source, layout, parser, collector, Arc::clone(&self.window));
        Some((Arc::new(parser), unread))
    }
}
