//! The boards that a solution is tried on, each kind for its own reason.

use std::collections::HashSet;

use super::case::Case;
use super::case_maker::{CaseMaker, Demand, Pattern, spread};
use super::model::Model;
use super::parts::Scoring;
use super::small_cases::{SmallCases, complexity};
use crate::puzzle::{Board, DEFAULT_DEPTH, Direction, JUDGE_MAX_SIZE, JUDGE_MAX_TILE};

/// The random streams of the heavy board, of the forced lines, and of the first round of general boards.
const HEAVY_STREAM: u64 = 0;
const LINES_STREAM: u64 = 2;
const GENERAL_STREAM: u64 = 3;

/// Why a board is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Tiny,
    Heavy,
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
            Self::Heavy => "the most work",
            Self::Witness => "a known mistake",
            Self::ForcedLine => "a forced line",
            Self::Edge => "the edges at the largest size",
            Self::Extreme => "the largest answers",
            Self::General => "every move counts",
        }
    }
}

pub(super) type Probe = (Purpose, Case);

/// The smallest board for each mistake, in all eight orientations.
pub(super) fn witnesses(maker: &CaseMaker, small: &SmallCases<'_>) -> Vec<Probe> {
    let is_representative = |model: &Model| {
        let is_narrow = matches!(model.scoring, Scoring::NarrowTiles | Scoring::NarrowResult);
        let is_upward = model
            .only_direction()
            .is_none_or(|only| only == Direction::Up);
        model.is_principal() && model.order == Direction::ALL && is_upward && !is_narrow
    };
    let mistakes = Model::all().into_iter().filter(is_representative);
    let mut witnesses: Vec<_> = mistakes
        .filter_map(|mistake| small.find(&|case| mistake.is_exposed_by(case)))
        .collect();
    witnesses.sort_by_key(|case| complexity(&case.board));
    let images = maker.cases(witnesses.iter().flat_map(|case| case.board.symmetries()));
    tagged(Purpose::Witness, images).collect()
}

/// The smallest boards, and one that takes a program longest.
pub(super) fn opening(maker: &CaseMaker) -> Vec<Probe> {
    let heavy = Pattern::Filled {
        size: JUDGE_MAX_SIZE,
        density: 0.9,
        kinds: 10,
    };
    let heavy = maker.cases([heavy.board(&mut maker.random(HEAVY_STREAM))]);
    tagged(Purpose::Tiny, maker.cases(tiny()))
        .chain(tagged(Purpose::Heavy, heavy))
        .collect()
}

/// What any test set needs, whatever mistakes are known.
pub(super) fn essential(maker: &CaseMaker) -> Vec<Probe> {
    let forced = forced_lines(maker);
    let edges = maker.cases(edges(maker, &forced));
    let filled = |(size, tile): (usize, _)| Board::from_valid_tiles(size, &vec![tile; size * size]);
    let extremes = [
        (6, JUDGE_MAX_TILE),
        (JUDGE_MAX_SIZE, JUDGE_MAX_TILE),
        (JUDGE_MAX_SIZE, 2),
    ]
    .map(filled);
    opening(maker)
        .into_iter()
        .chain(tagged(Purpose::Extreme, maker.cases(extremes)))
        .chain(tagged(Purpose::Edge, edges))
        .chain(tagged(Purpose::ForcedLine, forced))
        .collect()
}

fn tagged(purpose: Purpose, cases: Vec<Case>) -> impl Iterator<Item = Probe> {
    cases.into_iter().map(move |case| (purpose, case))
}

fn tiny() -> [Board; 6] {
    [
        Board::from_valid_tiles(1, &[2]),
        Board::from_valid_tiles(1, &[JUDGE_MAX_TILE]),
        Board::from_valid_tiles(2, &[0, 2, 2, 0]),
        Board::from_valid_tiles(2, &[2, 4, 8, 16]),
        Board::from_valid_tiles(2, &[2, 8, 4, 2]),
        Board::from_valid_tiles(2, &[JUDGE_MAX_TILE, JUDGE_MAX_TILE, 0, 0]),
    ]
}

