//! The boards that a GPU must solve before it is given any other.

use crate::puzzle::{Batch, Goal, Query, Solution};
use crate::reference;

/// The boards, the question, and the reference solver's replies.
pub(super) fn cases() -> (Batch, Query, Vec<Solution>) {
    let query = Query {
        depth: 4,
        goal: Goal::BestLine,
    };
    let mut batch = Batch::new();
    for seed in 1..=8u32 {
        // Any fixed jumble of small tiles and gaps will do.
        let ranks: Vec<_> = (1..=16u32)
            .map(|cell| {
                ((cell * cell + seed)
                    .wrapping_mul(0x9e37_79b9)
                    .wrapping_mul(seed)
                    >> 30) as u8
            })
            .collect();
        batch.push_ranks(4, &ranks);
    }
    let expected = batch
        .iter()
        .map(|board| reference::solve(&board, query.depth))
        .collect();
    (batch, query, expected)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_best_lines_use_every_direction() {
        let letters: String = super::cases()
            .2
            .iter()
            .map(|solution| solution.moves().to_string())
            .collect();
        assert!(
            "UDLR".chars().all(|letter| letters.contains(letter)),
            "{letters}"
        );
    }
}
