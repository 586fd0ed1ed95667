//! Tests the slide apart from the search, on one kind of row at a time.
//!
//! Each test is a pair of boards that differ in one row, and that a move left makes equal. That move
//! leads to their answer, so a program that slides rightly answers both alike, whichever lines it
//! tries. If it fails the first and solves the second, it has slid the first one's row wrongly.

use std::collections::BTreeSet;

use Kind::*;

use crate::diagnose::case::lines_from;
use crate::diagnose::cases::boards::{from_lines, spread};
use crate::puzzle::{Board, Direction};

/// The moves that most answers take. With more to spare, a program may make up for a wrong slide.
pub(super) const MOVES: u8 = 5;

/// Why no other first move tells the two boards apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Every first move leaves them with the same puzzle, which takes one more.
    Short,
    /// No other makes the answer in time. A search that plays too many moves may still get there.
    Tight,
    /// No other ever makes the answer. That takes three equal tiles in another row, since only their
    /// merge tells left from right for good, so the fault may be in that row too.
    Irreversible,
}

type Row = [u64; 4];

/// The top row of each board of a pair, and their other rows. An earlier row is a better one to name.
///
/// A search chose the other rows: the fewest tiles with which most wrong slides lose the answer.
#[rustfmt::skip]
const PAIRS: [(Kind, Row, Row, [Row; 3]); 29] = [
    (Short,        [0, 0, 0, 2],  [0, 2, 0, 0],  [[0, 0, 0, 0], [0, 0, 0, 0], [2, 0, 0, 0]]),
    (Tight,        [0, 2, 0, 0],  [2, 0, 0, 0],  [[0, 0, 0, 0], [0, 2, 0, 4], [0, 8, 16, 0]]),
    (Tight,        [0, 0, 0, 2],  [2, 0, 0, 0],  [[0, 0, 0, 0], [0, 2, 0, 4], [8, 0, 16, 0]]),
    (Tight,        [2, 0, 4, 0],  [2, 4, 0, 0],  [[0, 0, 0, 0], [0, 0, 0, 2], [0, 0, 8, 16]]),
    (Tight,        [0, 2, 0, 4],  [2, 4, 0, 0],  [[0, 0, 0, 0], [0, 0, 0, 2], [0, 16, 8, 0]]),
    (Tight,        [0, 2, 4, 8],  [2, 4, 8, 0],  [[0, 0, 0, 0], [0, 0, 2, 8], [0, 0, 8, 0]]),
    (Tight,        [2, 2, 0, 0],  [4, 0, 0, 0],  [[0, 0, 4, 8], [0, 0, 0, 0], [0, 16, 32, 0]]),
    (Tight,        [0, 2, 2, 0],  [4, 0, 0, 0],  [[0, 0, 0, 0], [2, 0, 0, 4], [4, 2, 0, 0]]),
    (Tight,        [0, 0, 2, 2],  [4, 0, 0, 0],  [[2, 4, 0, 0], [0, 0, 0, 0], [0, 4, 2, 0]]),
    (Tight,        [2, 0, 0, 2],  [4, 0, 0, 0],  [[0, 0, 0, 4], [0, 0, 0, 16], [32, 0, 0, 8]]),
    (Tight,        [2, 2, 8, 0],  [4, 8, 0, 0],  [[0, 0, 0, 0], [0, 0, 0, 4], [0, 0, 32, 16]]),
    (Tight,        [8, 2, 2, 0],  [8, 4, 0, 0],  [[0, 0, 0, 0], [4, 0, 0, 16], [2, 0, 0, 0]]),
    (Tight,        [2, 2, 2, 0],  [4, 2, 0, 0],  [[0, 0, 0, 0], [0, 0, 0, 8], [0, 0, 16, 2]]),
    (Tight,        [2, 2, 4, 0],  [4, 2, 2, 0],  [[0, 0, 0, 4], [0, 0, 0, 16], [0, 32, 4, 0]]),
    (Tight,        [2, 4, 8, 8],  [2, 4, 16, 0], [[64, 0, 32, 0], [0, 2, 16, 0], [0, 0, 0, 0]]),
    (Tight,        [2, 8, 8, 4],  [2, 16, 4, 0], [[0, 0, 0, 0], [32, 0, 0, 64], [0, 2, 0, 32]]),
    (Tight,        [2, 2, 8, 16], [4, 8, 16, 0], [[4, 0, 2, 0], [0, 0, 0, 0], [0, 0, 32, 0]]),
    (Tight,        [2, 2, 8, 8],  [4, 16, 0, 0], [[0, 0, 0, 0], [0, 0, 0, 4], [0, 8, 0, 32]]),
    (Short,        [2, 2, 2, 2],  [4, 2, 2, 0],  [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]),
    (Irreversible, [0, 2, 0, 0],  [2, 0, 0, 0],  [[4, 0, 0, 0], [2, 2, 2, 8], [16, 0, 0, 0]]),
    (Irreversible, [0, 2, 0, 4],  [2, 4, 0, 0],  [[0, 0, 0, 0], [4, 4, 0, 4], [32, 0, 0, 16]]),
    (Irreversible, [0, 2, 4, 8],  [2, 4, 8, 0],  [[32, 32, 32, 8], [0, 0, 0, 4], [0, 2, 2, 16]]),
    (Irreversible, [2, 2, 0, 0],  [4, 0, 0, 0],  [[8, 8, 8, 64], [0, 0, 0, 16], [0, 0, 32, 0]]),
    (Irreversible, [2, 0, 0, 2],  [4, 0, 0, 0],  [[0, 32, 0, 0], [0, 2, 0, 0], [8, 32, 32, 32]]),
    (Irreversible, [2, 2, 8, 0],  [4, 8, 0, 0],  [[0, 2, 64, 0], [16, 16, 16, 0], [128, 16, 0, 0]]),
    (Irreversible, [2, 2, 2, 0],  [4, 2, 0, 0],  [[16, 16, 16, 0], [128, 16, 0, 0], [0, 8, 64, 4]]),
    (Irreversible, [2, 2, 4, 0],  [4, 2, 2, 0],  [[0, 0, 2, 4], [0, 0, 0, 0], [8, 8, 8, 32]]),
    (Irreversible, [2, 4, 8, 8],  [2, 4, 16, 0], [[32, 32, 32, 8], [4, 32, 0, 0], [0, 128, 0, 0]]),
    (Irreversible, [2, 8, 8, 4],  [2, 16, 4, 0], [[0, 32, 0, 0], [0, 0, 2, 0], [8, 4, 4, 4]]),
];

