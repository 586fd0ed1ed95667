//! Random boards, and the filters that pick puzzles from any boards. A seed gives the same boards
//! on every platform and thread count, and in every release.
//!
//! ```
//! use tilemax::Solver;
//! use tilemax::generate::{Family, Generator};
//!
//! let puzzles = Generator::new(Family::Dense).sizes(4..=5).seed(7).needs_moves(5).boards(10)?;
//! assert!(Solver::new().solve(&puzzles)?.iter().all(|best| best.moves().len() == 5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod distinct;
mod error;
mod family;
mod filter;
mod generator;
mod quota;
mod random;

pub use distinct::Distinct;
pub use error::GenerateError;
pub use family::Family;
pub use filter::Filter;
pub(crate) use filter::{Puzzle, Unfit};
pub use generator::Generator;
pub(crate) use random::SeededRandom;
