//! What one call finds.

use std::fmt;

use super::Depth;
use crate::puzzle::{Direction, Goal, Moves, Solution};
use crate::unlimited::{self, Unsettled};

/// What [`Solver::run`](crate::Solver::run) found for each board of a batch.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) depth: Depth,
    pub(crate) values: Values,
    /// One for each direction, if the request asked for them.
    pub(super) first_moves: Vec<FirstMove>,
}

#[derive(Clone, Debug)]
pub(super) struct FirstMove {
    pub direction: Direction,
    /// For each board, whether this move may be made and changes it.
    pub is_move: Vec<bool>,
    /// The results of the boards after it.
    pub rest: Results,
}

/// Each search's own vector. Converting it would take as long as solving small boards on many cores.
#[derive(Clone, Debug)]
pub(crate) enum Values {
    Answers(Vec<u64>),
    Solutions(Vec<Solution>),
    Unlimited(Vec<Result<unlimited::Solution, Unsettled>>, Goal),
}

impl Results {
    pub(crate) fn new(depth: Depth, values: Values) -> Self {
        Self {
            depth,
            values,
            first_moves: Vec::new(),
        }
    }

    /// Each board's result, in order. Only [`Depth::Unlimited`] can leave a board unsettled.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Result<Solved, Unsettled>> + Clone {
        (0..self.len()).map(|index| self.board(index))
    }

    /// Each board's answer, in order, unless one is unsettled.
    pub fn into_answers(self) -> Result<Vec<u64>, Unsettled> {
        if let Some((_, unsettled)) = self.first_unsettled() {
            return Err(unsettled);
        }
        Ok(match self.values {
            Values::Answers(answers) => answers,
            _ => self.answers().collect(),
        })
    }

    /// Each board's answer, or 0 if it is unsettled.
    pub(crate) fn answers(&self) -> impl ExactSizeIterator<Item = u64> + Clone {
        (0..self.len()).map(|index| self.answer(index))
    }

    /// For each board, the value of each first move or 0 for none. It is empty unless they were asked for.
    #[cfg(any(feature = "cli", all(feature = "web", target_family = "wasm")))]
    pub(crate) fn move_values(&self) -> Vec<[u64; 4]> {
        let Some(firsts) = self.first_moves.first_chunk::<4>() else {
            return Vec::new();
        };
        let value = |first: &FirstMove, at| first.rest.answer(at) * u64::from(first.is_move[at]);
        Vec::from_iter((0..self.len()).map(|at| firsts.each_ref().map(|first| value(first, at))))
    }

    /// The first board that has no answer, by its index.
    pub(crate) fn first_unsettled(&self) -> Option<(usize, Unsettled)> {
        let mut boards = (0..self.len()).take_while(|_| self.depth == Depth::Unlimited);
        boards.find_map(|index| Some((index, self.board(index).err()?)))
    }

    fn len(&self) -> usize {
        match &self.values {
            Values::Answers(answers) => answers.len(),
            Values::Solutions(solutions) => solutions.len(),
            Values::Unlimited(solutions, _) => solutions.len(),
        }
    }

    #[inline]
    fn answer(&self, index: usize) -> u64 {
        match &self.values {
            Values::Answers(answers) => answers[index],
            Values::Solutions(solutions) => solutions[index].answer(),
            Values::Unlimited(all, _) => all[index].as_ref().map_or(0, |best| best.answer()),
        }
    }

    #[inline]
    fn board(&self, index: usize) -> Result<Solved, Unsettled> {
        let mut solved = self.after(None, index)?;
        for first in &self.first_moves {
            let each_move = solved.each_move.get_or_insert_default();
            if first.is_move[index] {
                each_move[first.direction as usize] = Some(Solved {
                    depth: self.depth,
                    ..first.rest.after(Some(first.direction), index)?
                });
            }
        }
        Ok(solved)
    }

    /// A board's own result, with any `first` move put before its line.
    #[inline]
    fn after(&self, first: Option<Direction>, index: usize) -> Result<Solved, Unsettled> {
        let steps = match &self.values {
            Values::Answers(_) => None,
            Values::Solutions(solutions) => {
                let start = first.into_iter().fold(Moves::default(), Moves::then);
                Some(Steps::Packed(start.followed_by(solutions[index].moves())))
            }
            Values::Unlimited(solutions, goal) => {
                let best = solutions[index].as_ref().map_err(|unsettled| *unsettled)?;
                let moves = first.iter().chain(best.moves()).copied();
                let listed = || Steps::Listed(Box::new((moves.collect(), best.is_shortest())));
                (*goal == Goal::BestLine).then(listed)
            }
        };
        Ok(Solved {
            depth: self.depth,
            answer: self.answer(index),
            line: steps.map(Line),
            each_move: None,
        })
    }
}

