//! What a program with a given mistake would print.

use std::collections::{HashMap, HashSet};

use super::case::Case;
use super::model::{Model, MoveOrder};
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
        let prints = match self {
            Self::SizeOne => {
                if grid.size == 1 {
                    0
                } else {
                    answer
                }
            }
            Self::NarrowTiles => answer.min(1 << 14),
            Self::NarrowResult => i64::from(answer as i16),
            Self::TooFewMoves => {
                if is_last_move_needed {
                    answer / 2
                } else {
                    answer
                }
            }
            Self::SharedBoard(order) => SharedBoard {
                order,
                budget: BUDGET,
                known: HashMap::new(),
            }
            .play(grid, case.depth)?
            .largest() as i64,
            _ => return ModelSearch::run(self, &grid, case.depth),
        };
        Some(Prediction {
            prints,
            line: Vec::new(),
        })
    }
}

/// With no board restored, the whole tree is one long game.
struct SharedBoard {
    order: MoveOrder,
    budget: usize,
    /// What a subtree of so many moves leaves of a board. The game soon goes round in circles.
    known: HashMap<(ModelBoard, u8), ModelBoard>,
}

impl SharedBoard {
    fn play(&mut self, grid: ModelBoard, left: u8) -> Option<ModelBoard> {
        if left == 0 {
            return Some(grid);
        }
        let key = (grid, left);
        if let Some(known) = self.known.get(&key) {
            return Some(known.clone());
        }
        let mut grid = key.0.clone();
        for direction in self.order {
            self.budget = self.budget.checked_sub(grid.size * grid.size)?;
            grid = self.play(grid.slid(direction, Rule::Right), left - 1)?;
        }
        self.known.insert(key, grid.clone());
        Some(grid)
    }
}

/// However wrongly tiles merge, none outgrows their sum.
fn ceiling(grid: &ModelBoard) -> u64 {
    grid.tiles()
        .sum::<u64>()
        .checked_ilog2()
        .map_or(0, |exponent| 1 << exponent)
}

struct ModelSearch {
    mistake: Model,
    ceiling: u64,
    budget: usize,
    /// Boards that have been searched, with so many moves left.
    seen: HashSet<(ModelBoard, u8)>,
    line: Vec<Direction>,
    best: Prediction,
}

impl ModelSearch {
    fn run(mistake: Model, grid: &ModelBoard, depth: u8) -> Option<Prediction> {
        let best = Prediction {
            prints: 0,
            line: Vec::new(),
        };
        let mut search = Self {
            mistake,
            ceiling: ceiling(grid),
            budget: BUDGET,
            seen: HashSet::new(),
            line: Vec::new(),
            best,
        };
        let depth = depth + u8::from(mistake == Model::TooManyMoves);
        search.visit(grid, 0, &mut vec![grid.clone(); depth.into()])?;
        Some(search.best)
    }

    /// `merged` is the largest tile that the last move made; `below` has a grid for each move left.
    fn visit(&mut self, grid: &ModelBoard, merged: u64, below: &mut [ModelBoard]) -> Option<()> {
        let left = below.len() as u8;
        let score = match self.mistake {
            Model::MergeOnlyMax => merged,
            Model::LeafOnlyScore if left > 0 => 0,
            _ => grid.largest(),
        };
        if score as i64 > self.best.prints {
            self.best = Prediction {
                prints: score as i64,
                line: self.line.clone(),
            };
        }
        let [child, deeper @ ..] = below else {
            return Some(());
        };
        let order = if let Model::EarlyBound(order) = self.mistake {
            order
        } else {
            Direction::ALL
        };
        if self.prunes(grid, left)
            || left >= MOVES_WORTH_REMEMBERING && !self.seen.insert((grid.clone(), left))
        {
            return Some(());
        }
        for direction in order {
            if self.mistake == Model::MissingDirection(direction) {
                continue;
            }
            self.budget = self.budget.checked_sub(grid.size * grid.size)?;
            let merged = child.slide(grid, direction, self.mistake.rule(direction));
            if child != grid && (merged > 0 || self.mistake != Model::MergeRequired) {
                self.line.push(direction);
                self.visit(child, merged, deeper)?;
                self.line.pop();
            }
        }
        Some(())
    }

    /// The mistaken program's own bound, and the mass bound unless a move can double a tile twice.
    fn prunes(&self, grid: &ModelBoard, left: u8) -> bool {
        let best = self.best.prints as u64;
        match self.mistake {
            Model::EarlyBound(_) if grid.largest() << (left - 1) <= best => true,
            Model::Slide(Rule::DoubleMerge | Rule::Cascade | Rule::CascadeBothWays, _) => {
                best >= self.ceiling
            }
            _ => {
                grid.tiles()
                    .filter(|&tile| tile << left > best)
                    .sum::<u64>()
                    < 2 * best
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnose::case_maker::CaseMaker;
    use crate::diagnose::model::Directions;
    use crate::generate::{Family, Recipe};

    #[test]
    fn a_model_with_no_mistake_agrees_with_the_solver() {
        let recipe = Recipe::new(Family::Small, 1..=5);
        for case in CaseMaker::new(6, 0).cases(recipe.boards(3, 0..200).iter()) {
            assert_eq!(
                Model::Slide(Rule::Right, Directions::ALL).prints(&case),
                Some(case.answer()),
                "{:?}",
                case.board
            );
        }
    }
}
