//! The command line, end to end.

mod bench;
mod check;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod datasets;
mod faults;
mod making;
mod pinned;
mod solve;
