//! Solves a chunk of input, whose records may be bad, or may state depths of their own.

use std::collections::BTreeMap;

use super::{Depth, RecordResult, Request, Solver};
use crate::error::SolveError;
use crate::input::{Cause, Chunk, InputError, Record};
use crate::puzzle::{Batch, MAX_DEPTH};
use crate::unlimited::{MEMORY_CAP, Unsettled};

impl Solver {
    /// A result for each record of `chunk`. With `uses_stated_depths`, a record's own depth takes
    /// the place of the request's.
    pub(crate) fn run_records(
        &self,
        chunk: &Chunk,
        request: &Request,
        uses_stated_depths: bool,
    ) -> Result<Vec<RecordResult>, SolveError> {
        let depth_of = |record: Record<'_>| match (record.error(), record.stated_depth()) {
            (Some(error), _) => Err(error.clone()),
            (None, Some(stated)) if uses_stated_depths => self.stated_depth(record, stated),
            (None, _) => Ok(request.depth),
        };
        let mut by_depth = BTreeMap::new();
        if uses_stated_depths && !request.depth.suits_all(chunk) {
            let mut batches = BTreeMap::<Depth, Batch>::new();
            for record in chunk.records() {
                if let (Ok(depth), Some(ranks)) = (depth_of(record), record.ranks()) {
                    batches
                        .entry(depth)
                        .or_default()
                        .push_ranks(record.size(), ranks);
                }
            }
            for (depth, batch) in batches {
                let mut request = request.clone();
                request.depth = depth;
                by_depth.insert(depth, self.run(&batch, &request)?);
            }
        } else {
            by_depth.insert(request.depth, self.run(chunk.boards(), request)?);
        }
        let mut unread =
            BTreeMap::from_iter(by_depth.iter().map(|(depth, all)| (depth, all.iter())));
        let result = |record: Record<'_>| {
            let next = unread.get_mut(&depth_of(record)?).and_then(Iterator::next);
            next.expect("each good record was solved")
                .map_err(|unsettled| record.refuse(unsettled.into()))
        };
        Ok(chunk.records().map(result).collect())
    }

    fn stated_depth(&self, record: Record<'_>, stated: u64) -> Result<Depth, InputError> {
        let most = self.engine.most_moves();
        match u8::try_from(stated) {
            _ if stated == Record::UNLIMITED => Ok(Depth::Unlimited),
            Ok(depth) if depth <= most => Ok(depth.into()),
            Ok(depth @ ..=MAX_DEPTH) => {
                Err(record.refuse(Cause::TooDeepForBackend { depth, most }))
            }
            _ => Err(record.refuse(Cause::TooDeep {
                depth: stated,
                most: MAX_DEPTH,
            })),
        }
    }
}

impl Depth {
    /// Whether it is the depth that `record` states, if that states any.
    pub(crate) fn suits(self, record: Record<'_>) -> bool {
        record
            .stated_depth()
            .is_none_or(|stated| stated == self.as_stated())
    }

    pub(crate) fn suits_all(self, chunk: &Chunk) -> bool {
        chunk
            .stated_depths()
            .all(|stated| stated == self.as_stated())
    }

    fn as_stated(self) -> u64 {
        self.limit().map_or(Record::UNLIMITED, u64::from)
    }
}

impl From<Unsettled> for Cause {
    fn from(unsettled: Unsettled) -> Self {
        Self::Unsettled {
            found: unsettled.found(),
            bound: unsettled.bound(),
            memory_cap: MEMORY_CAP,
        }
    }
}
