//! What is known of an adapter.

use crate::names::named_enum;

/// What kind of device stands behind an adapter, the most desirable first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AdapterKind {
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
    /// The name that the driver gives it.
    pub name: String,
    /// Whether it is hardware, and of which kind.
    pub kind: AdapterKind,
    /// The graphics API, such as `vulkan`.
    pub api: String,
    /// The driver's name and version.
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
