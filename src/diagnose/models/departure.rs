//! Finds the first move at which a mistake departs from the rules.

use super::slide::ModelBoard;
use super::{Fault, Mistake};
use crate::diagnose::case::{Case, lines_from};
use crate::puzzle::Direction::{self, Left, Up};
use crate::puzzle::{Board, Moves};

/// A move's place in its line, from 1, and its direction.
#[derive(Clone, Copy)]
pub(crate) struct Step(pub usize, pub Direction);

/// Where a mistake shows on one board. Each `Moves` is that board's best line.
pub(crate) enum Departure {
    WrongSlide(WrongLine),
    /// The step is played on the board that a sibling in this direction left.
    OnSiblingsBoard((Step, Direction)),
    /// The step is played on the board that was saved after that sibling.
    OnSiblingsBackup((Step, Direction)),
    /// The step is the first that is played with an edge that a sibling left.
    OnSiblingsEdge((Step, Direction)),
    AlreadyVisited(Moves),
    Pruned(Moves),
    InBestLine(Step, Moves, MoveProblem),
    /// The last step of the mistaken program's own line is beyond the depth.
    OneTooMany(Step, Vec<Direction>),
    /// The starting board holds this answer.
    AtStart(i64),
    /// The best line makes this answer, but no line of the full depth keeps it.
    NotAtLeaf(i64, Moves, u8),
    NotInGreatestRow(i64),
}

/// The first row or column that a wrong slide gets wrong.
pub(crate) struct WrongLine {
    /// The moves before `step`, and the board that they leave.
    pub earlier: Vec<Direction>,
    board: Board,
    pub step: Step,
    /// Which row or column it is, from 1.
    pub number: usize,
    /// Its tiles before the move, after a right move, and after the wrong one.
    pub tiles: [Vec<u64>; 3],
}

/// Why a mistaken program loses one move of the best line.
#[derive(Clone, Copy)]
pub(crate) enum MoveProblem {
    NeverPlayed,
    NeverTried,
    Repeats,
    MergesNothing,
    Overflows,
}

impl Departure {
    /// `None` if `mistake` does not change the answer, or if that is too costly to tell.
    pub fn find(mistake: Mistake, case: &Case) -> Option<Self> {
        let (answer, depth, best) = (case.answer(), case.depth, case.solution.moves());
        let predicted = mistake.predict(case).filter(|it| it.prints != answer)?;
        let (line, moves) = (Vec::from_iter(best.iter()), best.len());
        let after = |count| case.board.play(best.iter().take(count));
        // The first move of the best line whose index passes `test`.
        let first_move = |problem, test: &dyn Fn(usize) -> bool| {
            let index = (0..moves).find(|&index| test(index))?;
            let step = Step(index + 1, line[index]);
            Some(Self::InBestLine(step, best, problem))
        };
        // The first two siblings at move `number` of the program's first line.
        let siblings = |number: u8| {
            let next = |order: [_; 4], _| mistake.style.order_after(Some(order[0]));
            let [first, second, ..] = (1..number).fold(mistake.style.order_after(None), next);
            (Step(number.into(), second), first)
        };
        Some(match mistake.fault {
            // An answer that is too high shows on the mistake's own line, and one that is too low
            // on the best line.
            Fault::Slide(..) if predicted.prints > answer => {
                Self::first_wrong_slide(mistake.fault, &case.board, &predicted.line)?
            }
            Fault::Slide(..) => Self::first_wrong_slide(mistake.fault, &case.board, &line)?,
            Fault::ZeroAtSizeOne | Fault::MergeOnlyMax => Self::AtStart(answer),
            Fault::LeafOnlyScore => Self::NotAtLeaf(answer, best, depth),
            Fault::NarrowTiles | Fault::NarrowResult => {
                let fits = |count| after(count).largest() <= i16::MAX as u64;
                first_move(MoveProblem::Overflows, &|at| fits(at) && !fits(at + 1))?
            }
            Fault::GreatestRow { .. } => Self::NotInGreatestRow(answer),
            Fault::MergeRequired => {
                let merges_nothing = |at| after(at).merges(line[at]).is_empty();
                first_move(MoveProblem::MergesNothing, &merges_nothing)?
            }
            Fault::OneMoveFewer => first_move(MoveProblem::NeverPlayed, &|at| at + 1 == moves)?,
            Fault::OneMoveMore => {
                let last = Step(predicted.line.len(), *predicted.line.last()?);
                Self::OneTooMany(last, predicted.line)
            }
            Fault::EarlyBound => Self::Pruned(best),
            Fault::NoRepeat { .. } => first_move(MoveProblem::Repeats, &|at| {
                at > 0 && line[at] == line[at - 1]
            })?,
            Fault::MissingDirection(missing) => {
                let last = |at: usize| at.checked_sub(1).map(|before| line[before]);
                let is_missing = |at| line[at] == mistake.style.in_place_of(missing, last(at));
                first_move(MoveProblem::NeverTried, &is_missing)?
            }
            Fault::SharedBoard => Self::OnSiblingsBoard(siblings(depth)),
            Fault::OneBackup => Self::OnSiblingsBackup(siblings(depth.saturating_sub(1))),
            Fault::SiblingChain => Self::OnSiblingsBoard(siblings(1)),
            Fault::ShortRestore(_) => Self::OnSiblingsEdge(siblings(depth)),
            Fault::VisitedSet { .. } => Self::AlreadyVisited(best),
        })
    }

    fn first_wrong_slide(fault: Fault, start: &Board, moves: &[Direction]) -> Option<Self> {
        let mut model = ModelBoard::new(start);
        for (index, &direction) in moves.iter().enumerate() {
            let board = model.to_board();
            model = model.slid(direction, fault.wrong_slide());
            // Rows are shown from the left and columns from the top, whichever way the move goes.
            let wall = if direction.is_horizontal() { Left } else { Up };
            let [before, right, wrong] = [&board, &board.slide(direction), &model.to_board()]
                .map(|board| lines_from(wall, board));
            if let Some(line) = (0..board.size()).find(|&line| right[line] != wrong[line]) {
                return Some(Self::WrongSlide(WrongLine {
                    earlier: moves[..index].to_vec(),
                    board,
                    step: Step(index + 1, direction),
                    number: line + 1,
                    tiles: [before, right, wrong].map(|mut lines| lines.swap_remove(line)),
                }));
            }
        }
        None
    }

    /// The board that it speaks of, unless that is the starting one.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::WrongSlide(wrong) if !wrong.earlier.is_empty() => Some(&wrong.board),
            _ => None,
        }
    }
}
