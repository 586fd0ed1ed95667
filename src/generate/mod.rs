//! Random boards and puzzles. A seed gives the same ones on every platform and thread count, and
//! in every release.
//!
//! ```
//! use tilemax::Solver;
//! use tilemax::generate::{Family, Generator};
//!
//! let puzzles = Generator::new(Family::Dense).sizes(4..=5).seed(7).needs_moves(5).boards(10)?;
//! assert!(Solver::new().solve(&puzzles)?.iter().all(|best| best.moves().len() == 5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod filter;
mod generator;
mod random;
mod recipe;

pub(crate) use filter::{Filter, Selector};
pub use generator::{GenerateError, Generator};
pub(crate) use random::SeededRandom;
pub use recipe::Family;
pub(crate) use recipe::Recipe;
