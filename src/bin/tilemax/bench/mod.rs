//! A fair comparison of the back ends.

pub mod chart;
mod contender;
mod measure;
pub mod report;
pub mod table;
mod workload;

pub use contender::Lineup;
pub use measure::{Effort, measure};
pub use workload::{NAMED, Workload};
