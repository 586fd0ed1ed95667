//! Why boards could not be made.

use std::ops::RangeInclusive;

use super::Unfit;
use crate::error::SolveError;
use crate::puzzle::{MAX_DEPTH, MAX_SIZE, MAX_TILE};

/// Of best lines, in one balanced set.
pub(super) const MOST_LENGTHS: usize = 1000;

/// Why a [`Generator`](super::Generator) could not make its boards.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The range of sizes is empty or beyond the limits.
    #[error("sizes are from 1 to {MAX_SIZE}")]
    Sizes,
    /// The range of tiles is empty, or one of its ends is no tile.
    #[error("tiles are powers of two from 1 to {MAX_TILE}")]
    Tiles,
    /// The density is no probability.
    #[error("the density is a number from 0 to 1")]
    Density,
    /// The depth is more than [`MAX_DEPTH`].
    #[error("the depth is at most {MAX_DEPTH}")]
    Depth,
    /// The best line is to be longer than the depth.
    #[error("no board needs {moves} moves when only {depth} are allowed")]
    #[non_exhaustive]
    NeedsTooManyMoves {
        /// The length asked for.
        moves: usize,
        /// The depth.
        depth: u8,
    },
    /// With no limit on moves, nothing keeps the lines short enough to prove them unique.
    #[error("with no limit on moves, only lines of up to {MAX_DEPTH} moves can be proved unique")]
    UniqueNeedsLimit,
    /// A balanced set has no range of lengths, or one of more than a thousand.
    #[error("a balanced set needs a range of up to {MOST_LENGTHS} lengths")]
    Lengths,
    /// The solver failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// Too few of a long run of boards passed the filters.
    #[error(
        "only {found} of {wanted} boards were found: of the last {tried} tried, too few {}passed the \
         filters; loosen them, or change the size or the tiles",
        needing(lengths)
    )]
    #[non_exhaustive]
    TooRare {
        /// The boards that were made.
        found: u64,
        /// The number asked for.
        wanted: u64,
        /// The length of that run.
        tried: u64,
        /// The lengths of line that were lacking, if any were asked for.
        lengths: Vec<RangeInclusive<usize>>,
    },
}

fn needing(lengths: &[RangeInclusive<usize>]) -> String {
    let words = lengths
        .chunk_by(|one, next| one.end() + 1 == *next.start())
        .map(|run| match (run[0].start(), run[run.len() - 1].end()) {
            (low, high) if low == high => low.to_string(),
            (low, high) => format!("{low} to {high}"),
        });
    let joined = words.reduce(|all, next| all + " or " + &next);
    joined
        .map(|lengths| format!("needed {lengths} moves and "))
        .unwrap_or_default()
}

impl From<Unfit> for GenerateError {
    fn from(unfit: Unfit) -> Self {
        match unfit {
            Unfit::NeedsTooManyMoves { moves, depth } => Self::NeedsTooManyMoves { moves, depth },
            Unfit::UniqueNeedsLimit => Self::UniqueNeedsLimit,
        }
    }
}
