//! The boards that a solution is tried on, the most telling first.

use std::collections::HashSet;

use tilemax::{Board, DEFAULT_DEPTH, Direction, JUDGE_MAX_SIZE, JUDGE_MAX_TILE};

use super::cases::{Case, Draw, Forge, Trait, spread};
use super::mistake::{Directions, Mistake};
pub use super::witness::Pool;
use super::witness::bulk;
use crate::generate::{board_of, symmetry};

/// The dice streams of the forced lines, and of the first round of general boards.
const LINES_STREAM: u64 = 2;
const GENERAL_STREAM: u64 = 3;

/// Why a board is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Tiny,
    Witness,
    ForcedLine,
    Edge,
    Extreme,
    General,
}

impl Purpose {
    pub fn description(self) -> &'static str {
        match self {
            Self::Tiny => "a smallest size",
            Self::Witness => "a known mistake",
            Self::ForcedLine => "a forced line",
            Self::Edge => "the edges at the largest size",
            Self::Extreme => "the largest answers",
            Self::General => "every move counts",
        }
    }
}

pub type Probe = (Purpose, Case);

/// The boards for `stress`, without end.
pub fn all<'a>(forge: &'a Forge, pool: &'a Pool) -> impl Iterator<Item = Probe> {
    let mut seen = HashSet::new();
    let planned = small(forge, pool)
        .into_iter()
        .chain(std::iter::once_with(|| essential(forge)).flatten());
    planned
        .filter(move |probe| seen.insert(probe.1.board.clone()))
        .chain((0..).flat_map(|round| general(forge, round)))
}

/// The smallest board for each mistake, in all eight orientations.
fn small(forge: &Forge, pool: &Pool) -> Vec<Probe> {
    let is_representative = |mistake: &Mistake| match *mistake {
        Mistake::Slide(_, set) => set == Directions::ALL || set == Directions::only(Direction::Up),
        Mistake::MissingDirection(direction) => direction == Direction::Up,
        Mistake::SharedBoard(order) | Mistake::EarlyBound(order) => order[0] == Direction::Up,
        Mistake::NarrowTiles | Mistake::NarrowResult => false,
        _ => true,
    };
    let mistakes = Mistake::all().into_iter().filter(is_representative);
    let mut witnesses: Vec<_> = mistakes
        .filter_map(|mistake| pool.find(|case| mistake.is_exposed_by(case)))
        .collect();
    witnesses.sort_by_key(|case| bulk(&case.board));
    let images = forge.cases(
        witnesses
            .iter()
            .flat_map(|case| symmetry::images(&case.board)),
    );
    tagged(Purpose::Tiny, forge.cases(tiny()))
        .chain(tagged(Purpose::Witness, images))
        .collect()
}

/// What any test set needs, whatever mistakes are known.
pub fn essential(forge: &Forge) -> Vec<Probe> {
    let forced = forced_lines(forge);
    let edges = forge.cases(edges(forge, &forced));
    let largest = JUDGE_MAX_SIZE * JUDGE_MAX_SIZE;
    let extremes = [
        (6, JUDGE_MAX_TILE),
        (JUDGE_MAX_SIZE, JUDGE_MAX_TILE),
        (JUDGE_MAX_SIZE, 2),
    ]
    .map(|(size, tile)| board_of(size, &vec![tile; largest][..size * size]));
    let tiny = tagged(Purpose::Tiny, forge.cases(tiny()));
    tiny.chain(tagged(Purpose::ForcedLine, forced))
        .chain(tagged(Purpose::Extreme, forge.cases(extremes)))
        .chain(tagged(Purpose::Edge, edges))
        .collect()
}

fn tagged(purpose: Purpose, cases: Vec<Case>) -> impl Iterator<Item = Probe> {
    cases.into_iter().map(move |case| (purpose, case))
}

fn tiny() -> [Board; 4] {
    [
        board_of(1, &[2]),
        board_of(1, &[JUDGE_MAX_TILE]),
        board_of(2, &[0, 2, 2, 0]),
        board_of(2, &[2, 4, 8, 16]),
    ]
}

/// Boards whose only best lines have, between them, every pair of moves at every step.
pub fn forced_lines(forge: &Forge) -> Vec<Case> {
    let extra = usize::from(forge.depth.saturating_sub(DEFAULT_DEPTH));
    let draws = [(4, 3), (4, 5), (5, 3), (5, 5)].map(|(size, kinds)| Draw::Filled {
        size: size + extra / 4,
        density: 0.9,
        kinds: kinds + extra / 2,
    });
    let sifted = forge.sift(
        LINES_STREAM,
        &draws.map(|draw| (draw, Trait::Forced, 6000 >> (extra / 2))),
    );
    let candidates = forge.cases(
        sifted
            .iter()
            .flat_map(|cases| cases.iter().take(300))
            .flat_map(|case| symmetry::images(&case.board)),
    );
    let candidates: Vec<_> = candidates
        .into_iter()
        .map(|case| (steps(&case), case))
        .collect();
    let (mut covered, mut chosen) = (HashSet::new(), Vec::new());
    loop {
        let gain = |steps: &[_]| steps.iter().filter(|step| !covered.contains(*step)).count();
        let best = candidates
            .iter()
            .rev()
            .max_by_key(|(steps, _)| gain(steps))
            .filter(|(steps, _)| gain(steps) > 0);
        let Some((steps, case)) = best else {
            return chosen;
        };
        covered.extend(steps.iter().copied());
        chosen.push(case.clone());
    }
}

