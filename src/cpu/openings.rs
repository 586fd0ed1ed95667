//! The distinct positions that the first few moves of a deep board lead to.

use std::collections::HashSet;
use std::sync::Arc;

use crate::puzzle::{Board, Direction, Moves};

/// The cap on the cells in the table of seen boards. At the cap, openings stop getting longer
/// and the vector search covers more of each line.
const MOST_CELLS_SEEN: usize = 8 << 20;

/// A breadth-first search that keeps only the first line to each board. A later line to the same
/// board is no shorter and no earlier in order, so no best line begins with it.
pub(super) struct Openings {
    seen: HashSet<Arc<Board>>,
    most_seen: usize,
    /// The boards first reached by a line of `length` moves, in the order of those lines.
    pub positions: Vec<(Moves, Arc<Board>)>,
    pub length: u8,
}

impl Openings {
    pub fn new(board: Board) -> Self {
        let most_seen = MOST_CELLS_SEEN / board.ranks().len();
        let board = Arc::new(board);
        let positions = vec![(Moves::default(), Arc::clone(&board))];
        Self {
            seen: HashSet::from([board]),
            most_seen,
            positions,
            length: 0,
        }
    }

    pub fn can_grow(&self) -> bool {
        self.seen.len() + Direction::ALL.len() * self.positions.len() <= self.most_seen
    }

    /// Adds a move, given what each direction makes of each position.
    pub fn grow(&mut self, children: Vec<[Board; 4]>) {
        let parents = std::mem::take(&mut self.positions);
        for ((line, _), children) in parents.into_iter().zip(children) {
            for (direction, child) in Direction::ALL.into_iter().zip(children.map(Arc::new)) {
                if self.seen.insert(Arc::clone(&child)) {
                    self.positions.push((line.then(direction), child));
                }
            }
        }
        self.length += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grow(openings: &mut Openings) {
        let slides = |(_, board): &(Moves, Arc<Board>)| Direction::ALL.map(|d| board.slide(d));
        openings.grow(openings.positions.iter().map(slides).collect());
    }

    #[test]
    fn each_board_keeps_only_its_first_line() {
        let mut openings = Openings::new(Board::from_rows([[2, 0], [0, 0]]).unwrap());
        let mut lines = Vec::new();
        for _ in 0..3 {
            grow(&mut openings);
            lines.extend(openings.positions.iter().map(|(line, _)| line.to_string()));
        }
        assert_eq!(lines, ["D", "R", "DR"]);
    }

    #[test]
    fn the_table_stops_short_of_its_cap() {
        let board = Board::from_ranks(8, (0..64u8).map(|cell| cell % 7 % 4).collect::<Vec<_>>());
        let mut openings = Openings {
            most_seen: 100,
            ..Openings::new(board)
        };
        while openings.can_grow() {
            grow(&mut openings);
        }
        assert!(
            (25..=100).contains(&openings.seen.len()),
            "{}",
            openings.seen.len()
        );
    }
}
