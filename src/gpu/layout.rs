//! The host's side of the structures in `shaders/board.wgsl` and `shaders/reduce.wgsl`.

use bytemuck::{Pod, Zeroable};

use super::shader::{BLOCK, MAX_GPU_DEPTH};
use crate::error::SolveError;
use crate::puzzle::{Boards, Moves, Solution};

const LINE_BITS: u32 = 2 * MAX_GPU_DEPTH as u32;
pub(super) const LINE_MASK: u32 = (1 << LINE_BITS) - 1;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Job {
    pub first_board: u32,
    pub first_line: u32,
    pub invocations: u32,
    pub given: u32,
    pub depth: u32,
    pub ignored_bits: u32,
    pub scored_length: u32,
    pub attempt: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tally {
    best: u32,
    finished: u32,
    pub starting_rank: u32,
}

impl Tally {
    /// The score of the empty line. The host counts as one finished invocation, so that a buffer
    /// of zeros never looks complete.
    fn new(rank: u8) -> Self {
        let starting_rank = u32::from(rank);
        Self {
            best: (starting_rank << 4 | 15) << LINE_BITS | LINE_MASK,
            finished: 1,
            starting_rank,
        }
    }

    /// The result, if all of the board's `invocations` ran to their end.
    pub fn solution(self, invocations: u32) -> Result<Solution, SolveError> {
        if self.finished != invocations + 1 {
            let finished = self.finished.saturating_sub(1);
            return Err(SolveError::device(format!(
                "{finished} of a board's {invocations} invocations finished"
            )));
        }
        let length = 15 - (self.best >> LINE_BITS & 15) as u8;
        let moves = Moves::from_bits(!self.best << (u32::BITS - LINE_BITS), length);
        Ok(Solution {
            rank: (self.best >> (LINE_BITS + 4)) as u8,
            moves,
        })
    }
}

/// Every line of `moves` moves, in order.
pub(super) fn expand_lines(moves: u32) -> Vec<u32> {
    (0..1 << (2 * moves))
        .map(|line| line << (LINE_BITS - 2 * moves))
        .collect()
}

/// Boards as the shaders read them.
#[derive(Default)]
pub(super) struct Packed {
    pub cells: Vec<u8>,
    pub tallies: Vec<Tally>,
}

impl Packed {
    /// Replaces the contents with the boards at `indices`, each padded to `size`.
    pub fn pack(&mut self, boards: Boards<'_>, indices: &[usize], size: usize) {
        self.cells.clear();
        self.cells.resize(indices.len() * size * size, 0);
        self.tallies.clear();
        for (&index, cells) in indices.iter().zip(self.cells.chunks_exact_mut(size * size)) {
            let ranks = boards.ranks(index);
            let words = cells.as_chunks_mut::<BLOCK>().0;
            for (row, ranks) in ranks.chunks_exact(boards.size(index)).enumerate() {
                let mut words = words[row / BLOCK * size + row % BLOCK..]
                    .iter_mut()
                    .step_by(BLOCK);
                let (whole, rest) = ranks.as_chunks();
                whole
                    .iter()
                    .zip(&mut words)
                    .for_each(|(ranks, word)| *word = *ranks);
                if !rest.is_empty()
                    && let Some(word) = words.next()
                {
                    word[..rest.len()].copy_from_slice(rest);
                }
            }
            self.tallies.push(Tally::new(
                ranks.iter().fold(0, |largest, &rank| largest.max(rank)),
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_of_zeros_is_never_an_answer() {
        assert!(Tally::zeroed().solution(0).is_err());
        assert!(Tally::zeroed().solution(1024).is_err());
    }

    #[test]
    fn a_board_with_an_unfinished_invocation_is_refused() {
        let tally = Tally {
            finished: 1024,
            ..Tally::new(3)
        };
        assert_eq!(
            tally.solution(1024),
            Err(SolveError::device(
                "1023 of a board's 1024 invocations finished"
            ))
        );
        assert_eq!(
            tally.solution(1023),
            Ok(Solution {
                rank: 3,
                moves: Moves::default()
            })
        );
    }
}
