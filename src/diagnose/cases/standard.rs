//! The cases that `stress` and `suite` draw on, a function for each reason to try a board.

use std::cmp::Reverse;

use super::boards::{Pattern, cleared, complexity, from_fn, spread};
use super::{CaseMaker, Demand};
use crate::diagnose::case::{Case, Run};
use crate::diagnose::models::{Fault, Mistake, Style};
use crate::puzzle::{Board, Direction, JUDGE_MAX_SIZE, JUDGE_MAX_TILE};

/// The random streams. Each further general round takes the next.
const HEAVY_STREAM: u64 = 0;
const LINES_STREAM: u64 = 2;
const GENERAL_STREAM: u64 = 3;
const TELLING_STREAM: u64 = 1 << 21;

/// The smallest sizes.
pub fn tiny(maker: &CaseMaker) -> Vec<Case> {
    maker.cases([
        Board::from_valid_tiles(1, &[2]),
        Board::from_valid_tiles(1, &[JUDGE_MAX_TILE]),
        Board::from_valid_tiles(2, &[0, 2, 2, 0]),
        Board::from_valid_tiles(2, &[2, 4, 8, 16]),
        Board::from_valid_tiles(2, &[2, 8, 4, 2]),
        Board::from_valid_tiles(2, &[JUDGE_MAX_TILE, JUDGE_MAX_TILE, 0, 0]),
    ])
}

/// One board of the kind that takes a program longest.
pub fn heavy(maker: &CaseMaker) -> Vec<Case> {
    maker.cases([Pattern::Filled(JUDGE_MAX_SIZE, 0.9, 10).draw(&mut maker.random(HEAVY_STREAM))])
}

/// Boards full of one tile, which have the largest answers.
pub fn extremes(maker: &CaseMaker) -> Vec<Case> {
    let full = |size, tile| from_fn(size, |_| tile);
    let (size, tile) = (JUDGE_MAX_SIZE, JUDGE_MAX_TILE);
    maker.cases([full(6, tile), full(size, tile), full(size, 2)])
}

/// The simplest board that exposes each known mistake, in all eight orientations.
pub fn counterexamples(maker: &CaseMaker) -> Vec<Case> {
    // The orientations stand in for the other directions and orders, and `extremes` for overflow.
    let is_needed = |mistake: &Mistake| {
        mistake.style == Style::PLAIN
            && matches!(mistake.direction(), None | Some(Direction::Up))
            && !matches!(mistake.fault, Fault::NarrowTiles | Fault::NarrowResult)
    };
    let mistakes = Mistake::for_suite().into_iter().filter(is_needed);
    let simplest = |mistake: Mistake| maker.simplest(&|case| mistake.is_exposed_by(case));
    let mut cases = Vec::from_iter(mistakes.filter_map(simplest));
    cases.sort_by_key(|case| complexity(&case.board));
    maker.cases(cases.iter().flat_map(|case| case.board.symmetries()))
}

/// Boards whose only best lines have, between them, every pair of moves at every step.
pub fn forced_lines(maker: &CaseMaker) -> Vec<Case> {
    let tries = 6000 >> (maker.extra_moves() / 2);
    let request = |(size, kinds)| (maker.dense(size, kinds), Demand::ForcedLine, tries);
    let selected = maker.select(LINES_STREAM, &[(4, 3), (4, 5), (5, 3), (5, 5)].map(request));
    let selected = selected.iter().flat_map(|cases| cases.iter().take(300));
    let cases = maker.cases(selected.flat_map(|case| case.board.symmetries()));

    // A greedy set cover: each candidate keeps only the pairs that are not yet covered.
    let mut candidates = Vec::from_iter(cases.iter().map(|case| (move_pairs(case), case)));
    candidates.retain(|(pairs, _)| !pairs.is_empty());
    let mut chosen = Vec::new();
    while let Some((pairs, case)) = candidates.iter().min_by_key(|one| Reverse(one.0.len())) {
        chosen.push(Case::clone(case));
        let covered = pairs.clone();
        candidates.retain_mut(|(pairs, _)| {
            pairs.retain(|pair| !covered.contains(pair));
            !pairs.is_empty()
        });
    }
    chosen
}

/// Each move of the best line, after its index and the move before it.
fn move_pairs(case: &Case) -> Vec<(usize, (Option<Direction>, Direction))> {
    let line = case.solution.moves().iter();
    let before = [None].into_iter().chain(line.clone().map(Some));
    before.zip(line).enumerate().collect()
}

