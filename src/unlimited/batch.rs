//! Settles each board of a batch, on all threads.

use super::best_line::best_line;
use super::explorer::{End, Explorer};
use super::{Lines, Settled};
use crate::control::{CancelToken, Context, Meter};
use crate::cpu;
use crate::error::{MEMORY_CAP, SolveError};
use crate::puzzle::{Boards, Goal, Line, MAX_DEPTH, Query, Solution, tile};

/// The bytes that the search for a best line may take, on a larger board than [`ALWAYS_SHORTEST`].
const LINE_BUDGET: usize = 8 << 20;
/// Up to this size a board leads to a few thousand positions, so its best line needs no budget.
const ALWAYS_SHORTEST: usize = 4;
/// Up to this size, the vector search makes the top bit of most boards in less time.
const WORTH_A_LIMITED_SEARCH: usize = 4;
/// Up to this size, most best lines are short enough for it too.
const WORTH_A_SEARCH_FOR_LINES: usize = 8;
const LIMITED_SEARCH: Query = Query::new(12, Goal::Answer);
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
            Lines::All if limited.is_none_or(|best| best.rank < rank) => {
                let fewest = 1 + limited.map_or(0, |_| MAX_DEPTH.into());
                with_line(context, explorer, board, fewest)
            }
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
    let largest = (0..boards.len())
        .map(|index| boards.size(index))
        .fold(0, usize::max);
    let query = match lines {
        Lines::UpTo(depth) => Query::new(depth, Goal::BestLine),
        Lines::None if largest <= WORTH_A_LIMITED_SEARCH => LIMITED_SEARCH,
        Lines::All if largest <= WORTH_A_SEARCH_FOR_LINES => Query::new(MAX_DEPTH, Goal::BestLine),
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
    match explorer.explore(board, ceiling, MEMORY_CAP, cancel) {
        End::Proved => Ok(explorer.best().0),
        End::OutOfMemory => Err(SolveError::Unsettled {
            found: tile::value(explorer.best().0),
            bound: tile::value(ceiling),
        }),
    }
}

/// `explorer` has just settled `board`. Its best line is empty, or has at least `fewest` moves.
fn with_line(
    context: Context<'_>,
    explorer: &mut Explorer,
    board: (usize, &[u8]),
    fewest: usize,
) -> Settled {
    let (rank, node) = explorer.best();
    let some_line = Line::from_iter(explorer.line_to(node));
    let budget = match board.0 {
        ..=ALWAYS_SHORTEST => MEMORY_CAP,
        _ => LINE_BUDGET,
    };
    let best = match some_line.is_empty() {
        true => Some(Line::default()),
        false => best_line(context, explorer, board, rank, fewest, budget),
    };
    Settled {
        answer: tile::value(rank),
        is_unproved: best.is_none(),
        line: Some(best.unwrap_or(some_line)),
    }
}
