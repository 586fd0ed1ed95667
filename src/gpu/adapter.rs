//! Finding and describing adapters.

use std::fmt;

use crate::error::SolveError;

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

impl fmt::Display for AdapterKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Discrete => "discrete",
            Self::Integrated => "integrated",
            Self::Other => "other",
            Self::Software => "software",
        })
    }
}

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
    /// Whether the shaders would run on the CPU.
    pub fn is_software(&self) -> bool {
        self.kind == AdapterKind::Software
    }
}

/// The best adapter whose name contains `wanted`, in any case, or the best of all.
pub(super) async fn choose(
    instance: &wgpu::Instance,
    wanted: Option<&str>,
) -> Result<(Adapter, wgpu::Adapter), SolveError> {
    let mut adapters = enumerate(instance).await;
    let part = wanted.unwrap_or_default();
    match adapters
        .iter()
        .position(|(adapter, _)| adapter.name.to_lowercase().contains(&part.to_lowercase()))
    {
        Some(index) => Ok(adapters.swap_remove(index)),
        None if adapters.is_empty() => Err(SolveError::NoAdapter),
        None => Err(SolveError::UnknownAdapter {
            wanted: part.to_owned(),
            found: adapters
                .into_iter()
                .map(|(adapter, _)| adapter.name)
                .collect(),
        }),
    }
}

/// Every adapter, the best first.
pub(super) async fn enumerate(instance: &wgpu::Instance) -> Vec<(Adapter, wgpu::Adapter)> {
    let found = instance.enumerate_adapters(wgpu::Backends::PRIMARY).await;
    let mut adapters: Vec<_> = found
        .into_iter()
        .map(|raw| (describe(raw.get_info()), raw))
        .collect();
    adapters.sort_by_key(|(adapter, _)| adapter.kind);
    adapters
}

fn describe(info: wgpu::AdapterInfo) -> Adapter {
    let kind = match info.device_type {
        wgpu::DeviceType::DiscreteGpu => AdapterKind::Discrete,
        wgpu::DeviceType::IntegratedGpu => AdapterKind::Integrated,
        wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => AdapterKind::Other,
        wgpu::DeviceType::Cpu => AdapterKind::Software,
    };
    let driver = format!("{} {}", info.driver, info.driver_info)
        .trim()
        .to_owned();
    Adapter {
        name: info.name,
        kind,
        api: info.backend.to_string(),
        driver,
    }
}
