//! Running someone's program for `stress`, and telling what was found.

#[cfg(unix)]
mod process_group;
mod program;
mod report;

/// Elsewhere only the program itself is ended.
#[cfg(not(unix))]
mod process_group {
    pub fn prepare(_: &mut std::process::Command) {}

    pub fn end(_: u32) {}
}

pub use program::Program;
pub use report::{FailureReport, verdict};
