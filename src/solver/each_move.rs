//! A value for each first move. The boards after a move are solved with one move less, so every
//! back end serves this as it is.

use super::results::{FirstMove, Values};
use super::{Request, Results, Solver};
use crate::cpu;
use crate::error::SolveError;
use crate::puzzle::{Boards, Depth, Direction, Goal};

impl Solver {
    pub(super) fn run_each_move(
        &self,
        boards: Boards<'_>,
        request: &Request,
    ) -> Result<Results, SolveError> {
        let left = match request.depth {
            Depth::Limited(moves) => {
                SolveError::check_depth(moves)?;
                Depth::Limited(moves.saturating_sub(1))
            }
            Depth::Unlimited => Depth::Unlimited,
        };
        let first_move = |direction| {
            let after = cpu::play(self.level, boards, &[[direction].into_iter().collect()]);
            let is_move = |index| {
                request.depth != Depth::Limited(0)
                    && after.view().ranks(index) != boards.ranks(index)
            };
            // The last of the four stands for them all in the progress.
            let mut step = request.step(left);
            step.is_counted = request.is_counted && direction == Direction::Right;
            Ok(FirstMove {
                direction,
                is_move: (0..boards.len()).map(is_move).collect(),
                rest: self.run(&after, &step)?,
            })
        };
        let first_moves: Vec<_> = Result::from_iter(Direction::ALL.map(first_move))?;
        let mut results = match (request.depth, request.goal) {
            // Every line starts with one of the four, so the answer needs no search of its own.
            (Depth::Limited(depth @ 1..), Goal::Answer) => {
                let mut answers = vec![0; boards.len()];
                for first in &first_moves {
                    for (answer, value) in answers.iter_mut().zip(first.rest.answers()) {
                        *answer = value.max(*answer);
                    }
                }
                Values::Answers(depth, answers).into()
            }
            _ => self.run_boards(boards, &request.step(request.depth))?,
        };
        results.first_moves = first_moves;
        Ok(results)
    }
}
