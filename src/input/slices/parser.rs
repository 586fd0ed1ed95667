//! Turns the slices of one source into chunks, in order.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::window::Window;
use crate::input::formats::{Parser, Speculation};
use crate::input::records::Layout;
use crate::input::{Cause, Chunk, Collector, InputError, RecordList, Source};
use crate::parallel::lock;

/// A slice's chunks, and after them any error that ends the run.
pub(crate) type Parsed = (Vec<Chunk>, Option<InputError>);

/// Why a slice ends where it does.
#[derive(PartialEq, Eq)]
pub(super) enum End {
    /// Another board seems to start there.
    Cut,
    /// It is long enough, and no cut was in sight.
    Full,
    /// The writer paused, and may be waiting for its answers.
    Pause,
    Source,
    Error(InputError),
}

impl End {
    pub fn is_last(&self) -> bool {
        matches!(self, Self::Source | Self::Error(_))
    }
}

/// What all the slices of one source share.
pub(super) struct SourceParser {
    source: Source,
    layout: Layout,
    /// It never reads anything, so any worker may ask it for cuts and speculations.
    pub unstarted: Box<dyn Parser>,
    state: Mutex<State>,
    window: Arc<Window>,
    /// Outside the lock, so that cutting need not wait for parsing.
    is_abandoned: AtomicBool,
}

struct State {
    parser: Box<dyn Parser>,
    collector: Collector,
    /// The start of a line or a record that the last slice did not finish.
    carry: Vec<u8>,
}

impl SourceParser {
    pub fn new(
        source: Source,
        layout: Layout,
        unstarted: Box<dyn Parser>,
        collector: Collector,
        window: Arc<Window>,
    ) -> Self {
        Self {
            state: Mutex::new(State {
                parser: unstarted.clone_box(),
                collector,
                carry: Vec::new(),
            }),
            source,
            layout,
            unstarted,
            window,
            is_abandoned: AtomicBool::new(false),
        }
    }

    /// Whether an error has made the rest of the source useless.
    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Relaxed)
    }

    pub fn parse(
        &self,
        bytes: &[u8],
        end: &End,
        speculation: Option<Speculation>,
        share_read: Option<f64>,
    ) -> Parsed {
        if self.is_abandoned() || self.window.is_over() {
            return (Vec::new(), None);
        }
        let (state, wanted) = (&mut *lock(&self.state), self.window.in_source());
        state.collector.wanted = Some(wanted.clone());
        let mut lists = state.parse(bytes, end, speculation);
        let (records, collector) = (state.collector.complete(), &mut state.collector);
        self.is_abandoned.store(collector.is_closed, Relaxed);
        let has_ended = end.is_last() || collector.is_closed;
        let share_taken = self.window.advance(records, has_ended);
        let share_read = share_taken.into_iter().chain(share_read).reduce(f64::max);
        // Nobody can tell where the wanted records start, if those before them break off.
        if collector.is_closed && records <= wanted.start && collector.failure.is_none() {
            collector.failure = collector.unwanted_error.take();
        }
        lists.iter_mut().for_each(|list| list.trim(&wanted));
        lists.retain(|list| list.len > 0);
        let ends_source = has_ended && wanted.start < records && records <= wanted.end;
        // Some chunk must tell that the source is over, even if it has no record.
        if lists.is_empty() && ends_source {
            lists.push(collector.take());
        }
        let chunk = |list| Chunk {
            source: self.source.clone(),
            layout: self.layout.clone(),
            list,
            ends_source: false,
            abandons_source: false,
            share_read,
        };
        let mut chunks = Vec::from_iter(lists.into_iter().map(chunk));
        if let (Some(last), None) = (chunks.last_mut(), &collector.failure) {
            last.ends_source = ends_source;
            last.abandons_source = ends_source && collector.is_closed;
        }
        (chunks, collector.failure.take())
    }
}

impl State {
    /// Takes the speculation if it holds, and gives all other bytes to the general path.
    fn parse(
        &mut self,
        mut bytes: &[u8],
        end: &End,
        ahead: Option<Speculation>,
    ) -> Vec<RecordList> {
        let (mut lists, collector) = (Vec::new(), &mut self.collector);
        let starts_line = self.carry.is_empty() && collector.position.characters == 0;
        if let Some(ahead) = ahead.filter(|_| starts_line && !collector.answers_lead)
            && !(collector.doubts_notation && ahead.content.has_doubt())
            && let Some(records) = self.parser.accept(ahead.content, collector)
        {
            lists.extend([collector.continue_with(records), collector.take()]);
            collector.position.lines += ahead.lines;
            bytes = &bytes[ahead.bytes..];
        }
        self.carry.extend_from_slice(bytes);
        let is_last = *end == End::Source;
        let done = self.parser.parse(&self.carry, is_last, collector);
        self.carry.drain(..done);
        if let End::Error(error) = end {
            collector.bad_source(error.clone());
        } else if is_last && collector.count() == 0 {
            collector.bad_source(InputError::new(Cause::NoBoards));
        } else if is_last || *end == End::Pause || collector.is_closed {
            collector.release();
        }
        lists.push(collector.take());
        lists
    }
}
