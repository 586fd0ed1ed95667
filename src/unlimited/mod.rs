//! The largest tile with no limit on moves: see [`Solver::solve_unlimited`](crate::Solver::solve_unlimited).
//!
//! No tile can pass the top bit of a board's sum. So a search that remembers its boards ends with a
//! proof: it makes that tile, or it runs out of boards.

mod batch;
mod explorer;
mod outcome;
mod position;

pub(crate) use batch::{answers, solve};
pub use outcome::{LINE_BUDGET, MEMORY_CAP, Solution, Unsettled};
