//! The output formats, for every front end.
//!
//! Each turns rows or boards into bytes, a chunk at a time, so that the workers of a stream can
//! format in parallel. Where the bytes go is the front end's business.

mod digits;
mod encoder;
mod json;
#[cfg(feature = "cli")]
pub mod npy;
pub mod records;
pub mod rows;
#[cfg(feature = "cli")]
pub mod summary;
#[cfg(feature = "cli")]
pub mod text;
pub mod verdicts;

pub use encoder::{Datum, Encoder, Style, Syntax};
pub use rows::Columns;

use crate::puzzle::Direction;
use crate::solver::Solved;

/// The result of each first move, in the order U, D, L, R.
fn each_move(solved: &Solved) -> [Option<&Solved>; 4] {
    Direction::ALL.map(|first| solved.starting_with(first))
}
