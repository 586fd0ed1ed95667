//! A fair comparison of the back ends: each takes turns with the CPU on the same boards, and every
//! answer is compared.
//!
//! ```no_run
//! use tilemax::bench::{Benchmark, Workload};
//!
//! let report = Benchmark::new().quick(true).run(Workload::named("dense-8", true))?;
//! for row in &report.results {
//!     println!("{} {:?}: {:?}", row.backend, row.kernel, row.speed_up);
//! }
//! # Ok::<(), tilemax::bench::BenchError>(())
//! ```

mod agreement;
mod benchmark;
mod error;
mod measure;
#[cfg(feature = "report")]
mod present;
mod ratio;
mod report;
pub(crate) mod runner;
pub(crate) mod workload;

pub(crate) use agreement::test_kernel;
pub use benchmark::Benchmark;
pub use error::BenchError;
pub use ratio::Ratio;
pub(crate) use report::AdapterSummary;
pub use report::{Report, Row};
pub use workload::Workload;
