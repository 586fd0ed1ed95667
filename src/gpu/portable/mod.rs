//! The async core. It starts no thread, never blocks and reads no clock of its own, so that a
//! browser can run it too. Boards go through it in this order:
//!
//! ```text
//! parts  ->  runner  ->  tree or sequences  ->  submitter  ->  device
//! ```

pub mod buffers;
pub mod cache;
pub mod device;
pub mod discovery;
mod pace;
pub mod parts;
pub mod pipeline;
pub mod runner;
pub mod self_test;
mod sequences;
pub mod shader;
pub mod shape;
mod stopwatch;
pub mod structs;
pub mod submitter;
mod tree;
pub mod unroll;
