//! Plays a mistaken program's search, to tell what it would print.

use std::collections::{HashMap, HashSet};

use super::slide::{Directions, ModelBoard, WrongSlide};
use super::{Fault, Mistake, Style};
use crate::diagnose::case::Case;
use crate::puzzle::{Direction, tile};

/// The cells slid before a prediction is given up. It allows any board at depth 5.
const BUDGET: usize = 6_000_000;
/// A short restore has hundreds of forms, and seldom repeats itself. This allows any board at depth 5.
const SHORT_RESTORE_BUDGET: usize = 600_000;
/// A game that makes tiles ends here, far above any right answer.
const HIGHEST: u64 = 1 << 44;
/// Smaller trees are cheaper to search again than to remember.
const MOVES_WORTH_REMEMBERING: u8 = 3;

#[derive(Default)]
pub(super) struct Prediction {
    pub prints: i64,
    /// A line by which the mistaken search gets that, where there is one.
    pub line: Vec<Direction>,
}

impl Mistake {
    /// Whatever is equal merges, however often in one move.
    pub(crate) const CHAINED_MERGES: Self = Self {
        name: "cascade",
        fault: Fault::Slide(WrongSlide::CascadeBothWays, Directions::ALL),
        style: Style::PLAIN,
    };

    /// A board that is never restored, in a few orders.
    pub(crate) fn long_games() -> impl Iterator<Item = Self> {
        Style::in_each_order().step_by(3).map(|style| Self {
            name: "shared-board",
            fault: Fault::SharedBoard,
            style,
        })
    }

    /// What it prints for `case`, unless that is too costly to tell.
    pub(crate) fn prints(self, case: &Case) -> Option<i64> {
        Some(self.predict(case)?.prints)
    }

    pub(crate) fn is_exposed_by(self, case: &Case) -> bool {
        self.prints(case).is_some_and(|got| got != case.answer())
    }

    pub(super) fn predict(self, case: &Case) -> Option<Prediction> {
        let (answer, moves) = (case.answer(), case.solution.moves().len());
        let prints = match self.fault {
            Fault::ZeroAtSizeOne if case.board.size() == 1 => 0,
            Fault::NarrowTiles => answer.min(1 << 14),
            Fault::NarrowResult => i64::from(answer as i16),
            Fault::OneMoveFewer if moves > 0 && moves == usize::from(case.depth) => answer / 2,
            Fault::ZeroAtSizeOne | Fault::OneMoveFewer => answer,
            Fault::SharedBoard | Fault::OneBackup | Fault::ShortRestore(_) => {
                OneGame::run(self, case)?
            }
            _ => return TreeSearch::run(self, case),
        };
        let line = Vec::new();
        Some(Prediction { prints, line })
    }
}

/// With one board that is never quite restored, the whole tree is one long game.
struct OneGame {
    mistake: Mistake,
    budget: usize,
    /// What a subtree of so many moves leaves of a board. The game soon goes round in circles.
    known: HashMap<(ModelBoard, u8), ModelBoard>,
    best: u64,
}

impl OneGame {
    fn run(mistake: Mistake, case: &Case) -> Option<i64> {
        let mut game = Self {
            mistake,
            budget: match mistake.fault {
                Fault::ShortRestore(_) => SHORT_RESTORE_BUDGET,
                _ => BUDGET,
            },
            known: HashMap::new(),
            best: case.board.largest(),
        };
        game.play(ModelBoard::new(&case.board), case.depth)?;
        Some(game.best as i64)
    }

    fn play(&mut self, board: ModelBoard, left: u8) -> Option<ModelBoard> {
        if left == 0 || self.best >= HIGHEST {
            self.best = self.best.max(board.largest());
            return Some(board);
        }
        let key = (board, left);
        if let Some(known) = self.known.get(&key) {
            return Some(known.clone());
        }
        let (mut board, Mistake { fault, style, .. }) = (key.0.clone(), self.mistake);
        let mut turns = 0;
        for direction in style.order_after(None) {
            self.budget = self.budget.checked_sub(board.size * board.size)?;
            board = board.turned(4 + style.turns_for(direction) - turns);
            turns = style.turns_for(direction);
            let after = self.play(board.slid(style.slides(direction), None), left - 1)?;
            match fault {
                // Nothing overwrites the backup of the last move.
                Fault::OneBackup if left == 1 => {}
                Fault::ShortRestore(edges) => board.copy_edges(&after, edges),
                _ => board = after,
            }
        }
        // The caller gets the backup, which the last turn does not reach.
        if fault != Fault::OneBackup {
            board = board.turned(4 - turns);
        }
        self.known.insert(key, board.clone());
        Some(board)
    }
}

/// A depth-first search with one fault.
struct TreeSearch {
    mistake: Mistake,
    /// However wrongly tiles merge, none outgrows their sum.
    ceiling: u64,
    /// Whether pruning by the mass bound leaves the mistaken program's output as it is.
    has_mass_bound: bool,
    budget: usize,
    /// Boards that have been searched, with all else that their subtrees depend on.
    seen: HashSet<(ModelBoard, u8, Option<Direction>)>,
    line: Vec<Direction>,
    best: Prediction,
}

