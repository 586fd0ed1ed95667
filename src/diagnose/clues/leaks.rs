//! Boards that test whether one branch of the search starts from what another left.
//!
//! Such a program slides rightly, but plays each direction only after those before it. So it misses an
//! answer that an earlier direction spoils for good, however short the line, and it plays more moves
//! than it should.

use super::rows::Place;
use crate::diagnose::cases::boards::{from_fn, from_lines, unlike_neighbours};
use crate::puzzle::{Board, Direction, JUDGE_MAX_TILE};

/// No move takes a tile across this many cells that are nearly all filled.
const CORNERED_SIZE: usize = 14;

/// Two 4s in a row at `place`. A move across puts a 2 between them if `is_spoilable`, and else beside them.
pub(super) fn gapped(place: Place, is_spoilable: bool) -> Board {
    let other = if is_spoilable {
        [0, 2, 0, 0]
    } else {
        [0, 0, 0, 2]
    };
    place.board([4, 0, 4, 0], [[0; 4], other, [0; 4]], 4)
}

/// A lone line that makes 8 by moving toward `wall`. The opposite move leaves `4 2 4`.
pub(super) fn sided(wall: Direction) -> Board {
    from_lines(wall, &[[0; 4], [4, 2, 2, 2], [0; 4], [0; 4]])
}

/// The lone line `2 2 4 8 ...`, which each move on its axis shortens, one move longer than `depth`.
pub(super) fn chain(wall: Direction, depth: u8) -> Board {
    let size = usize::from(depth).min(JUDGE_MAX_TILE.ilog2() as usize - 1) + 2;
    let step_at =
        |cell| (0..size).find(|&step| wall.cell(size, 1, step) == (cell / size, cell % size));
    from_fn(size, |cell| {
        step_at(cell).map_or(0, |step| 1 << step.max(1))
    })
}

/// One large tile, free to move about a corner, with small ones that keep it from the far edges.
pub(super) fn cornered(is_last: bool) -> Board {
    let size = CORNERED_SIZE;
    from_fn(size, |cell| {
        let cell = if is_last {
            size * size - 1 - cell
        } else {
            cell
        };
        match (cell / size, cell % size) {
            (0, 0) => JUDGE_MAX_TILE,
            (..4, ..4) => 0,
            (row, column) => unlike_neighbours(row, column),
        }
    })
}
