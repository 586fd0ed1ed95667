//! Makes a failing board simple.

use std::time::Duration;

use web_time::Instant;

use super::runner::Runner;
use crate::diagnose::case::{Case, Run, lines_from};
use crate::diagnose::cases::boards::{cleared, complexity, mapped, scaled_up, spread};
use crate::diagnose::cases::{CaseMaker, standard};
use crate::puzzle::{Board, Direction};

/// The time after which shrinking settles for what it has.
const SHRINKING_TIME: Duration = Duration::from_secs(20);
/// A board of up to this size, and this many tiles, can be followed by hand.
const SMALL_SIZE: usize = 5;
const FEW_TILES: usize = 16;
/// Fresh boards have fewer tiles than this.
const MANY_TILES: usize = 10;
/// So many are tried for each number of tiles: with the failure's number of moves, and with each less.
const TRIES_AS_LONG: usize = 32;
const TRIES_SHORTER: usize = 8;

/// How hard a failure is to follow. Once a board is small and has few tiles, its moves count most.
type Difficulty = ([usize; 2], usize, (usize, usize, u64));

/// An answer that is too high comes from the program's own line, which is unknown. It is taken to
/// have a move for each tile.
pub(super) fn difficulty(run: &Run) -> Difficulty {
    let (bulk, moves, rest) = least_difficulty(&run.case);
    let own = run.case.board.tile_count().min(run.case.depth.into());
    (
        bulk,
        if run.is_high() { own.max(moves) } else { moves },
        rest,
    )
}

fn least_difficulty(case: &Case) -> Difficulty {
    let bulk = [
        case.board.size().max(SMALL_SIZE),
        case.board.tile_count().max(FEW_TILES),
    ];
    (bulk, case.solution.moves().len(), complexity(&case.board))
}

/// Whether `run` is a simpler failure of the same kind.
pub(super) fn is_simpler(run: &Run, failure: &Run) -> bool {
    run.fails_like(failure) && difficulty(run) < difficulty(failure)
}

/// The small cases that may give a simpler failure, the simplest first.
pub(super) fn simpler_cases<'a>(maker: &'a CaseMaker, failure: &Run) -> Vec<&'a Case> {
    // A program that fails on one tile need not wait for the small cases to be made.
    if failure.case.board.tile_count() <= 1 {
        return Vec::new();
    }
    let (mut cases, limit) = (Vec::from_iter(maker.small_cases()), difficulty(failure));
    cases.retain(|case| least_difficulty(case) < limit);
    cases.sort_by_cached_key(|case| least_difficulty(case));
    cases
}

/// Replaces a failure with a simpler one of the same kind, as long as there is one, and time for it.
pub(super) struct Shrinker<'a, E> {
    runner: &'a Runner<'a, E>,
    maker: &'a CaseMaker,
    time_left: Duration,
}

impl<'a, E: Send> Shrinker<'a, E> {
    pub fn new(runner: &'a Runner<'a, E>, maker: &'a CaseMaker, patience: f64) -> Self {
        Self {
            runner,
            maker,
            time_left: SHRINKING_TIME.mul_f64(patience),
        }
    }

    /// Removing tiles from a large board soon stalls, so small boards are tried afresh first: those
    /// that are likeliest to fail, since a slow program has time for few, and then the simplest.
    pub fn shrink(&mut self, failure: &mut Run) -> Result<(), E> {
        if difficulty(failure).0 != [SMALL_SIZE, FEW_TILES] {
            let vary = |(index, case): (usize, Case)| match index % 3 {
                2 => scaled_up(&case.board),
                _ => case.board,
            };
            let telling = standard::telling(self.maker, failure)
                .into_iter()
                .enumerate();
            self.try_boards(failure, telling.map(vary).collect(), self.time_left / 2)?;
        }
        let fresh = fresh_boards(self.maker, failure);
        self.try_boards(failure, fresh, self.time_left / 2)?;
        self.trim(failure)
    }

