//! The command line, end to end.

mod bench;
mod check;
#[path = "../common/mod.rs"]
mod common;
mod datasets;
mod faults;
mod making;
mod pinned;
#[cfg(unix)]
mod posix;
mod records;
mod sets;
mod shards;
mod solve;
#[cfg(windows)]
mod windows;
