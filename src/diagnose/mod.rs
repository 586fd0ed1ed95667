//! Finding the board that breaks a solution, and the mistake behind it.
//!
//! [`Stress`] tries a solution, [`Suite`] chooses test cases, and [`Case::blame`] names the known
//! mistakes that give a wrong answer. The boards that they choose are within the judge's limits.
//!
//! ```
//! use tilemax::diagnose::{Reply, Stress};
//! use tilemax::{Board, SolveError, Solver};
//!
//! let hasty = Solver::builder().depth(4).build()?;
//! let solution = |board: &Board| {
//!     Ok::<_, SolveError>(Reply::Number(hasty.solve_board(board)?.answer() as i64))
//! };
//! let outcome = Stress::new(5)?.run(solution)?;
//! assert_eq!(outcome.finding().unwrap().mistakes()[0].name(), "too-few-moves");
//! # Ok::<(), SolveError>(())
//! ```

mod area;
mod case;
mod case_maker;
mod clues;
mod confirm;
mod departure;
mod finding;
mod mistake;
mod model;
mod parts;
mod probes;
mod questions;
mod reply;
mod shrink;
mod simulate;
mod slide;
mod small_cases;
mod stress;
mod subject;
mod suite;
mod suite_files;
mod traits;

pub use area::Area;
pub use case::Case;
pub use finding::Finding;
pub use mistake::{Blame, Mistake};
pub use reply::Reply;
pub use stress::{Stress, StressOutcome};
pub use suite::{Suite, SuiteCase};