    /// Takes away a tile or a line at a time.
    pub fn trim(&mut self, failure: &mut Run) -> Result<(), E> {
        // After a success it goes on from the same place in the list. Starting over each time would
        // take runs in proportion to the square of the tiles.
        let mut next = 0;
        while !self.time_left.is_zero() {
            let mut candidates = simpler_boards(&failure.case.board);
            next %= candidates.len().max(1);
            candidates.rotate_left(next);
            match self.try_boards(failure, candidates, self.time_left)? {
                Some(passed) => next += passed,
                None => break,
            }
        }
        Ok(())
    }

    /// Returns how many boards passed before one failed, if one did.
    fn try_boards(
        &mut self,
        failure: &mut Run,
        boards: Vec<Board>,
        time: Duration,
    ) -> Result<Option<usize>, E> {
        let (start, mut cases) = (Instant::now(), self.maker.cases(boards));
        cases.retain(|case| least_difficulty(case) < difficulty(failure));
        let is_last = |run: &Run| is_simpler(run, failure) || start.elapsed() > time;
        let mut runs = self.runner.run_until(&cases, &is_last)?;
        self.time_left = self.time_left.saturating_sub(start.elapsed());
        let Some(simpler) = runs.pop_if(|run| is_simpler(run, failure)) else {
            return Ok(None);
        };
        *failure = simpler;
        Ok(Some(runs.len()))
    }
}

/// A sample of the boards that are simpler than `failure`, the simplest first. The mistake may need
/// large tiles, or the size of its board, so some are given those.
fn fresh_boards(maker: &CaseMaker, failure: &Run) -> Vec<Board> {
    let level = |case: &Case| (case.solution.moves().len(), case.board.tile_count());
    let mut cases = simpler_cases(maker, failure);
    cases.retain(|case| level(case).1 < MANY_TILES);
    let sample = cases
        .chunk_by(|a, b| level(a) == level(b))
        .flat_map(|group| {
            let is_shorter = level(group[0]).0 < difficulty(failure).1;
            let tries = if is_shorter {
                TRIES_SHORTER
            } else {
                TRIES_AS_LONG
            };
            group.iter().step_by(group.len().div_ceil(tries))
        });
    let size = failure.case.board.size();
    let vary = |(index, case): (usize, &&Case)| match index % 4 {
        1 => scaled_up(&case.board),
        3 if case.board.size() < size => spread(&case.board, size),
        _ => case.board.clone(),
    };
    sample.enumerate().map(vary).collect()
}

fn without(board: &Board, row: usize, column: usize) -> Board {
    let size = board.size();
    let kept = (0..size * size).filter(|cell| cell / size != row && cell % size != column);
    Board::from_ranks(
        size - 1,
        Vec::from_iter(kept.map(|cell| board.ranks()[cell])),
    )
}

fn without_emptiest_lines(board: &Board) -> Board {
    let emptiest = |wall| {
        let lines = lines_from(wall, board);
        let tiles_in = |&line: &usize| lines[line].iter().filter(|&&tile| tile != 0).count();
        (0..board.size()).min_by_key(tiles_in).unwrap_or(0)
    };
    without(board, emptiest(Direction::Left), emptiest(Direction::Up))
}

/// The boards that are one step simpler, and still within the judge's limits.
fn simpler_boards(board: &Board) -> Vec<Board> {
    let size = board.size();
    let mut boards = vec![
        (0..size / 2).fold(board.clone(), |board, _| without_emptiest_lines(&board)),
        without_emptiest_lines(board),
        without(board, 0, 0),
        without(board, size - 1, size - 1),
        mapped(board, |tile| tile / 2),
    ];
    if size > 4 {
        boards.extend((0..size).map(|row| cleared(board, row * size..(row + 1) * size)));
    }
    boards.extend((0..size * size).map(|cell| cleared(board, cell..cell + 1)));
    boards.retain(|new| new != board && new.tile_count() > 0 && new.tiles().all(|tile| tile != 1));
    boards
}
