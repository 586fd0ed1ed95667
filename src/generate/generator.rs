//! Makes boards on all cores, and keeps those that pass the filters.

use std::num::NonZeroUsize;
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use super::error::{GenerateError, MOST_LENGTHS};
use super::family::Distribution;
use super::filter::length;
use super::quota::Quota;
use super::{Distinct, Family, Filter};
use crate::control::CancelToken;
use crate::error::SolveError;
use crate::puzzle::{Batch, DEFAULT_DEPTH, Depth, MAX_DEPTH, MAX_SIZE, MAX_TILE};
use crate::solver::{Backend, Request, Solved, Solver};

/// The work in one task, as cells at depth 5.
const TASK_CELLS: u64 = 1 << 16;
/// The work after which it gives up, if the filters have kept nothing meanwhile.
const GIVE_UP_CELLS: u64 = 1 << 25;

/// What boards to make. The settings are checked when it is run.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    distribution: Distribution,
    seed: u64,
    depth: Depth,
    filter: Filter,
    is_balanced: bool,
    is_distinct: bool,
    gives_solutions: bool,
    threads: Option<NonZeroUsize>,
    pub(crate) cancel: CancelToken,
}

impl Generator {
    /// For 4×4 boards of `family`, from seed 1, with no filter.
    pub fn new(family: Family) -> Self {
        Self {
            distribution: Distribution::new(family),
            seed: 1,
            depth: Depth::default(),
            is_balanced: false,
            filter: Filter::default(),
            is_distinct: false,
            gives_solutions: false,
            threads: None,
            cancel: CancelToken::new(),
        }
    }

    /// Each of `sizes` is as likely as the next.
    pub fn sizes(mut self, sizes: RangeInclusive<usize>) -> Self {
        self.distribution.sizes = sizes;
        self
    }

    /// The chance that a cell holds a tile, in place of the family's.
    pub fn density(mut self, density: f64) -> Self {
        self.distribution.density = density;
        self
    }

    /// The smallest and the largest tile, in place of the family's.
    pub fn tiles(mut self, tiles: RangeInclusive<u64>) -> Self {
        self.distribution.tiles = tiles;
        self
    }

    /// The same seed always gives the same boards.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The depth that the filters and the solutions are for: 5 unless set.
    pub fn depth(self, depth: impl Into<Depth>) -> Self {
        Self {
            depth: depth.into(),
            ..self
        }
    }

    /// Keeps the boards that pass `filter`, in place of any other.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Short for a filter that [needs so many moves](Filter::needs_moves).
    pub fn needs_moves(mut self, moves: usize) -> Self {
        self.filter = self.filter.needs_moves(moves);
        self
    }

    /// Makes as many boards of each length in the filter's [range](Filter::needs_moves_in). If the count
    /// does not divide evenly, the shorter lengths get one more. Rare lengths come last.
    pub fn balanced(self, is_balanced: bool) -> Self {
        Self {
            is_balanced,
            ..self
        }
    }

    /// Keeps no board that is a rotation or reflection of an earlier one. This holds every board
    /// in memory.
    pub fn distinct(mut self, is_distinct: bool) -> Self {
        self.is_distinct = is_distinct;
        self
    }

    /// Has [`Generator::stream`] give each board's solution.
    pub(crate) fn with_solutions(mut self, gives_solutions: bool) -> Self {
        self.gives_solutions = gives_solutions;
        self
    }

    /// One for each core unless set. It changes no board.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// The first `count` boards.
    pub fn boards(&self, count: usize) -> Result<Batch, GenerateError> {
        self.boards_with(&self.own_solver()?, count)
    }

    pub(crate) fn own_solver(&self) -> Result<Solver, SolveError> {
        let mut builder = Solver::builder().backend(Backend::Cpu);
        builder.threads = self.threads;
        builder.build()
    }

