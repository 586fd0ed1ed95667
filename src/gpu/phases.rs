//! The times of a run's phases.

use std::time::Duration;

/// Where a GPU's time goes, from a cold start, when nothing overlaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GpuPhases {
    /// Finding the adapter and opening the device. The first in a process also loads the drivers.
    pub start_up: Duration,
    /// Compiling the shaders, up to the end of their self-test.
    pub compile: Duration,
    /// Packing the boards and copying them to the device.
    pub upload: Duration,
    /// The dispatches.
    pub kernel: Duration,
    /// Whether `kernel` is by the device's timestamp queries, and not by the host's clock.
    pub timestamps: bool,
    /// Copying the results back and checking them.
    pub readback: Duration,
    /// The nodes that [`Kernel::Tree`](crate::Kernel::Tree) visited, a slide each.
    pub nodes: u64,
    /// The steps that its lanes took, busy or idle, in groups of 32 that had a busy lane. Over
    /// this, `nodes` is the share of lanes that were busy.
    pub lane_steps: u64,
}
