//! A board, what is right for it, and what a program does with it.

use std::mem::discriminant;

use crate::error::SolveError;
use crate::puzzle::{Batch, Board, Direction, Solution};
use crate::solver::{Backend, Solved, Solver};

/// A board, a depth and their solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(super) board: Board,
    pub(super) depth: u8,
    pub(super) solution: Solution,
}

impl Case {
    /// Solves `board`. It fails only if `depth` is too deep.
    pub(crate) fn new(board: Board, depth: u8) -> Result<Self, SolveError> {
        let solver = Solver::builder().backend(Backend::Cpu).build()?;
        Ok(Self {
            solution: solver.solutions(&Batch::from_iter([&board]), depth)?[0],
            board,
            depth,
        })
    }

    /// The starting board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn depth(&self) -> u8 {
        self.depth
    }

    /// The right answer and the best line.
    pub fn solved(&self) -> Solved {
        Solved::of_solution(self.depth, self.solution)
    }

    pub(crate) fn solution(&self) -> Solution {
        self.solution
    }

    /// Signed, like what a program may print.
    pub(crate) fn answer(&self) -> i64 {
        self.solution.answer() as i64
    }
}

/// How one run of a solution ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It gave this answer.
    Number(i64),
    /// It ended well, but this is not one number.
    Unreadable(String),
    /// It printed too much.
    Flood,
    /// It ended badly.
    Crash {
        /// How, such as `exit status: 1`.
        status: String,
        /// What it said.
        stderr: String,
    },
    /// It ran out of time.
    Timeout,
}

/// A case, and a program's reply to it.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub case: Case,
    pub reply: Reply,
}

impl Run {
    pub fn number(&self) -> Option<i64> {
        match self.reply {
            Reply::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_right(&self) -> bool {
        self.number() == Some(self.case.answer())
    }

    pub fn is_low(&self) -> bool {
        self.number().is_some_and(|got| got < self.case.answer())
    }

    pub fn is_high(&self) -> bool {
        self.number().is_some_and(|got| got > self.case.answer())
    }

    /// Whether this run fails, and with the same kind of reply as `other`.
    pub fn fails_like(&self, other: &Self) -> bool {
        !self.is_right() && discriminant(&self.reply) == discriminant(&other.reply)
    }
}

/// The rows or columns that a move toward `wall` slides, each starting at that wall.
pub(super) fn lines_from(wall: Direction, board: &Board) -> Vec<Vec<u64>> {
    let (size, rows) = (board.size(), board.to_rows());
    let cells = |line| (0..size).map(move |step| wall.cell(size, line, step));
    let tiles = |line| cells(line).map(|(row, column)| rows[row][column]).collect();
    (0..size).map(tiles).collect()
}
