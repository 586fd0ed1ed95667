//! Ways of showing a benchmark's report.

pub mod chart;
pub mod comparison;
pub mod table;
mod words;

pub use words::busy_warning;
