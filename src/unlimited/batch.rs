//! Settles each board of a batch, on all threads.

use super::explorer::{End, Explorer, Strategy};
use super::{Lines, Settled};
use crate::control::{CancelToken, Context, Meter};
use crate::cpu;
use crate::error::{MEMORY_CAP, SolveError};
use crate::puzzle::{Boards, Goal, Query, Solution, tile};

/// The bytes that the search for a best line may take, on a larger board than [`ALWAYS_SHORTEST`].
const LINE_BUDGET: usize = 8 << 20;
/// Up to this size a board leads to a few thousand positions, so its best line needs no budget.
const ALWAYS_SHORTEST: usize = 4;
/// Up to this size, the vector search makes the top bit of most boards in less time.
const WORTH_A_LIMITED_SEARCH: usize = 4;
const LIMITED_SEARCH: Query = Query {
    depth: 12,
    goal: Goal::Answer,
};
/// Boards vary widely in cost, so each thread gets many tasks.
const TASKS_PER_THREAD: usize = 32;
const MOST_TASK_CELLS: usize = 1 << 14;

pub(crate) fn solve(
    context: Context<'_>,
    mut boards: Boards<'_>,
    lines: Lines,
) -> Vec<Result<Settled, SolveError>> {
    let cells = boards.cells() / (context.pool.count() * TASKS_PER_THREAD);
    let tasks = std::iter::from_fn(|| boards.take_piece(cells.clamp(1, MOST_TASK_CELLS)));
    let run = |&task: &Boards<'_>| match context.cancel.is_cancelled() {
        true => Vec::new(),
        false => solve_task(context, task, lines),
    };
    let results = context.pool.map(&Vec::from_iter(tasks), run);
    results.into_iter().flatten().collect()
}

fn solve_task(
    context: Context<'_>,
    boards: Boards<'_>,
    lines: Lines,
) -> Vec<Result<Settled, SolveError>> {
    let explorer = &mut Explorer::new();
    let limited = limited_solutions(context, boards, lines);
    let solution = |index| {
        let (board, limited) = (
            (boards.size(index), boards.ranks(index)),
            limited.get(index),
        );
        let rank = match limited {
            Some(best) if best.rank == tile::ceiling(board.1) => Ok(best.rank),
            _ => settle(explorer, board, context.cancel),
        };
        let solution = rank.map(|rank| match lines {
            Lines::All => with_line(explorer, board, rank, context.cancel),
            _ => Settled {
                answer: tile::value(rank),
                line: limited
                    .filter(|best| lines != Lines::None && best.rank == rank)
                    .map(|best| best.moves.into_line()),
                is_unproved: false,
            },
        });
        context.count_solved(1);
        solution
    };
    (0..boards.len()).map(solution).collect()
}

/// What a limited search makes of each board, or nothing if that would not help.
fn limited_solutions(context: Context<'_>, boards: Boards<'_>, lines: Lines) -> Vec<Solution> {
    let are_small = (0..boards.len()).all(|index| boards.size(index) <= WORTH_A_LIMITED_SEARCH);
    let query = match lines {
        Lines::UpTo(depth) => Query {
            depth,
            goal: Goal::BestLine,
        },
        Lines::None if are_small => LIMITED_SEARCH,
        _ => return Vec::new(),
    };
    let meter = &Meter::default();
    cpu::solve(Context { meter, ..context }, boards, query)
}

fn settle(
    explorer: &mut Explorer,
    board: (usize, &[u8]),
    cancel: &CancelToken,
) -> Result<u8, SolveError> {
    let ceiling = tile::ceiling(board.1);
    match explorer.explore(board, ceiling, Strategy::FewestTiles, MEMORY_CAP, cancel) {
        End::Proved => Ok(explorer.best_rank()),
        End::OutOfMemory => Err(SolveError::Unsettled {
            found: tile::value(explorer.best_rank()),
            bound: tile::value(ceiling),
        }),
    }
}

/// `explorer` has just settled `board` at `rank`.
fn with_line(
    explorer: &mut Explorer,
    board: (usize, &[u8]),
    rank: u8,
    cancel: &CancelToken,
) -> Settled {
    let some_line = explorer.line();
    let budget = match board.0 {
        ..=ALWAYS_SHORTEST => MEMORY_CAP,
        _ => LINE_BUDGET,
    };
    let (moves, is_shortest) =
        match explorer.explore(board, rank, Strategy::BreadthFirst, budget, cancel) {
            End::Proved => (explorer.line(), true),
            End::OutOfMemory => (some_line, false),
        };
    Settled {
        answer: tile::value(rank),
        line: Some(moves.into_iter().collect()),
        is_unproved: !is_shortest,
    }
}