    /// The same boards, on the threads of `solver`, which also does the filter's searches.
    pub fn boards_with(&self, solver: &Solver, count: usize) -> Result<Batch, GenerateError> {
        let mut batch = Batch::new();
        let keep = |boards: Batch| {
            batch.append(boards.view());
            Ok(())
        };
        self.stream(solver, count as u64, |boards, _| boards.clone(), keep)
            .map(|()| batch)
    }

    /// Takes the first `count` boards through `work`, some at a time, on all threads and in
    /// bounded memory, and gives the results to `sink` in order. `work` is given a solution for
    /// each board under [`Generator::with_solutions`].
    pub(crate) fn stream<T: Send, E: From<GenerateError>>(
        &self,
        solver: &Solver,
        count: u64,
        work: impl Fn(&Batch, &[Solved]) -> T + Sync,
        mut sink: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check()?;
        let per_task = (TASK_CELLS / self.cost()).max(1);
        let lengths = self.filter.lengths.map(|(fewest, most)| fewest..=most);
        let balanced = lengths.clone().filter(|_| self.is_balanced);
        let mut quota = Quota::new(count, balanced, GIVE_UP_CELLS / self.cost());
        let (mut seen, mut next) = (Distinct::default(), 0);
        while !quota.is_over() {
            if self.cancel.is_cancelled() {
                return Err(GenerateError::from(SolveError::Cancelled).into());
            }
            // As many boards as should give the rest, to judge by those so far, but no more than
            // double them.
            let (tried, found) = (next * per_task, count - quota.left());
            let expected = quota
                .left()
                .saturating_mul(tried.div_ceil(found.max(1)))
                .min(tried);
            let needed = expected
                .max(quota.left().saturating_add(quota.waited()))
                .div_ceil(per_task);
            // A GPU needs many tasks in each call.
            let together = solver
                .adapter()
                .filter(|_| self.needs_solving())
                .map_or(1, |_| solver.chunk_cells() as u64 / TASK_CELLS)
                .clamp(1, needed);
            let spans = needed.div_ceil(together).min(4 * solver.threads() as u64);
            let made = Vec::from_iter((0..spans).map(|_| OnceLock::new()));
            solver.for_each_task((0..).zip(&made), |(span, parts)| {
                let first = next + span * together;
                parts.get_or_init(|| self.make(solver, first..first + together, per_task));
            });
            next += spans * together;
            let made: Result<Vec<_>, _> =
                made.into_iter().filter_map(OnceLock::into_inner).collect();
            let mut parts =
                Vec::from_iter(made.map_err(GenerateError::from)?.into_iter().flatten());
            // Parts are taken in order, so neither the threads nor the back end change anything.
            parts.retain_mut(|part| {
                let is_wanted = !quota.is_over();
                if is_wanted {
                    part.keep_wanted(&mut quota, &mut seen);
                    quota.add_tried(per_task);
                }
                is_wanted && !part.boards.is_empty()
            });
            let results = solver
                .pool
                .map(&parts, |part| work(&part.boards, &part.solutions));
            results.into_iter().try_for_each(&mut sink)?;
        }
        if quota.left() == 0 {
            return Ok(());
        }
        let each = |rare: Vec<usize>| rare.into_iter().map(|length| length..=length).collect();
        Err(E::from(GenerateError::TooRare {
            found: count - quota.left(),
            wanted: count,
            tried: quota.waited(),
            lengths: quota.rare_lengths().map_or(Vec::from_iter(lengths), each),
        }))
    }