/// Each move of the best line, with its position and the move before it.
fn steps(case: &Case) -> Vec<(usize, Option<Direction>, Direction)> {
    let line = case.solution.moves().iter();
    let before = [None].into_iter().chain(line.clone().map(Some));
    before
        .zip(line)
        .enumerate()
        .map(|(index, (before, direction))| (index, before, direction))
        .collect()
}

/// Boards of the largest size whose answers hang on their outermost cells.
fn edges(forge: &Forge, forced: &[Case]) -> Vec<Board> {
    let size = JUDGE_MAX_SIZE;
    // No neighbours of this full board are equal, but for one pair in a corner.
    let mut tiles: Vec<u64> = (0..size * size)
        .map(|cell| 2 << ((cell / size * 3 + cell % size) % 7))
        .collect();
    tiles[..2].fill(JUDGE_MAX_TILE);
    let mut boards: Vec<_> = symmetry::images(&board_of(size, &tiles)).collect();
    let needs_every_edge = |case: &&Case| {
        let without_first_row = |board: Board| {
            board_of(
                board.size(),
                &board
                    .tiles()
                    .enumerate()
                    .map(|(cell, tile)| if cell < board.size() { 0 } else { tile })
                    .collect::<Vec<_>>(),
            )
        };
        forge
            .cases(symmetry::images(&case.board).map(without_first_row))
            .iter()
            .all(|lesser| lesser.answer() != case.answer())
    };
    boards.extend(
        forced
            .iter()
            .filter(needs_every_edge)
            .take(4)
            .map(|case| spread(&case.board, size)),
    );
    boards
}

/// One round of boards of many shapes, on which every move counts.
pub fn general(forge: &Forge, round: u64) -> Vec<Probe> {
    let extra = usize::from(forge.depth.saturating_sub(DEFAULT_DEPTH));
    let mut dice = forge.dice(GENERAL_STREAM + round);
    let large = if extra == 0 {
        [dice.between(9, 14), dice.between(15, 19), JUDGE_MAX_SIZE]
    } else {
        [6, 7, 8]
    };
    let mut orders = Vec::new();
    for size in [3, 3, 4, 4, 4, 5, 5, 6, 7, 8].into_iter().chain(large) {
        for wanted in [Trait::Forced, Trait::NearMiss] {
            let draw = if size < 6 && dice.chance(0.3) {
                Draw::Pieces {
                    size,
                    tiles: dice.between(5, size * size),
                }
            } else {
                Draw::Filled {
                    size,
                    density: [0.3, 0.6, 0.9, 1.0][dice.below(4)],
                    kinds: dice.between(2 + size / 4, 10),
                }
            };
            orders.push((draw, wanted, ((6400 / (size * size)) >> (extra / 2)).max(1)));
        }
    }
    let sifted = forge.sift(GENERAL_STREAM + round, &orders);
    let mut cases: Vec<_> = sifted
        .into_iter()
        .flat_map(|cases| cases.into_iter().take(2))
        .collect();
    // Unsifted boards too, in case sifting hides something; and one puzzle at any size.
    let mut plain: Vec<_> = orders
        .iter()
        .step_by(5)
        .map(|order| order.0.board(&mut dice))
        .collect();
    plain.extend(
        cases
            .first()
            .map(|case| spread(&case.board, dice.between(case.board.size(), JUDGE_MAX_SIZE))),
    );
    cases.extend(forge.cases(plain));
    tagged(Purpose::General, cases).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forced_lines_hold_every_pair_of_consecutive_moves() {
        let cases = forced_lines(&Forge::new(5, 1));
        // The side of a last move is never forced, so it does not count.
        let steps = cases
            .iter()
            .flat_map(steps)
            .filter(|step| (1..4).contains(&step.0));
        assert_eq!(steps.collect::<HashSet<_>>().len(), 3 * 16);
    }

    #[test]
    fn spreading_a_board_keeps_its_solution() {
        let forge = Forge::new(5, 1);
        for case in forced_lines(&forge) {
            assert_eq!(forge.case(spread(&case.board, 17)).solution, case.solution);
        }
    }
}
