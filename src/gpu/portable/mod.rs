//! The async core. It starts no thread, never blocks and reads no clock of its own, so that a
//! browser can run it too. Boards go through it in this order:
//!
//! ```text
//! pack  ->  runner  ->  tree or sequences  ->  submitter  ->  device
//! ```

pub mod buffers;
pub mod device;
pub mod discovery;
pub mod layout;
pub mod pace;
pub mod pack;
pub mod pipeline;
pub mod runner;
pub mod self_test;
mod sequences;
pub mod shader;
mod stopwatch;
pub mod submitter;
pub mod tree;
pub mod unroll;
