//! Keeps the boards whose solutions are of the kind wanted.

use std::ops::RangeInclusive;

use crate::cpu;
use crate::error::SolveError;
use crate::puzzle::{Batch, Boards, Depth, Direction, Line, MAX_DEPTH};
use crate::solver::{Request, Solved, Solver};

/// What a board's solution must be like. The default lets every board pass that has a proved answer.
///
/// ```
/// use tilemax::generate::Filter;
/// use tilemax::{Batch, Solver};
///
/// let batch = Batch::from_tiles(2, &[8, 0, 0, 0, 2, 2, 4, 0])?;
/// let filter = Filter::default().needs_moves(2).answers(8..=64);
/// assert_eq!(filter.select(&Solver::new(), &batch, 5)?, [1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    /// The fewest moves and the most.
    pub(crate) lengths: Option<(usize, usize)>,
    unique: bool,
    answers: Option<(u64, u64)>,
}

/// A board's index, and its result.
pub(crate) type Puzzle = (usize, Solved);

/// Why a filter means nothing at some depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfit {
    NeedsTooManyMoves { moves: usize, depth: u8 },
    UniqueNeedsLimit,
}

impl Filter {
    /// Keeps the boards whose best line has exactly this many moves.
    pub fn needs_moves(self, moves: usize) -> Self {
        self.needs_moves_in(moves..=moves)
    }

    /// Keeps the boards whose best line has so many moves. A line that is not
    /// [known to be the shortest](Solved::is_shortest) does not pass.
    pub fn needs_moves_in(mut self, moves: RangeInclusive<usize>) -> Self {
        self.lengths = Some(moves.into_inner());
        self
    }

    /// Keeps the boards with one shortest line, up to the side of its last move, which never matters.
    /// That line may have up to [`MAX_DEPTH`] moves.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Keeps the boards whose answer is in this range.
    pub fn answers(mut self, answers: RangeInclusive<u64>) -> Self {
        self.answers = Some(answers.into_inner());
        self
    }

    /// The indices of the boards that pass when they are solved at `depth`.
    pub fn select(
        self,
        solver: &Solver,
        batch: &Batch,
        depth: impl Into<Depth>,
    ) -> Result<Vec<usize>, SolveError> {
        let kept = self.solve(solver, batch, Request::new(depth))?;
        Ok(kept.into_iter().map(|(index, _)| index).collect())
    }

    pub(crate) fn check(self, depth: Depth) -> Result<(), Unfit> {
        match (depth.limit(), self.lengths) {
            (Some(depth), Some((moves, _))) if moves > depth.into() => {
                Err(Unfit::NeedsTooManyMoves { moves, depth })
            }
            (None, _) if self.unique && self.longest_line().is_none() => {
                Err(Unfit::UniqueNeedsLimit)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn needs_lines(self) -> bool {
        self.lengths.is_some() || self.unique
    }

    /// The most moves that pass, if a limited search can cover them.
    pub(crate) fn longest_line(self) -> Option<u8> {
        u8::try_from(self.lengths?.1)
            .ok()
            .filter(|&moves| moves <= MAX_DEPTH)
    }

    /// `request`, with whatever else this must know of each board.
    pub(crate) fn request(self, mut request: Request) -> Request {
        request.longest_line = self.longest_line();
        if self.needs_lines() {
            request.lines(true)
        } else {
            request
        }
    }

    /// The puzzles that pass, in order.
    pub(crate) fn solve(
        self,
        solver: &Solver,
        batch: &Batch,
        request: Request,
    ) -> Result<Vec<Puzzle>, SolveError> {
        let request = self.request(request);
        let results = solver.run(batch, &request)?;
        self.keep(solver, batch.view(), results.puzzles(), &request)
    }

    /// Those of `puzzles` that pass. They were solved by [`Filter::request`].
    pub(crate) fn keep(
        self,
        solver: &Solver,
        boards: Boards<'_>,
        puzzles: impl Iterator<Item = Puzzle>,
        request: &Request,
    ) -> Result<Vec<Puzzle>, SolveError> {
        let (low, high) = self.answers.unwrap_or((0, u64::MAX));
        let (fewest, most) = self.lengths.unwrap_or((0, usize::MAX));
        let mut kept = Vec::from_iter(puzzles.filter(|(_, best)| {
            (low..=high).contains(&best.answer())
                && (!self.needs_lines()
                    || best.is_shortest() && (fewest..=most).contains(&length(best)))
        }));
        let longest = kept.iter().map(|(_, best)| length(best)).max();
        for left in (0..longest.unwrap_or(0)).filter(|_| self.unique) {
            let (owners, lines) = detours(&kept, left);
            let starts = boards.pick(owners.iter().map(|&owner| kept[owner].0));
            let ends = cpu::play(solver.vector_level(), starts.view(), &lines);
            let step = request.step(Depth::Limited(left as u8)).lines(false);
            let mut has_rival = vec![false; kept.len()];
            for (owner, reached) in owners.into_iter().zip(solver.run(&ends, &step)?.answers()) {
                has_rival[owner] |= reached == kept[owner].1.answer();
            }
            let mut has_rival = has_rival.into_iter();
            kept.retain(|_| has_rival.next() == Some(false));
        }
        Ok(kept)
    }
}

impl crate::solver::Results {
    /// The boards that have a result.
    pub(crate) fn puzzles(&self) -> impl Iterator<Item = Puzzle> {
        self.iter()
            .enumerate()
            .filter_map(|(index, solved)| Some((index, solved.ok()?)))
    }
}

pub(super) fn length(best: &Solved) -> usize {
    best.line().map_or(0, Line::len)
}

/// The lines that leave a best one with `left` moves to follow, and the place of each one's puzzle.
/// Only later directions are taken, since the best line is the first.
fn detours(puzzles: &[Puzzle], left: usize) -> (Vec<usize>, Vec<Line>) {
    let (mut owners, mut detours) = (Vec::new(), Vec::new());
    for (owner, (_, solved)) in puzzles.iter().enumerate() {
        let Some(line) = solved.line().filter(|line| line.len() > left) else {
            continue;
        };
        let fork = line.len() - left - 1;
        let best = line.at(fork);
        let is_rival = |other: &Direction| {
            *other > best && (left > 0 || other.is_horizontal() != best.is_horizontal())
        };
        for other in Direction::ALL.into_iter().filter(is_rival) {
            owners.push(owner);
            detours.push(line.forked(fork, other));
        }
    }
    (owners, detours)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Family, Generator};

    #[test]
    fn unique_means_two_shortest_lines_that_differ_only_in_their_last_side() {
        let generator = Generator::new(Family::Small).sizes(2..=4).seed(7);
        let (boards, solver) = (generator.boards(300).unwrap(), Solver::new());
        let is_unique = |(index, best): &Puzzle| {
            let (board, length) = (boards.view().board(*index), length(best));
            let line = |n: usize| (0..length).map(move |step| Direction::ALL[n >> (2 * step) & 3]);
            let is_best = |&number: &usize| board.play(line(number)).largest() == best.answer();
            (0..1 << (2 * length)).filter(is_best).count() <= 2
        };
        let kept = |filter: Filter| {
            filter
                .solve(&solver, &boards, Request::new(4).lines(true))
                .unwrap()
        };
        let mut expected = kept(Filter::default());
        expected.retain(is_unique);
        assert!((30..270).contains(&expected.len()));
        assert_eq!(kept(Filter::default().unique(true)), expected);
    }
}
