//! What a program with a given mistake would print.

use std::collections::{HashMap, HashSet};

use super::case::Case;
use super::model::Model;
use super::parts::{Lines, Scoring, State};
use super::slide::{ModelBoard, Rule};
use crate::puzzle::Direction;

/// The cells slid before a prediction is given up. It allows any board at depth 5.
const BUDGET: usize = 6_000_000;
/// Smaller trees are cheaper to search again than to remember.
const MOVES_WORTH_REMEMBERING: u8 = 3;

pub(super) struct Prediction {
    pub prints: i64,
    /// A line by which the mistaken search gets that, where there is one.
    pub line: Vec<Direction>,
}

impl Model {
    /// What it prints for `case`, unless that is too costly to tell.
    pub fn prints(self, case: &Case) -> Option<i64> {
        self.predict(case).map(|prediction| prediction.prints)
    }

    pub fn is_exposed_by(self, case: &Case) -> bool {
        self.prints(case)
            .is_some_and(|prints| prints != case.answer())
    }

    pub fn predict(self, case: &Case) -> Option<Prediction> {
        let (answer, grid) = (case.answer(), ModelBoard::new(&case.board));
        let is_last_move_needed =
            case.depth > 0 && case.solution.moves().len() == usize::from(case.depth);
        let prints = match (self.scoring, self.lines, self.state) {
            (Scoring::NothingAtSizeOne, ..) => answer * i64::from(grid.size > 1),
            (Scoring::NarrowTiles, ..) => answer.min(1 << 14),
            (Scoring::NarrowResult, ..) => i64::from(answer as i16),
            (_, Lines::OneMoveFewer, _) => answer >> u8::from(is_last_move_needed),
            (.., State::Shared | State::OneBackup) => {
                let mut game = OneGame {
                    model: self,
                    budget: BUDGET,
                    known: HashMap::new(),
                    best: grid.largest(),
                };
                game.play(grid, case.depth)?;
                game.best as i64
            }
            _ => return ModelSearch::run(self, &grid, case.depth),
        };
        Some(Prediction {
            prints,
            line: Vec::new(),
        })
    }
}

/// With no board restored, or only the last one saved, the whole tree is one long game.
struct OneGame {
    model: Model,
    budget: usize,
    /// What a subtree of so many moves leaves of a board. The game soon goes round in circles.
    known: HashMap<(ModelBoard, u8), ModelBoard>,
    best: u64,
}

impl OneGame {
    fn play(&mut self, grid: ModelBoard, left: u8) -> Option<ModelBoard> {
        if left == 0 {
            self.best = self.best.max(grid.largest());
            return Some(grid);
        }
        let key = (grid, left);
        if let Some(known) = self.known.get(&key) {
            return Some(known.clone());
        }
        let mut grid = key.0.clone();
        for direction in self.model.order {
            self.budget = self.budget.checked_sub(grid.size * grid.size)?;
            let after = self.play(grid.slid(direction, Rule::Right), left - 1)?;
            // Nothing overwrites the backup of the last move.
            if left > 1 || self.model.state == State::Shared {
                grid = after;
            }
        }
        self.known.insert(key, grid.clone());
        Some(grid)
    }
}

/// However wrongly tiles merge, none outgrows their sum.
fn ceiling(grid: &ModelBoard) -> u64 {
    let sum = grid.tiles().sum::<u64>();
    sum.checked_ilog2().map_or(0, |exponent| 1 << exponent)
}

struct ModelSearch {
    model: Model,
    ceiling: u64,
    budget: usize,
    /// Boards that have been searched, with all else that their subtrees depend on.
    seen: HashSet<(ModelBoard, u8, Option<Direction>)>,
    line: Vec<Direction>,
    best: Prediction,
}

