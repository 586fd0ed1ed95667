//! Makes a failing board small.

use std::time::Duration;

use web_time::Instant;

use super::case::Case;
use super::case_maker::{CaseMaker, spread};
use super::reply::{Ask, Reply};
use super::small_cases::SmallCases;
use crate::puzzle::Board;

/// The time after which shrinking settles for what it has.
const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// A board with more tiles than this is worth replacing by a fresh small one, from this many tries.
const FEW_TILES: usize = 5;
const FRESH_TRIES: usize = 300;

/// A case, and the program's wrong reply to it.
#[derive(Clone, Debug)]
pub(super) struct Failing {
    pub case: Case,
    pub reply: Reply,
}

impl Failing {
    /// Becomes `case` if the program fails on that in the same way, and says whether it did.
    pub fn move_to<E>(&mut self, ask: Ask<'_, E>, case: &Case) -> Result<bool, E> {
        let reply = ask(&case.board)?;
        let fails = reply != Reply::Number(case.answer())
            && std::mem::discriminant(&reply) == std::mem::discriminant(&self.reply);
        if fails {
            (self.case, self.reply) = (case.clone(), reply);
        }
        Ok(fails)
    }
}

/// Removing tiles from a large board soon stalls, so small boards are tried afresh first.
pub(super) fn shrink<E>(
    ask: Ask<'_, E>,
    maker: &CaseMaker,
    small: &SmallCases<'_>,
    failing: &mut Failing,
) -> Result<(), E> {
    let start = Instant::now();
    if failing.case.board.tile_count() > FEW_TILES {
        let cases = small.cases();
        let smaller = &cases[..cases.partition_point(|case| {
            case.board.tile_count() < failing.case.board.tile_count().min(2 * FEW_TILES)
        })];
        let sample = |count: usize| smaller.iter().step_by(smaller.len() / count + 1);
        // The mistake may need the board's size rather than its tiles.
        let size = failing.case.board.size();
        let spread = sample(FRESH_TRIES / 4)
            .filter(|case| case.board.size() < size)
            .map(|case| maker.case(spread(&case.board, size)));
        for case in sample(FRESH_TRIES).cloned().chain(spread) {
            if start.elapsed() > SHRINKING_TIME / 2 || failing.move_to(ask, &case)? {
                break;
            }
        }
    }
    // After a success it goes on from the same place in the list. Starting over each time would
    // take runs in proportion to the square of the tiles.
    let (mut candidates, mut next, mut failures) = (simpler(&failing.case.board), 0, 0);
    while failures < candidates.len() && start.elapsed() < SHRINKING_TIME {
        next %= candidates.len();
        if failing.move_to(ask, &maker.case(candidates[next].clone()))? {
            (candidates, failures) = (simpler(&failing.case.board), 0);
        } else {
            (next, failures) = (next + 1, failures + 1);
        }
    }
    Ok(())
}

/// The boards that are one step simpler, and still within the judge's limits.
fn simpler(board: &Board) -> Vec<Board> {
    let (size, tiles): (_, Vec<_>) = (board.size(), board.tiles().collect());
    let edited = |edit: &dyn Fn(usize, u64) -> u64| {
        tiles
            .iter()
            .enumerate()
            .map(|(cell, &tile)| edit(cell, tile))
            .collect::<Vec<_>>()
    };
    let without = |(row, column): (usize, usize)| {
        (0..size * size)
            .filter(|cell| cell / size != row && cell % size != column)
            .map(|cell| tiles[cell])
            .collect::<Vec<_>>()
    };
    let emptiest = |line_of: &dyn Fn(usize) -> usize| {
        (0..size).min_by_key(|&line| {
            (0..size * size)
                .filter(|&cell| line_of(cell) == line && tiles[cell] != 0)
                .count()
        })
    };
    let crosses = emptiest(&|cell| cell / size)
        .zip(emptiest(&|cell| cell % size))
        .into_iter()
        .chain([(0, 0), (size - 1, size - 1)]);
    let mut candidates: Vec<_> = crosses.map(without).collect();
    candidates.push(edited(&|_, tile| tile / 2));
    candidates.extend(
        (0..size)
            .filter(|_| size > 4)
            .map(|row| edited(&|cell, tile| if cell / size == row { 0 } else { tile })),
    );
    candidates.extend(
        (0..size * size).map(|gone| edited(&|cell, tile| if cell == gone { 0 } else { tile })),
    );
    candidates.retain(|candidate| {
        *candidate != tiles && !candidate.contains(&1) && candidate.iter().any(|&tile| tile != 0)
    });
    candidates
        .iter()
        .map(|tiles| Board::from_valid_tiles(tiles.len().isqrt(), tiles))
        .collect()
}
