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
//! | To | Use |
//! |---|---|
//! | Choose each call's depth, up to any number of moves | [`Solver::run`], [`Request`], [`Depth`] |
//! | Solve a file, record by record | [`Solver::run_records`], [`input`] |
//! | Value each first move | [`Request::each_move`] |
//! | Judge claimed lines and answers | [`Results::judge`] with a [`Claim`] for each board, or [`Solved::judge`] |
//! | Count a set's answers, or filter it | [`Summary`], [`generate::Filter`] |
//! | Choose the back end or the threads | [`Solver::builder`] |
//! | Make many boards from an array | [`Batch::from_tiles`], [`Batch::from_exponents`] |
//! | Stop a long call | [`CancelToken`] |
//! | Make random boards and puzzles | [`generate`] |
//! | Find the board that breaks a solution | [`diagnose`] |
//! | Compare the back ends | [`mod@bench`] |
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `gpu` | Yes | The GPU back end. Without it, [`Backend::Gpu`] gives [`SolveError::NoAdapter`]. |
//! | `cli` | Yes | The `tilemax` command, `npy`, `report` and `serde` |
//! | `npy` | Through `cli` | Reading NumPy's `.npy` files |
//! | `report` | Through `cli` | A benchmark's report as a table and as a chart |
//! | `serde` | Through `cli` | `Serialize` and `Deserialize` for boards, results, named enums and reports |
//! | `python`, `web` | No | The Python package's extension and the page's WebAssembly, but no Rust API |

#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "much is private to the front ends"
    )
)]

pub mod bench;
// In the library, since both the binary and the Python extension run it.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod control;
mod cpu;
pub mod diagnose;
mod error;
mod escape;
pub mod generate;
mod gpu;
pub mod input;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod names;
#[cfg(any(feature = "cli", all(feature = "web", target_family = "wasm")))]
mod output;
mod parallel;
mod puzzle;
#[cfg(feature = "python")]
mod python;
mod reference;
mod simd;
mod solver;
mod unlimited;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod web;

pub use control::{CancelToken, Progress};
pub use error::SolveError;
pub use gpu::{Adapter, GPU_THREAD_NAME, Kernel};
pub use names::ParseError;
pub use puzzle::{
    Batch, Board, BoardError, Claim, DEFAULT_DEPTH, Depth, Direction, Line, MAX_DEPTH, MAX_SIZE,
    MAX_TILE,
};
pub use simd::VectorLevel;
pub use solver::{
    Backend, Judgement, Request, Results, Solved, Solver, SolverBuilder, Summary, Verdict,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