    fn check(&self) -> Result<(), GenerateError> {
        let (Distribution { sizes, tiles, .. }, depth) = (&self.distribution, self.depth);
        let is_tile = |&tile: &u64| tile.is_power_of_two() && tile <= MAX_TILE;
        if sizes.is_empty() || *sizes.start() == 0 || *sizes.end() > MAX_SIZE {
            Err(GenerateError::Sizes)
        } else if tiles.is_empty() || !is_tile(tiles.start()) || !is_tile(tiles.end()) {
            Err(GenerateError::Tiles)
        } else if !(0.0..=1.0).contains(&self.distribution.density) {
            Err(GenerateError::Density)
        } else if depth.limit() > Some(MAX_DEPTH) {
            Err(GenerateError::Depth)
        } else if !self.is_balanced {
            Ok(self.filter.check(depth)?)
        } else if let Some((fewest, most)) = self.filter.lengths
            && most
                .checked_sub(fewest)
                .is_some_and(|more| more < MOST_LENGTHS)
        {
            // Each length is needed, the longest too.
            Ok(self.filter.needs_moves(most).check(depth)?)
        } else {
            Err(GenerateError::Lengths)
        }
    }

    fn needs_solving(&self) -> bool {
        self.gives_solutions || self.filter != Filter::default()
    }

    /// The work on one board, as cells at depth 5. Each further move nearly triples the work on a
    /// large board, and adds less on a small one.
    fn cost(&self) -> u64 {
        let size = *self.distribution.sizes.end();
        let at = |depth: u8| {
            let extra_moves = depth.saturating_sub(DEFAULT_DEPTH);
            (size.pow(2) as u64).max(16) << (extra_moves * size.min(9) as u8 / 6)
        };
        match (self.depth, self.filter.longest_line()) {
            _ if !self.needs_solving() => at(0),
            (Depth::Limited(depth), _) => at(depth),
            (Depth::Unlimited, Some(longest)) => at(longest.max(12)),
            (Depth::Unlimited, None) => at(MAX_DEPTH),
        }
    }

    /// For each of `tasks`, those of its boards that pass the filter.
    fn make(
        &self,
        solver: &Solver,
        tasks: Range<u64>,
        per_task: u64,
    ) -> Result<Vec<Part>, SolveError> {
        let all = self
            .distribution
            .boards(self.seed, tasks.start * per_task..tasks.end * per_task);
        let part = |boards: Batch, solutions| Part {
            forms: self.is_distinct.then(|| boards.view().canonical_forms()),
            boards,
            solutions,
        };
        if !self.needs_solving() {
            return Ok(vec![part(all, Vec::new())]);
        }
        let request = Request::new(self.depth)
            .lines(self.gives_solutions)
            .cancel_on(&self.cancel);
        let mut puzzles = self
            .filter
            .solve(solver, &all, request)?
            .into_iter()
            .peekable();
        let own = |task: u64| {
            let is_own = |(index, _): &(usize, _)| *index as u64 / per_task == task - tasks.start;
            let (indices, solutions): (Vec<_>, _) =
                std::iter::from_fn(|| puzzles.next_if(is_own)).unzip();
            part(all.view().pick(indices), solutions)
        };
        Ok(tasks.clone().map(own).collect())
    }
}

/// The boards of one task, with their solutions if they were solved, and any canonical forms.
struct Part {
    boards: Batch,
    solutions: Vec<Solved>,
    forms: Option<Batch>,
}

impl Part {
    /// Keeps the boards that the `quota` takes, leaving out those whose forms have been `seen`.
    fn keep_wanted(&mut self, quota: &mut Quota, seen: &mut Distinct) {
        if self.forms.is_none() && quota.take_all(self.boards.len() as u64) {
            return;
        }
        let is_taken = |&at: &usize| {
            let is_new = || {
                self.forms
                    .as_ref()
                    .is_none_or(|forms| seen.insert(forms.view().ranks(at)))
            };
            quota.take(|| length(&self.solutions[at]), is_new)
        };
        let kept = Vec::from_iter((0..self.boards.len()).filter(is_taken));
        self.boards = self.boards.view().pick(kept.iter().copied());
        self.solutions = Vec::from_iter(
            kept.iter()
                .filter_map(|&at| self.solutions.get(at).cloned()),
        );
    }
}
