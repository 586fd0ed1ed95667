//! Finding the board that breaks a solution, and the mistake behind it.

mod cases;
pub mod child;
mod departure;
pub mod investigate;
mod mistake;
pub mod probes;
mod simulate;
mod slide;
pub mod suite;
mod witness;

pub use cases::{Case, Forge};
pub use departure::{departure, verdict};
pub use mistake::Mistake;
