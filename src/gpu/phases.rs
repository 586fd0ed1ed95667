//! The times of a run's phases.

use std::time::Duration;

/// Where a GPU's time goes when nothing overlaps. In a real call, each batch's phases run beside
/// those of its neighbours, and the host's work is spread over its threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GpuPhases {
    /// Finding the adapter and opening the device. The first in a process also loads the drivers.
    pub start_up: Duration,
    /// Compiling the shaders, up to the end of their self-test.
    pub compile: Duration,
    /// The CPU's time before the upload and after the readback: sorting boards by size, copying
    /// them to where the device can read them, and writing the answers.
    pub host: Duration,
    /// Copying the boards to the device.
    pub upload: Duration,
    /// The dispatches, which also pack the boards.
    pub kernel: Duration,
    /// Whether `kernel` is by the device's timestamp queries, and not by the host's clock.
    pub timestamps: bool,
    /// Copying the results back.
    pub readback: Duration,
    /// The nodes that [`Kernel::Tree`](crate::Kernel::Tree) visited, a slide each.
    pub nodes: u64,
    /// The steps that its lanes took, busy or idle, in groups of 32 that had a busy lane. Over
    /// this, `nodes` is the share of lanes that were busy.
    pub lane_steps: u64,
}
