//! Boards, moves and solutions: the types that every other module uses.

mod batch;
mod board;
mod claim;
mod depth;
mod direction;
mod flat;
mod line;
mod moves;
mod notation;
#[cfg(feature = "npy")]
mod numbers;
mod query;
#[cfg(feature = "serde")]
mod serde_forms;
mod slide;
mod symmetry;
pub(crate) mod tile;

pub use batch::Batch;
pub(crate) use batch::{Boards, PIECE_CELLS};
pub use board::{Board, BoardError};
pub(crate) use claim::Answer;
pub use claim::Claim;
pub use depth::Depth;
pub use direction::Direction;
pub use line::Line;
pub(crate) use moves::Moves;
pub(crate) use notation::Notation;
#[cfg(feature = "npy")]
pub(crate) use numbers::{NumberKind, NumberType};
pub(crate) use query::{Goal, Query, Solution};

/// The largest board is this many cells wide.
pub const MAX_SIZE: usize = 32;
/// The largest tile that a starting board may hold.
pub const MAX_TILE: u64 = 1 << 30;
/// The most moves that a search may look ahead.
pub const MAX_DEPTH: u8 = 16;
/// The number of moves that Baekjoon 12100 allows.
pub const DEFAULT_DEPTH: u8 = 5;
/// The largest board that the judge allows.
pub(crate) const JUDGE_MAX_SIZE: usize = 20;
/// The largest tile that the judge allows. Its smallest is 2.
pub(crate) const JUDGE_MAX_TILE: u64 = 1024;
