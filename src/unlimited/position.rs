//! A board cut down to a rectangle around its tiles.
//!
//! Empty rows and columns never change which tiles meet. A long line spends most of its moves on a
//! few dozen tiles, so leaving those out saves most of the time and memory.

use std::hint::select_unpredictable;

use crate::puzzle::{Direction, MAX_SIZE};

/// Matches no cell.
const NO_TILE: u8 = u8::MAX;

/// The number of columns, and then the ranks row by row.
#[derive(Clone, Copy)]
pub(super) struct Position<'a>(pub &'a [u8]);

impl Position<'_> {
    /// The size of the smallest board that holds it.
    pub fn size(self) -> usize {
        let columns = usize::from(self.0[0]);
        columns.max((self.0.len() - 1) / columns)
    }

    /// Writes it to the top left of an empty `board` of `size`.
    pub fn copy_to(self, board: &mut [u8], size: usize) {
        for (row, place) in self.0[1..]
            .chunks(self.0[0].into())
            .zip(board.chunks_mut(size))
        {
            place[..row.len()].copy_from_slice(row);
        }
    }
}

/// The lines of a position after a move, each counted from the wall.
pub(super) struct Slid {
    lines: [[u8; MAX_SIZE]; MAX_SIZE],
    count: usize,
    longest: usize,
    direction: Direction,
}

#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub tiles: u16,
    pub largest: u8,
}

impl Slid {
    pub fn new() -> Self {
        Self {
            lines: [[0; MAX_SIZE]; MAX_SIZE],
            count: 0,
            longest: 0,
            direction: Direction::Up,
        }
    }

    /// Makes this `position`, which must have a tile, after a move.
    pub fn play(&mut self, position: Position<'_>, direction: Direction) -> Summary {
        let (columns, cells) = (usize::from(position.0[0]), &position.0[1..]);
        let walk = Walk::new(cells.len() / columns, columns, direction);
        let (mut longest, mut tiles, mut largest) = (0, 0, 0);
        for (line, out) in self.lines[..walk.lines].iter_mut().enumerate() {
            *out = [0; MAX_SIZE];
            // `open` is the last tile placed, while it may still merge. Merges are too hard to
            // predict for a branch.
            let (mut placed, mut open) = (0, NO_TILE);
            for cell in walk.cells(line) {
                let rank = cells[cell];
                let merges = rank == open;
                placed -= usize::from(merges);
                let tile = rank + u8::from(merges);
                out[placed % MAX_SIZE] = tile;
                placed += usize::from(rank != 0);
                open = select_unpredictable(rank == 0, open, rank);
                open = select_unpredictable(merges, NO_TILE, open);
                largest = largest.max(tile);
            }
            longest = longest.max(placed);
            tiles += placed as u16;
        }
        (self.count, self.longest, self.direction) = (walk.lines, longest, direction);
        Summary { tiles, largest }
    }

    /// Adds this to `out` as a [`Position`].
    pub fn write(&self, out: &mut Vec<u8>) {
        let (rows, columns) = match self.direction.is_horizontal() {
            true => (self.count, self.longest),
            false => (self.longest, self.count),
        };
        out.push(columns as u8);
        let start = out.len();
        out.resize(start + rows * columns, 0);
        let (cells, walk) = (&mut out[start..], Walk::new(rows, columns, self.direction));
        for (line, ranks) in self.lines[..self.count].iter().enumerate() {
            for (cell, &rank) in walk.cells(line).zip(ranks) {
                cells[cell] = rank;
            }
        }
    }
}

/// The order in which a move meets the cells of a rectangle.
#[derive(Clone, Copy)]
struct Walk {
    lines: usize,
    length: usize,
    /// The first line's cell at the wall.
    start: usize,
    to_next_line: usize,
    to_next_cell: isize,
}

impl Walk {
    fn new(rows: usize, columns: usize, direction: Direction) -> Self {
        let (lines, length, to_next_line, stride) = match direction.is_horizontal() {
            true => (rows, columns, columns, 1),
            false => (columns, rows, 1, columns),
        };
        let (start, to_next_cell) = match direction {
            Direction::Up | Direction::Left => (0, stride as isize),
            Direction::Down | Direction::Right => ((length - 1) * stride, -(stride as isize)),
        };
        Self {
            lines,
            length,
            start,
            to_next_line,
            to_next_cell,
        }
    }

    fn cells(self, line: usize) -> impl Iterator<Item = usize> {
        let start = self.start + line * self.to_next_line;
        (0..self.length as isize)
            .map(move |step| start.wrapping_add_signed(step * self.to_next_cell))
    }
}