/// Boards whose only best lines have, between them, every pair of moves at every step.
pub(super) fn forced_lines(maker: &CaseMaker) -> Vec<Case> {
    let extra = usize::from(maker.depth.saturating_sub(DEFAULT_DEPTH));
    let patterns = [(4, 3), (4, 5), (5, 3), (5, 5)].map(|(size, kinds)| Pattern::Filled {
        size: size + extra / 4,
        density: 0.9,
        kinds: kinds + extra / 2,
    });
    let selected = maker.select(
        LINES_STREAM,
        &patterns.map(|pattern| (pattern, Demand::Forced, 6000 >> (extra / 2))),
    );
    let candidates = maker.cases(
        selected
            .iter()
            .flat_map(|cases| cases.iter().take(300))
            .flat_map(|case| case.board.symmetries()),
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
fn edges(maker: &CaseMaker, forced: &[Case]) -> Vec<Board> {
    let size = JUDGE_MAX_SIZE;
    // No neighbours of this full board are equal, but for one pair in a corner.
    let mut tiles: Vec<u64> = (0..size * size)
        .map(|cell| 2 << ((cell / size * 3 + cell % size) % 7))
        .collect();
    tiles[..2].fill(JUDGE_MAX_TILE);
    let mut boards: Vec<_> = Board::from_valid_tiles(size, &tiles).symmetries().collect();
    let needs_every_edge = |case: &&Case| {
        let without_first_row = |board: Board| {
            Board::from_valid_tiles(
                board.size(),
                &board
                    .tiles()
                    .enumerate()
                    .map(|(cell, tile)| if cell < board.size() { 0 } else { tile })
                    .collect::<Vec<_>>(),
            )
        };
        maker
            .cases(case.board.symmetries().map(without_first_row))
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
pub(super) fn general(maker: &CaseMaker, round: u64) -> Vec<Probe> {
    let extra = usize::from(maker.depth.saturating_sub(DEFAULT_DEPTH));
    let mut random = maker.random(GENERAL_STREAM + round);
    let large = if extra == 0 {
        [
            random.between(9, 14),
            random.between(15, 19),
            JUDGE_MAX_SIZE,
        ]
    } else {
        [6, 7, 8]
    };
    let mut requests = Vec::new();
    for size in [3, 3, 4, 4, 4, 5, 5, 6, 7, 8].into_iter().chain(large) {
        for wanted in [Demand::Forced, Demand::NearMiss] {
            let pattern = if size < 6 && random.chance(0.3) {
                Pattern::Pieces {
                    size,
                    tiles: random.between(5, size * size),
                }
            } else {
                Pattern::Filled {
                    size,
                    density: [0.3, 0.6, 0.9, 1.0][random.below(4)],
                    kinds: random.between(2 + size / 4, 10),
                }
            };
            requests.push((
                pattern,
                wanted,
                ((6400 / (size * size)) >> (extra / 2)).max(1),
            ));
        }
    }
    let selected = maker.select(GENERAL_STREAM + round, &requests);
    let mut cases: Vec<_> = selected
        .into_iter()
        .flat_map(|cases| cases.into_iter().take(2))
        .collect();
    // Plain random boards too, in case selecting hides something, and one puzzle at a random size.
    let mut plain: Vec<_> = requests
        .iter()
        .step_by(5)
        .map(|request| request.0.board(&mut random))
        .collect();
    plain.extend(cases.first().map(|case| {
        spread(
            &case.board,
            random.between(case.board.size(), JUDGE_MAX_SIZE),
        )
    }));
    cases.extend(maker.cases(plain));
    tagged(Purpose::General, cases).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forced_lines_hold_every_pair_of_consecutive_moves() {
        let cases = forced_lines(&CaseMaker::new(5, 1));
        // The side of a last move is never forced, so it does not count.
        let steps = cases
            .iter()
            .flat_map(steps)
            .filter(|step| (1..4).contains(&step.0));
        assert_eq!(steps.collect::<HashSet<_>>().len(), 3 * 16);
    }

    #[test]
    fn spreading_a_board_keeps_its_solution() {
        let maker = CaseMaker::new(5, 1);
        for case in forced_lines(&maker) {
            assert_eq!(maker.case(spread(&case.board, 17)).solution, case.solution);
        }
    }
}