/// Boards of the largest size whose answers hang on their outermost cells.
pub fn edges(maker: &CaseMaker, forced_lines: &[Case]) -> Vec<Case> {
    // No neighbours of this full board are equal, but for one pair in a corner.
    let size = JUDGE_MAX_SIZE;
    let cornered = from_fn(size, |cell| match cell {
        0 | 1 => JUDGE_MAX_TILE,
        _ => 2 << ((cell / size * 3 + cell % size) % 7),
    });
    let without_top = |board: Board| cleared(&board, 0..board.size());
    let needs_every_edge = |case: &&Case| {
        let trimmed = maker.cases(case.board.symmetries().map(without_top));
        trimmed.iter().all(|other| other.answer() != case.answer())
    };
    let puzzles = forced_lines.iter().filter(needs_every_edge).take(4);
    let puzzles = puzzles.map(|case| spread(&case.board, size));
    maker.cases(cornered.symmetries().chain(puzzles))
}

/// Small boards that are likely to fail as `failure` did: of each kind in turn, after a few that have
/// much the same best line.
pub fn telling(maker: &CaseMaker, failure: &Run) -> Vec<Case> {
    let extra = maker.extra_moves();
    let patterns = [
        Pattern::Pieces(3 + extra / 4, 6 + extra / 2),
        maker.dense(4, 3),
        maker.dense(3, 4),
        Pattern::Pieces(4, (10 + extra / 2).min(16)),
        maker.dense(4, 7),
    ];
    let demand = if failure.is_high() {
        Demand::NearMiss
    } else {
        Demand::ForcedLine
    };
    let requests = patterns.map(|pattern| (pattern, demand, 6000 >> (extra / 2)));
    let kinds = maker.select(TELLING_STREAM, &requests);
    let some = kinds.iter().flat_map(|cases| cases.iter().take(100));
    let mut alike = maker.cases(some.flat_map(|case| case.board.symmetries()));
    let line = failure.case.solution.moves();
    let shared = |case: &Case| {
        case.solution
            .moves()
            .iter()
            .zip(line.iter())
            .filter(|(a, b)| a == b)
            .count()
    };
    alike.sort_by_key(|case| Reverse(shared(case)));
    let round = |index| kinds.iter().filter_map(move |cases| cases.get(index));
    alike
        .iter()
        .take(4)
        .chain((0..20).flat_map(round))
        .cloned()
        .collect()
}

/// One round of boards of many sizes, on which every move counts.
pub fn general(maker: &CaseMaker, round: u64) -> Vec<Case> {
    let (extra, stream) = (maker.extra_moves(), GENERAL_STREAM + round);
    let mut random = maker.random(stream);
    let largest = match extra {
        0 => [random.between(9, 14), random.between(15, 19), 20],
        _ => [6, 7, 8],
    };
    let mut requests = Vec::new();
    for size in [3, 3, 4, 4, 4, 5, 5, 6, 7, 8].into_iter().chain(largest) {
        for demand in [Demand::ForcedLine, Demand::NearMiss] {
            let pattern = if size < 6 && random.chance(0.3) {
                Pattern::Pieces(size, random.between(5, size * size))
            } else {
                let density = [0.3, 0.6, 0.9, 1.0][random.below(4)];
                Pattern::Filled(size, density, random.between(2 + size / 4, 10))
            };
            let tries = (6400 / (size * size)) >> (extra / 2);
            requests.push((pattern, demand, tries.max(1)));
        }
    }
    let selected = maker.select(stream, &requests).into_iter();
    let mut cases = Vec::from_iter(selected.flat_map(|cases| cases.into_iter().take(2)));
    // Plain random boards too, in case selecting hides something, and one puzzle at a random size.
    let patterns = requests.iter().step_by(5).map(|request| request.0);
    let mut plain = Vec::from_iter(patterns.map(|pattern| pattern.draw(&mut random)));
    if let Some(Case { board, .. }) = cases.first() {
        plain.push(spread(board, random.between(board.size(), JUDGE_MAX_SIZE)));
    }
    cases.extend(maker.cases(plain));
    cases
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn forced_lines_hold_every_pair_of_consecutive_moves() {
        let cases = forced_lines(&CaseMaker::new(5, 1));
        let mut pairs: HashSet<_> = cases.iter().flat_map(move_pairs).collect();
        // The side of a last move is never forced, so it does not count.
        pairs.retain(|(index, _)| (1..4).contains(index));
        assert_eq!(pairs.len(), 3 * 16);
    }

    #[test]
    fn spreading_a_board_keeps_its_solution() {
        let maker = CaseMaker::new(5, 1);
        for case in forced_lines(&maker) {
            let larger = maker.cases([spread(&case.board, 17)]);
            assert_eq!(larger[0].solution, case.solution);
        }
    }
}
