//! Finding the board that breaks a solution, and the mistake behind it.
//!
//! [`Stress`] tries a solution on boards within the judge's limits. If one fails, its [`Finding`] has
//! a small board that does, and the known mistakes that fit.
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

// Each of these imports only from those above it:
//
//   case     a board with its solution, and a program's reply to it
//   models   the known mistakes, and what a program that makes one would print
//   cases    boards on which a wrong step changes the answer
//   clues    what a program's replies show when no known mistake fits
//   blame    the known mistakes that give one wrong answer
//   suite    a small test set
//   stress   running a program until it fails, and looking into the failure
//   english  the words for mistakes, departures and clues

mod blame;
mod case;
mod cases;
mod clues;
mod english;
mod models;
mod stress;
mod suite;

pub(crate) use blame::Blame;
pub use case::{Case, Reply};
#[cfg(any(feature = "cli", all(feature = "web", target_family = "wasm")))]
pub(crate) use english::joined;
pub(crate) use models::Area;
pub use models::Mistake;
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) use models::{Departure, Directions, Fault, MoveProblem, Step, WrongSlide};
pub use stress::{Finding, Stress, StressOutcome};
pub(crate) use suite::Suite;
