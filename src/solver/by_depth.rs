//! Boards that each have a depth of their own. It solves nothing itself, so that the page's
//! asynchronous GPU can use it too.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::results::Values;
use super::{Request, Results, Solver};
use crate::error::SolveError;
use crate::puzzle::{Batch, Depth, MAX_DEPTH};

pub(crate) struct ByDepth<'a> {
    /// The boards of each depth that can be searched, in rising order of depth.
    pub groups: Vec<(Depth, Cow<'a, Batch>)>,
    /// One for each board, unless they all share one.
    depths: Vec<Depth>,
}

impl<'a> ByDepth<'a> {
    /// There is one of `depths` for each board, or one for all. With none, all have the `usual` one.
    pub fn new(batch: &'a Batch, usual: Depth, mut depths: Vec<Depth>) -> Self {
        let first = depths.first().copied().unwrap_or(usual);
        let is_searched = |depth: &Depth| depth.limit().is_none_or(|moves| moves <= MAX_DEPTH);
        if depths
            .iter()
            .all(|depth| *depth == first && is_searched(depth))
        {
            depths.clear();
            return Self {
                groups: vec![(first, Cow::Borrowed(batch))],
                depths,
            };
        }
        let mut members = BTreeMap::<Depth, Vec<usize>>::new();
        for (index, &depth) in depths.iter().enumerate().filter(|it| is_searched(it.1)) {
            members.entry(depth).or_default().push(index);
        }
        let group = |(depth, indices)| (depth, Cow::Owned(batch.view().pick(indices)));
        Self {
            groups: members.into_iter().map(group).collect(),
            depths,
        }
    }

    /// Puts the results of the groups in the order of the boards, with an error in the place of each
    /// board that is too deep.
    pub fn join(self, mut results: Vec<Results>) -> Results {
        if self.depths.is_empty() {
            return results.remove(0);
        }
        let depths = self.groups.iter().map(|(depth, _)| depth);
        let mut unread = BTreeMap::from_iter(depths.zip(results.iter().map(Results::iter)));
        let result = |depth: &Depth| {
            unread
                .get_mut(depth)
                .and_then(Iterator::next)
                .unwrap_or(Err(SolveError::TooDeep {
                    depth: depth.limit().unwrap_or(u8::MAX),
                }))
        };
        Values::Each(self.depths.iter().map(result).collect()).into()
    }
}

impl Solver {
    /// As [`Solver::run`], where any `depths` take the place of the request's.
    pub(crate) fn run_at_depths(
        &self,
        batch: &Batch,
        depths: Vec<Depth>,
        request: &Request,
    ) -> Result<Results, SolveError> {
        let boards = ByDepth::new(batch, request.depth, depths);
        let run = |(depth, batch): &(_, Cow<'_, Batch>)| {
            self.run(
                batch,
                &Request {
                    depth: *depth,
                    ..request.clone()
                },
            )
        };
        let results = boards.groups.iter().map(run).collect::<Result<_, _>>()?;
        Ok(boards.join(results))
    }
}
