//! What a program with a given mistake would print.

use std::collections::{HashMap, HashSet};

use tilemax::Direction;

use super::cases::Case;
use super::mistake::{Mistake, Order};
use super::slide::{Grid, Rule};

/// The cells slid before a prediction is given up. It allows any board at depth 5.
const BUDGET: usize = 6_000_000;
/// Smaller trees are cheaper to search again than to remember.
const MOVES_WORTH_REMEMBERING: u8 = 3;

pub struct Prediction {
    pub prints: i64,
    /// A line by which the mistaken search gets that, where there is one.
    pub line: Vec<Direction>,
}

impl Mistake {
    /// What it prints for `case`, unless that is too costly to tell.
    pub fn prints(self, case: &Case) -> Option<i64> {
        self.predict(case).map(|prediction| prediction.prints)
    }

    pub fn is_exposed_by(self, case: &Case) -> bool {
        self.prints(case)
            .is_some_and(|prints| prints != case.answer())
    }

    pub fn predict(self, case: &Case) -> Option<Prediction> {
        let (answer, grid) = (case.answer(), Grid::new(&case.board));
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
            _ => return Search::run(self, &grid, case.depth),
        };
        Some(Prediction {
            prints,
            line: Vec::new(),
        })
    }
}

/// With no board restored, the whole tree is one long game.
struct SharedBoard {
    order: Order,
    budget: usize,
    /// What a subtree of so many moves leaves of a board. The game soon goes round in circles.
    known: HashMap<(Grid, u8), Grid>,
}

impl SharedBoard {
    fn play(&mut self, grid: Grid, left: u8) -> Option<Grid> {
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
fn ceiling(grid: &Grid) -> u64 {
    grid.tiles()
        .sum::<u64>()
        .checked_ilog2()
        .map_or(0, |exponent| 1 << exponent)
}

struct Search {
    mistake: Mistake,
    ceiling: u64,
    budget: usize,
    /// Boards that have been searched, with so many moves left.
    seen: HashSet<(Grid, u8)>,
    line: Vec<Direction>,
    best: Prediction,
}

impl Search {
    fn run(mistake: Mistake, grid: &Grid, depth: u8) -> Option<Prediction> {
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
        let depth = depth + u8::from(mistake == Mistake::TooManyMoves);
        search.visit(grid, 0, &mut vec![grid.clone(); depth.into()])?;
        Some(search.best)
    }

    /// `merged` is the largest tile that the last move made; `below` has a grid for each move left.
    fn visit(&mut self, grid: &Grid, merged: u64, below: &mut [Grid]) -> Option<()> {
        let left = below.len() as u8;
        let score = match self.mistake {
            Mistake::MergeOnlyMax => merged,
            Mistake::LeafOnlyScore if left > 0 => 0,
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
        let order = if let Mistake::EarlyBound(order) = self.mistake {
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
            if self.mistake == Mistake::MissingDirection(direction) {
                continue;
            }
            self.budget = self.budget.checked_sub(grid.size * grid.size)?;
            let merged = child.slide(grid, direction, self.mistake.rule(direction));
            if child != grid && (merged > 0 || self.mistake != Mistake::MergeRequired) {
                self.line.push(direction);
                self.visit(child, merged, deeper)?;
                self.line.pop();
            }
        }
        Some(())
    }

    /// The mass bound, where tiles double at most once a move; and the mistaken program's own.
    fn prunes(&self, grid: &Grid, left: u8) -> bool {
        let best = self.best.prints as u64;
        match self.mistake {
            Mistake::EarlyBound(_) if grid.largest() << (left - 1) <= best => true,
            Mistake::Slide(Rule::DoubleMerge | Rule::Cascade | Rule::CascadeBothWays, _) => {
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
    use crate::generate::{Family, Recipe, Span};
    use crate::hunt::Forge;
    use crate::hunt::mistake::Directions;

    #[test]
    fn a_model_with_no_mistake_agrees_with_the_solver() {
        let recipe = Recipe::new(Family::Small, Span::of(1, 5));
        for case in Forge::new(6, 0).cases((0..200).map(|index| recipe.board(3, index))) {
            assert_eq!(
                Mistake::Slide(Rule::Right, Directions::ALL).prints(&case),
                Some(case.answer()),
                "{:?}",
                case.board
            );
        }
    }
}
