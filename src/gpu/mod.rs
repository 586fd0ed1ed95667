//! The GPU back end, and the only module that knows wgpu. The kernels are in `shaders/`.

mod adapter;
mod buffers;
mod device;
mod layout;
mod phases;
mod plan;
#[cfg(feature = "internals")]
pub(crate) mod probe;
mod runner;
mod shader;
mod unroll;

pub use adapter::{Adapter, AdapterKind};
pub(crate) use device::Device;
pub use phases::GpuPhases;
pub(crate) use runner::Runner;
pub use shader::{Kernel, MAX_GPU_DEPTH};
