//! Solves Baekjoon 12100, "2048 (Easy)", in bulk: the largest tile that five moves can make on a
//! board where no tile ever appears.
//!
//! ```
//! use tilemax::{Batch, Board, Solver};
//!
//! let boards = [Board::from_rows([[2, 2, 2], [4, 4, 4], [8, 8, 8]])?, Board::from_rows([[64]])?];
//! let solutions = Solver::new().solve(&Batch::from_iter(boards))?;
//! assert_eq!(solutions[0].answer(), 16);
//! assert_eq!(solutions[0].moves().to_string(), "L");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Solver::builder`] sets the depth and the back end, and [`input`] reads files.

mod cpu;
mod crew;
mod error;
mod gpu;
pub mod input;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod progress;
mod puzzle;
mod reference;
mod solver;
mod threads;
mod vector;

pub use error::SolveError;
pub use gpu::{Adapter, AdapterKind, GPU_THREAD_NAME, GpuPhases, Kernel, MAX_GPU_DEPTH};
pub use progress::Progress;
pub use puzzle::{
    Batch, Board, BoardError, DEFAULT_DEPTH, Direction, JUDGE_MAX_SIZE, JUDGE_MAX_TILE, MAX_DEPTH,
    MAX_SIZE, MAX_TILE, Moves, Solution,
};
pub use solver::{Backend, Solver, SolverBuilder};
pub use vector::VectorLevel;
