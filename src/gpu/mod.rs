//! The GPU back end, and the only module that knows wgpu. The kernels are in `shaders/`.
//!
//! The types here are public, and in every build. The async core is in `portable`. The `gpu`
//! feature runs it on threads, in `native`, and the `web` feature on WebGPU, in `browser`.

mod adapter;
mod settings;

#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) mod browser;
#[cfg(feature = "gpu")]
pub(crate) mod native;
#[cfg(any(feature = "gpu", all(feature = "web", target_family = "wasm")))]
#[cfg_attr(
    not(feature = "gpu"),
    allow(dead_code, reason = "a browser times no phases")
)]
mod portable;

pub use adapter::Adapter;
#[cfg(all(feature = "web", target_family = "wasm"))]
pub(crate) use adapter::AdapterKind;
pub(crate) use adapter::GpuPhases;
#[cfg(all(feature = "gpu", feature = "internals"))]
pub(crate) use native::test_hooks;
pub use settings::Kernel;
pub(crate) use settings::{GpuSettings, MOST_EXPANDED};

/// The name of every thread that calls into a GPU driver while solving. A panic on one is caught
/// and reported as a [`SolveError`](crate::SolveError), so a panic hook may keep quiet about it.
pub const GPU_THREAD_NAME: &str = "tilemax-gpu";