/// One board's result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    depth: Depth,
    answer: u64,
    line: Option<Line>,
    each_move: Option<Box<[Option<Solved>; 4]>>,
}

impl Solved {
    /// The depth that it was solved at.
    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// The largest tile within reach, or 0 for a board with no tile.
    pub fn answer(&self) -> u64 {
        self.answer
    }

    /// A line that reaches the answer, if [`Request::lines`](crate::Request::lines) asked for it.
    pub fn line(&self) -> Option<&Line> {
        self.line.as_ref()
    }

    /// The best of the lines that start with `first`, if [`Request::each_move`](crate::Request::each_move)
    /// asked for it. It is `None` if that move changes nothing, or if the depth is 0.
    pub fn starting_with(&self, first: Direction) -> Option<&Self> {
        self.each_move.as_ref()?[first as usize].as_ref()
    }

    /// Whether its line, and that of each first move, is known to be the best one.
    #[cfg(any(feature = "cli", all(feature = "web", target_family = "wasm")))]
    pub(crate) fn has_best_lines(&self) -> bool {
        let mut firsts = self.each_move.iter().flat_map(|all| all.iter().flatten());
        self.line().is_none_or(Line::is_shortest) && firsts.all(Self::has_best_lines)
    }

    /// A result at `depth`, from its solution.
    #[cfg(feature = "cli")]
    pub(crate) fn of_solution(depth: u8, solution: Solution) -> Self {
        Self {
            depth: depth.into(),
            answer: solution.answer(),
            line: Some(Line(Steps::Packed(solution.moves()))),
            each_move: None,
        }
    }

    /// Its answer, with its line if it has one and there is a limit on moves.
    #[cfg(feature = "cli")]
    pub(crate) fn solution(&self) -> Solution {
        Solution {
            rank: crate::puzzle::tile::rank_within(self.answer),
            moves: match self.line {
                Some(Line(Steps::Packed(moves))) => moves,
                _ => Moves::default(),
            },
        }
    }
}

/// Moves that reach a board's answer: none, if the board holds it already. They display as letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line(Steps);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Steps {
    Packed(Moves),
    /// With whether they are known to be the best.
    Listed(Box<(Vec<Direction>, bool)>),
}

impl Line {
    /// The moves, first to last.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Direction> + Clone {
        let (packed, listed) = match &self.0 {
            Steps::Packed(moves) => (*moves, &[][..]),
            Steps::Listed(listed) => (Moves::default(), &listed.0[..]),
        };
        packed.iter().chain(listed.iter().copied())
    }

    /// The letter of each move, in ASCII.
    #[cfg(any(feature = "cli", all(feature = "web", target_family = "wasm")))]
    #[inline]
    pub(crate) fn letters(&self) -> impl Iterator<Item = u8> {
        self.moves().map(|step| step.letter() as u8)
    }

    /// Whether it is known to be the best line: the shortest, and of those the first in the order
    /// U, D, L, R. It can be false only at [`Depth::Unlimited`], on a board larger than 4×4.
    pub fn is_shortest(&self) -> bool {
        match &self.0 {
            Steps::Packed(_) => true,
            Steps::Listed(listed) => listed.1,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&String::from_iter(self.moves().map(Direction::letter)))
    }
}
