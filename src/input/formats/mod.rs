//! A parser for each format, and what the rest of the reader asks of one.
//!
//! Every parser has a general path, which reads a source from its start and explains any error.
//! To use many threads, a worker first *speculates*: it parses its slice as if a board began
//! there, often by a fast path. The result counts only if the general path, on reaching that
//! slice, accepts it. So a wrong guess costs time, and never changes a result.

mod fast_path;
pub(super) mod hex;
pub(super) mod json;
#[cfg(feature = "npy")]
pub(super) mod npy;
pub(super) mod table;
pub(super) mod text;

use super::records::Layout;
use super::{Collector, RecordList};
pub(crate) use fast_path::FastPath;
use fast_path::Rows;

/// How far past an offset a cut is looked for: more than the largest board in clean text.
pub(super) const LOOKAHEAD: usize = 12 << 10;

pub(super) trait Parser: CloneParser + Send + Sync {
    /// Reads what it can of a source's next bytes, and returns how many it is done with.
    fn parse(&mut self, bytes: &[u8], is_last: bool, collector: &mut Collector) -> usize;

    fn layout(&self) -> Layout {
        Layout::Boards
    }

    /// The bytes that hold about `cells` cells. In text, each takes a digit and a separator.
    fn slice_bytes(&self, cells: usize) -> usize {
        2 * cells
    }

    /// The first place in `window` from which a slice can probably be read by itself.
    fn find_cut(&self, window: &[u8]) -> Option<usize> {
        line_starts(window).next()
    }

    /// What `bytes` hold, if they start and end at cuts. It is asked of a parser that has read nothing.
    fn speculate(&self, bytes: &[u8], fast: &mut FastPath) -> Option<Speculation>;

    /// Passes over the bytes in which `content` was found, and returns their records. It refuses,
    /// and changes nothing, if those bytes could mean something else here.
    fn accept(&mut self, content: Content, _: &Collector) -> Option<RecordList> {
        content.into_records()
    }
}

pub(super) trait CloneParser {
    fn clone_box(&self) -> Box<dyn Parser>;
}

impl<P: Parser + Clone + 'static> CloneParser for P {
    fn clone_box(&self) -> Box<dyn Parser> {
        Box::new(self.clone())
    }
}

/// What the start of a slice holds, worked out without what came before it.
pub(super) struct Speculation {
    pub content: Content,
    /// How much of the slice that is.
    pub bytes: usize,
    pub lines: u64,
}

pub(super) enum Content {
    Records(RecordList),
    /// Which rows of bare grids start a board depends on the rows before the slice.
    Rows(Rows),
}

impl Content {
    /// Whether some board may be of exponents.
    pub fn has_doubt(&self) -> bool {
        match self {
            Self::Records(records) => records.boards.view().first_like_exponents().is_some(),
            Self::Rows(rows) => rows.ranks.contains(&1),
        }
    }

    fn into_records(self) -> Option<RecordList> {
        match self {
            Self::Records(records) => Some(records),
            Self::Rows(_) => None,
        }
    }
}

impl Speculation {
    /// That all of `bytes` are these records, if there are any.
    fn of(records: RecordList, bytes: &[u8], lines: u64) -> Option<Self> {
        (records.len > 0).then_some(Self {
            content: Content::Records(records),
            bytes: bytes.len(),
            lines,
        })
    }

    /// For a format whose records depend on none before them.
    fn by_general_path(mut parser: impl Parser, bytes: &[u8]) -> Option<Self> {
        let mut collector = Collector::default();
        parser.parse(bytes, true, &mut collector);
        collector.release();
        Self::of(collector.take(), bytes, collector.position.lines)
            .filter(|_| collector.failure.is_none())
    }
}

fn line_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'\n', bytes).map(|end| end + 1)
}