impl TreeSearch {
    fn run(mistake: Mistake, case: &Case) -> Option<Prediction> {
        let (fault, board) = (mistake.fault, ModelBoard::new(&case.board));
        let merges_twice = matches!(fault, Fault::Slide(slide, _) if slide.merges_twice());
        let mut search = Self {
            mistake,
            ceiling: tile::value(tile::ceiling(case.board.ranks())),
            has_mass_bound: !merges_twice && !fault.leaks_state(),
            budget: BUDGET,
            seen: HashSet::new(),
            line: Vec::new(),
            best: Prediction::default(),
        };
        let depth = case.depth + u8::from(fault == Fault::OneMoveMore);
        search.visit(&board, 0, &mut vec![board.clone(); depth.into()])?;
        Some(search.best)
    }

    /// `merged` is the largest tile that the last move made. `below` has a board for each move left.
    fn visit(&mut self, board: &ModelBoard, merged: u64, below: &mut [ModelBoard]) -> Option<()> {
        let Mistake { fault, style, .. } = self.mistake;
        let (left, last) = (below.len() as u8, self.line.last().copied());
        let score = match fault {
            Fault::MergeOnlyMax => merged,
            Fault::LeafOnlyScore if left > 0 => 0,
            Fault::GreatestRow { only_at_leaves } if only_at_leaves && left > 0 => 0,
            Fault::GreatestRow { .. } => self.as_held(board).largest_of_greatest_row(),
            _ => board.largest(),
        };
        if score as i64 > self.best.prints {
            self.best.prints = score as i64;
            self.best.line.clone_from(&self.line);
        }
        let banned = match fault {
            Fault::MissingDirection(direction) => Some(style.in_place_of(direction, last)),
            Fault::NoRepeat { .. } => last,
            _ => None,
        };
        if left > 0 && self.prunes(board, left) || self.is_seen(board, left) {
            return Some(());
        }
        let [child, deeper @ ..] = below else {
            return Some(());
        };
        let plays_idle_moves = match fault {
            Fault::NoRepeat { plays_idle_moves } => plays_idle_moves,
            Fault::GreatestRow { only_at_leaves } if !style.turns() => only_at_leaves,
            // Unless it turns the board, an idle move leads only to what others reach sooner.
            _ => style.turns(),
        };
        let mut sibling = None;
        for direction in style.order_after(last) {
            if Some(direction) == banned {
                continue;
            }
            self.budget = self.budget.checked_sub(board.size * board.size)?;
            let parent = sibling.as_ref().unwrap_or(board);
            let merged = child.slide(parent, direction, fault.wrong_slide());
            let is_abandoned = merged == 0 && fault == Fault::MergeRequired;
            if (child != parent || plays_idle_moves) && !is_abandoned {
                self.line.push(direction);
                self.visit(child, merged, deeper)?;
                self.line.pop();
            }
            sibling = (fault == Fault::SiblingChain).then(|| child.clone());
        }
        Some(())
    }

    /// The board as the last move has turned it.
    fn as_held(&self, board: &ModelBoard) -> ModelBoard {
        let turns = |&last| self.mistake.style.turns_for(last);
        board.clone().turned(self.line.last().map_or(0, turns))
    }

    fn is_seen(&mut self, board: &ModelBoard, left: u8) -> bool {
        let last = self.line.last().copied();
        let (is_remembered, left, last) = match self.mistake.fault {
            Fault::VisitedSet { marks_leaves } => (marks_leaves || left > 0, 0, None),
            Fault::NoRepeat { .. } => (left >= MOVES_WORTH_REMEMBERING, left, last),
            _ => (left >= MOVES_WORTH_REMEMBERING, left, None),
        };
        is_remembered && !self.seen.insert((self.as_held(board), left, last))
    }

    /// The mistaken program's own bound, and those that only save time here.
    fn prunes(&self, board: &ModelBoard, left: u8) -> bool {
        let best = self.best.prints as u64;
        if self.mistake.fault == Fault::EarlyBound && board.largest() << (left - 1) <= best {
            true
        } else if self.has_mass_bound {
            let useful = board.tiles().filter(|&tile| tile << left > best);
            useful.sum::<u64>() < 2 * best
        } else {
            best >= self.ceiling
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Family, Generator};

    #[test]
    fn a_model_with_no_mistake_agrees_with_the_solver() {
        let right = Mistake {
            fault: Fault::Slide(WrongSlide::WrongEnd, Directions::default()),
            ..Mistake::CHAINED_MERGES
        };
        let generator = Generator::new(Family::Small).sizes(1..=5).seed(3);
        for board in generator.boards(200).unwrap().iter() {
            let case = Case::new(board, 6).unwrap();
            assert_eq!(right.prints(&case), Some(case.answer()), "{case:?}");
        }
    }
}
