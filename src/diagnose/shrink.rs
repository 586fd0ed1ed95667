//! Makes a failing board small.

use std::mem::discriminant;
use std::time::Duration;

use web_time::Instant;

use super::case::Case;
use super::case_maker::{CaseMaker, scaled_up, spread};
use super::model::Model;
use super::reply::Reply;
use super::small_cases::SmallCases;
use super::subject::Subject;
use crate::puzzle::Board;

/// The time after which shrinking settles for what it has.
const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// Fresh boards have fewer tiles than this, and so many are tried for each number of tiles.
const MANY_TILES: usize = 10;
const FRESH_TRIES: usize = 32;

/// A case, and the program's wrong reply to it.
#[derive(Clone, Debug)]
pub(super) struct Failing {
    pub case: Case,
    pub reply: Reply,
}

impl Failing {
    /// Whether `reply` is wrong for `case`, and of the same kind as this one.
    pub fn recurs(&self, case: &Case, reply: &Reply) -> bool {
        !case.is_met_by(reply) && discriminant(reply) == discriminant(&self.reply)
    }

    pub fn is_explained_by(&self, model: Model) -> bool {
        model.prints(&self.case).map(Reply::Number).as_ref() == Some(&self.reply)
    }

    /// Becomes the first of `cases` on which the failure recurs, and gives its index.
    pub fn move_to_first<E: Send>(
        &mut self,
        subject: &Subject<'_, E>,
        cases: &[Case],
        deadline: Instant,
    ) -> Result<Option<usize>, E> {
        let is_last =
            |case: &Case, reply: &Reply| self.recurs(case, reply) || Instant::now() > deadline;
        let last = subject
            .ask_until(cases, &is_last)?
            .into_iter()
            .enumerate()
            .next_back();
        let Some((index, reply)) = last.filter(|(index, reply)| self.recurs(&cases[*index], reply))
        else {
            return Ok(None);
        };
        (self.case, self.reply) = (cases[index].clone(), reply);
        Ok(Some(index))
    }
}

/// Removing tiles from a large board soon stalls, so small boards are tried afresh first.
pub(super) fn shrink<E: Send>(
    subject: &Subject<'_, E>,
    maker: &CaseMaker,
    small: &SmallCases<'_>,
    failing: &mut Failing,
) -> Result<(), E> {
    let start = Instant::now();
    let fresh = maker.cases(fresh(small, &failing.case.board));
    failing.move_to_first(subject, &fresh, start + SHRINKING_TIME / 2)?;
    // After a success it goes on from the same place in the list. Starting over each time would
    // take runs in proportion to the square of the tiles.
    let (mut next, deadline) = (0, start + SHRINKING_TIME);
    while Instant::now() < deadline {
        let mut candidates = simpler(&failing.case.board);
        next %= candidates.len().max(1);
        candidates.rotate_left(next);
        match failing.move_to_first(subject, &maker.cases(candidates), deadline)? {
            Some(index) => next += index,
            None => break,
        }
    }
    Ok(())
}

/// Boards with fewer tiles than `failing`, the fewest first. The mistake may need large tiles, or
/// the size of that board, so some are given those.
fn fresh(small: &SmallCases<'_>, failing: &Board) -> Vec<Board> {
    let groups = small
        .cases()
        .chunk_by(|a, b| a.board.tile_count() == b.board.tile_count());
    let fewer = groups
        .take_while(|group| group[0].board.tile_count() < failing.tile_count().min(MANY_TILES));
    let sample = fewer.flat_map(|group| group.iter().step_by(group.len().div_ceil(FRESH_TRIES)));
    let vary = |(index, case): (usize, &Case)| match index % 4 {
        1 => scaled_up(&case.board),
        3 if case.board.size() < failing.size() => spread(&case.board, failing.size()),
        _ => case.board.clone(),
    };
    sample.enumerate().map(vary).collect()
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
