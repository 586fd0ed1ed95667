//! Boards so deep that one of them is worth all cores.
//!
//! The first moves are played once, with repeated boards dropped. The positions that they lead
//! to are then independent tasks for the vector search.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Cpu;
use super::openings::Openings;
use super::search::Search;
use crate::puzzle::{Board, Direction, Moves, Query, Solution, tile};
use crate::vector::vectorized;

/// The moves of a line that are left to the vector search.
const ENDGAME: u8 = 9;
/// Positions in a task: the most that fit the narrowest vector.
const TASK: usize = 16;

/// Whether one board takes several milliseconds. Whole boards side by side in lanes are less work
/// in all, but neither spread one over the cores nor show its progress.
pub(super) fn is_deep(size: usize, depth: u8) -> bool {
    depth > ENDGAME + 1 && size + 2 * usize::from(depth) >= 44
}

impl Cpu {
    pub(super) fn solve_deep(&self, size: usize, ranks: &[u8], query: Query) -> Solution {
        let is_short = |&(moves, _): &(u8, u8)| moves <= ENDGAME + 1;
        let depth = query
            .passes()
            .take_while(is_short)
            .last()
            .map_or(0, |pass| pass.0);
        let mut best = self.search(size, ranks, Query { depth, ..query })[0];
        let ceiling = tile::ceiling(ranks);
        let mut openings = Openings::new(Board::from_ranks(size, ranks));
        for (moves, tries) in query.passes().skip_while(is_short) {
            for _ in 0..tries {
                if best.rank == ceiling {
                    return best;
                }
                while openings.length + ENDGAME < moves && openings.can_grow() {
                    let slides = |(_, board): &(_, Arc<Board>)| {
                        Direction::ALL.map(|direction| board.slide(direction))
                    };
                    openings.grow(self.threads.map(&openings.positions, slides));
                }
                let rank = best.rank + 1;
                match self.first_line(
                    &openings,
                    rank,
                    Query {
                        depth: moves,
                        ..query
                    },
                ) {
                    Some(moves) => best = Solution { rank, moves },
                    None => break,
                }
            }
        }
        best
    }

    fn first_line(&self, openings: &Openings, target: u8, query: Query) -> Option<Moves> {
        let endgame = Query {
            depth: query.depth - openings.length,
            ..query
        };
        let tasks: Vec<_> = openings.positions.chunks(TASK).collect();
        let done = AtomicUsize::new(0);
        self.threads.find_first(&tasks, |positions| {
            let size = positions[0].1.size();
            let boards: Vec<_> = positions
                .iter()
                .flat_map(|(_, board)| board.ranks())
                .copied()
                .collect();
            let found = vectorized!(self.level, simd => {
                Search::new(simd, size, endgame).first_to_reach(&boards, target)
            });
            let share = (done.fetch_add(1, Relaxed) + 1) as f32 / tasks.len() as f32;
            self.meter.set_current(query.depth, share);
            found.map(|(index, rest)| positions[index].0.followed_by(rest))
        })
    }
}