/// One of [`PAIRS`], at one place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pair {
    index: usize,
    pub(super) place: Place,
}

impl Pair {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..PAIRS.len()).flat_map(|index| Place::all().map(move |place| Self { index, place }))
    }

    pub(super) fn kind(self) -> Kind {
        PAIRS[self.index].0
    }

    /// How many different rows these test.
    pub(super) fn count_rows(pairs: impl Iterator<Item = Self>) -> usize {
        BTreeSet::from_iter(pairs.map(|pair| PAIRS[pair.index].1)).len()
    }

    /// The board with the row that is tested, and its twin.
    pub(super) fn boards(self, size: usize) -> [Board; 2] {
        let (_, row, twin, others) = PAIRS[self.index];
        [row, twin].map(|row| self.place.board(row, others, size))
    }
}

/// Where a row that is tested lies: along an edge, with its first cell at the `wall`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    pub wall: Direction,
    is_last_line: bool,
}

impl Place {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        use Direction::*;
        let each = |is_last_line| [Left, Right, Up, Down].map(|wall| Self { wall, is_last_line });
        [false, true].into_iter().flat_map(each)
    }

    /// Each direction once, and each edge once.
    pub(super) fn some() -> impl Iterator<Item = Self> {
        use Direction::*;
        Self::all().filter(|place| place.is_last_line == matches!(place.wall, Right | Down))
    }

    /// A board of `size` with `row` here, and the `others` beside it.
    pub(super) fn board(self, row: Row, others: [Row; 3], size: usize) -> Board {
        let mut lines = [row, others[0], others[1], others[2]];
        if self.is_last_line {
            lines.reverse();
        }
        spread(&from_lines(self.wall, &lines), size)
    }

    /// The row as it is printed: from the left, or from the top.
    fn read(self, board: &Board) -> Vec<u64> {
        let start = match self.wall.is_horizontal() {
            true => Direction::Left,
            false => Direction::Up,
        };
        lines_from(start, board).swap_remove(self.line(board))
    }

    fn line(self, board: &Board) -> usize {
        usize::from(self.is_last_line) * (board.size() - 1)
    }
}

/// A row or column that a program slides wrongly.
#[derive(Clone, Debug)]
pub(crate) struct WrongRow {
    pub direction: Direction,
    /// Which row or column of the board it was, from 1.
    pub number: usize,
    pub before: Vec<u64>,
    pub after: Vec<u64>,
}

impl WrongRow {
    pub(super) fn new(place: Place, board: &Board) -> Self {
        Self {
            direction: place.wall,
            number: place.line(board) + 1,
            before: place.read(board),
            after: place.read(&board.slide(place.wall)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Depth;
    use crate::solver::{Request, Solver};

    #[test]
    fn each_pair_is_what_its_kind_says() {
        let solver = Solver::new();
        let answer = |board: &Board, depth: Depth| {
            let results = solver.run(&[board].into_iter().collect(), &Request::new(depth));
            results.unwrap().answers().next().unwrap()
        };
        for (pair, size) in Pair::all().zip([4, 4, 7].into_iter().cycle()) {
            let (boards, wall) = (pair.boards(size), pair.place.wall);
            assert!(boards[0] != boards[1] && boards[0].slide(wall) == boards[1].slide(wall));
            let moves = if pair.kind() == Short { 2 } else { MOVES };
            let best = answer(&boards[0].slide(wall), (moves - 1).into());
            for board in &boards {
                assert!(answer(board, (moves - 1).into()) < best, "{board:?}");
                for other in Direction::ALL.into_iter().filter(|&other| other != wall) {
                    let after = board.slide(other);
                    let holds = match pair.kind() {
                        Short => {
                            let both = boards
                                .each_ref()
                                .map(|it| answer(&it.slide(other), 1.into()));
                            both[0] == both[1]
                        }
                        Tight => answer(&after, (MOVES - 1).into()) < best,
                        Irreversible => answer(&after, Depth::Unlimited) < best,
                    };
                    assert!(holds, "{other} on {board:?}");
                }
            }
        }
    }
}
