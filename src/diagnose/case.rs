//! A board and what is right for it.

use super::reply::Reply;
use crate::error::SolveError;
use crate::puzzle::{Board, Solution};
use crate::solver::{Backend, Solver};

/// A board, a depth and their solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(super) board: Board,
    pub(super) depth: u8,
    pub(super) solution: Solution,
}

impl Case {
    /// Solves `board`. It fails only if `depth` is too deep.
    pub fn new(board: Board, depth: u8) -> Result<Self, SolveError> {
        let solver = Solver::builder()
            .depth(depth)
            .backend(Backend::Cpu)
            .build()?;
        Ok(Self {
            solution: solver.solve_board(&board)?,
            board,
            depth,
        })
    }

    /// The starting board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The most moves in a line.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// The right answer and the best line.
    pub fn solution(&self) -> Solution {
        self.solution
    }

    pub(super) fn is_met_by(&self, reply: &Reply) -> bool {
        *reply == Reply::Number(self.answer())
    }

    /// Signed, like what a program may print.
    pub(super) fn answer(&self) -> i64 {
        self.solution.answer() as i64
    }
}
