//! What callers can learn of an adapter: what it is, and where its time goes.

use std::time::Duration;

use crate::names::named_enum;

/// What kind of device stands behind an adapter, the most desirable first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub(crate) enum AdapterKind {
    /// A card with its own memory.
    Discrete,
    /// A GPU that shares the CPU's memory.
    Integrated,
    /// A virtual GPU, or one whose driver does not say.
    Other,
    /// A driver that runs shaders on the CPU. Its speed says nothing about any GPU.
    Software,
}

impl AdapterKind {
    const ALL: &[Self] = &[
        Self::Discrete,
        Self::Integrated,
        Self::Other,
        Self::Software,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Discrete => "discrete",
            Self::Integrated => "integrated",
            Self::Other => "other",
            Self::Software => "software",
        }
    }
}

named_enum!(AdapterKind);

/// A device that can run the shaders.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adapter {
    /// Its place in [`Adapter::all`], from 1. A card that has two APIs is two adapters of one name,
    /// which only this tells apart for [`SolverBuilder::adapter`](crate::SolverBuilder::adapter).
    pub number: usize,
    /// The name that the driver gives it.
    pub name: String,
    /// Whether it is hardware, and of which kind.
    pub(crate) kind: AdapterKind,
    /// The graphics API, such as `vulkan`.
    pub api: String,
    /// The driver's name and version, or nothing if the API does not tell them, as with Metal.
    pub driver: String,
}

impl Adapter {
    /// Every adapter on this machine: none, without the `gpu` feature.
    #[cfg(not(feature = "gpu"))]
    pub fn all() -> Vec<Self> {
        Vec::new()
    }

    /// Whether the shaders would run on the CPU.
    pub fn is_software(&self) -> bool {
        self.kind == AdapterKind::Software
    }
}

/// Where a GPU's time goes when nothing overlaps. In a real call, each batch's phases run beside
/// those of its neighbours, and the host's work is spread over its threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub(crate) struct GpuPhases {
    /// Finding the adapter and opening the device. The first in a process also loads the drivers.
    pub start_up: Duration,
    /// Compiling the shaders, up to the end of their self-test.
    pub compile: Duration,
    /// The CPU's time before the upload and after the readback: sorting boards by size, and
    /// writing the answers.
    pub host: Duration,
    /// Writing the boards to a mapped buffer, and copying them from there. Either may cross the bus.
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
