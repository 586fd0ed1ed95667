//! Finding the board that breaks a solution, and the mistake behind it.

mod cases;
pub mod child;
mod departure;
#[cfg(unix)]
mod family;
pub mod investigate;
mod mistake;
pub mod probes;
pub mod report;
mod simulate;
mod slide;
pub mod suite;
mod witness;

/// Elsewhere only the program itself is ended.
#[cfg(not(unix))]
mod family {
    pub fn prepare(_: &mut std::process::Command) {}

    pub fn end(_: u32) {}
}

pub use cases::{Case, Forge};
pub use departure::verdict;
pub use mistake::Mistake;
