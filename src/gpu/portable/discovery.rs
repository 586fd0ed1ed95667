//! Finding adapters.

use crate::error::SolveError;
use crate::gpu::{Adapter, AdapterKind};

/// The best adapter whose name contains `wanted`, in any case, or the best of all.
pub async fn choose(
    instance: &wgpu::Instance,
    wanted: Option<&str>,
) -> Result<(Adapter, wgpu::Adapter), SolveError> {
    let mut adapters = enumerate(instance).await;
    let part = wanted.unwrap_or_default();
    match adapters
        .iter()
        .position(|(adapter, _)| adapter.name.to_lowercase().contains(&part.to_lowercase()))
    {
        Some(index) => {
            let (found, (adapter, raw)) = (adapters.len(), adapters.swap_remove(index));
            let Adapter {
                name, kind, api, ..
            } = &adapter;
            match part {
                "" => log::info!("adapter: {name} ({kind}, {api}), the best of {found} found"),
                _ => log::info!(
                    "adapter: {name} ({kind}, {api}), the best with {part:?} in its name"
                ),
            }
            Ok((adapter, raw))
        }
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
pub async fn enumerate(instance: &wgpu::Instance) -> Vec<(Adapter, wgpu::Adapter)> {
    let found = instance.enumerate_adapters(wgpu::Backends::PRIMARY).await;
    let mut adapters: Vec<_> = found
        .into_iter()
        .map(|raw| (describe(raw.get_info()), raw))
        .collect();
    adapters.sort_by_key(|(adapter, _)| adapter.kind);
    adapters
}

pub fn describe(info: wgpu::AdapterInfo) -> Adapter {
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
