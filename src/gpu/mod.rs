//! The GPU back end, and the only module that knows wgpu. The kernels are in `shaders/`.
//!
//! All but [`native`] is an async core that starts no thread, never blocks and reads no clock of
//! its own, so that a browser can run it too. Boards go through it in this order:
//!
//! ```text
//! pack  ->  runner  ->  tree or sequences  ->  submitter  ->  device
//! ```

mod adapter;
mod buffers;
mod device;
mod kernel;
mod layout;
pub(crate) mod native;
mod pace;
mod pack;
mod pipeline;
mod runner;
mod self_test;
mod sequences;
mod shader;
mod stopwatch;
mod submitter;
#[cfg(feature = "internals")]
pub(crate) mod test_hooks;
mod tree;
mod unroll;

pub use adapter::{Adapter, AdapterKind};
pub use kernel::{Kernel, MAX_GPU_DEPTH};
pub use native::{GPU_THREAD_NAME, GpuPhases};