impl ModelSearch {
    fn run(model: Model, grid: &ModelBoard, depth: u8) -> Option<Prediction> {
        let mut search = Self {
            model,
            ceiling: ceiling(grid),
            budget: BUDGET,
            seen: HashSet::new(),
            line: Vec::new(),
            best: Prediction {
                prints: 0,
                line: Vec::new(),
            },
        };
        let depth = depth + u8::from(model.lines == Lines::OneMoveMore);
        search.visit(grid, 0, &mut vec![grid.clone(); depth.into()])?;
        Some(search.best)
    }

    /// `merged` is the largest tile that the last move made; `below` has a grid for each move left.
    fn visit(&mut self, grid: &ModelBoard, merged: u64, below: &mut [ModelBoard]) -> Option<()> {
        let (model, left) = (self.model, below.len() as u8);
        let score = match model.scoring {
            Scoring::Merges => merged,
            Scoring::Leaves
            | Scoring::GreatestRow {
                only_at_leaves: true,
            } if left > 0 => 0,
            Scoring::GreatestRow { .. } => grid.largest_of_greatest_row(),
            _ => grid.largest(),
        };
        if score as i64 > self.best.prints {
            self.best = Prediction {
                prints: score as i64,
                line: self.line.clone(),
            };
        }
        let banned = match model.lines {
            Lines::Without(direction) => Some(direction),
            Lines::NoRepeat { .. } => self.line.last().copied(),
            _ => None,
        };
        if left > 0 && self.prunes(grid, left) || self.is_seen(grid, left, banned) {
            return Some(());
        }
        let [child, deeper @ ..] = below else {
            return Some(());
        };
        // Elsewhere an idle move leads only to what the other moves reach sooner.
        let plays_idle_moves = model.lines
            == Lines::NoRepeat {
                plays_idle_moves: true,
            }
            || model.scoring
                == Scoring::GreatestRow {
                    only_at_leaves: true,
                };
        let mut sibling = None;
        for direction in model
            .order
            .into_iter()
            .filter(|&direction| Some(direction) != banned)
        {
            self.budget = self.budget.checked_sub(grid.size * grid.size)?;
            let parent = sibling.as_ref().unwrap_or(grid);
            let merged = child.slide(parent, direction, model.rule(direction));
            if (child != parent || plays_idle_moves)
                && (merged > 0 || model.lines != Lines::OnlyMerging)
            {
                self.line.push(direction);
                self.visit(child, merged, deeper)?;
                self.line.pop();
            }
            sibling = (model.state == State::SiblingChain).then(|| child.clone());
        }
        Some(())
    }

    fn is_seen(&mut self, grid: &ModelBoard, left: u8, banned: Option<Direction>) -> bool {
        let (is_remembered, left) = match self.model.state {
            State::Visited { marks_leaves } => (marks_leaves || left > 0, 0),
            _ => (left >= MOVES_WORTH_REMEMBERING, left),
        };
        is_remembered && !self.seen.insert((grid.clone(), left, banned))
    }

    /// The mistaken program's own bound, and the mass bound where that holds and changes nothing.
    fn prunes(&self, grid: &ModelBoard, left: u8) -> bool {
        let (model, best) = (self.model, self.best.prints as u64);
        let may_double_twice = matches!(
            model.rule,
            Rule::DoubleMerge | Rule::Cascade | Rule::CascadeBothWays | Rule::GapDoubleMerge
        );
        if model.lines == Lines::EarlyBound && grid.largest() << (left - 1) <= best {
            true
        } else if may_double_twice || model.state != State::Nothing {
            best >= self.ceiling
        } else {
            grid.tiles()
                .filter(|&tile| tile << left > best)
                .sum::<u64>()
                < 2 * best
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnose::case_maker::CaseMaker;
    use crate::generate::{Family, Recipe};

    #[test]
    fn a_model_with_no_mistake_agrees_with_the_solver() {
        let recipe = Recipe::new(Family::Small, 1..=5);
        for case in CaseMaker::new(6, 0).cases(recipe.boards(3, 0..200).iter()) {
            assert_eq!(
                Model::RIGHT.prints(&case),
                Some(case.answer()),
                "{:?}",
                case.board
            );
        }
    }
}
