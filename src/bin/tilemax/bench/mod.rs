//! A fair comparison of the back ends.

pub mod chart;
pub mod comparison;
mod contender;
mod load;
mod measure;
pub mod ratio;
pub mod report;
pub mod table;
mod words;
mod workload;

pub use contender::Lineup;
pub use measure::{Effort, measure};
pub use words::busy_warning;
pub use workload::{NAMED, Workload};
