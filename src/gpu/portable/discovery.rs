//! Finding adapters.

use crate::error::SolveError;
use crate::gpu::adapter::{Adapter, AdapterKind};

/// The adapter with the number `wanted`, or else the best whose name contains that, in any case.
pub async fn choose(
    instance: &wgpu::Instance,
    wanted: &str,
) -> Result<(Adapter, wgpu::Adapter), SolveError> {
    let mut adapters = enumerate(instance).await;
    let position = |is_wanted: &dyn Fn(&Adapter) -> bool| {
        adapters.iter().position(|(adapter, _)| is_wanted(adapter))
    };
    let by_number = position(&|adapter| adapter.number.to_string() == wanted);
    let by_name = position(&|adapter| adapter.name.to_lowercase().contains(&wanted.to_lowercase()));
    let (index, why) = match (by_number, by_name) {
        (Some(index), _) => (index, format!("number {wanted}")),
        (_, Some(index)) if wanted.is_empty() => {
            (index, format!("the best of {} found", adapters.len()))
        }
        (_, Some(index)) => (index, format!("the best with {wanted:?} in its name")),
        _ if adapters.is_empty() => return Err(SolveError::NoAdapter),
        _ => {
            let found = adapters
                .into_iter()
                .map(|(adapter, _)| adapter.name)
                .collect();
            let wanted = wanted.to_owned();
            return Err(SolveError::UnknownAdapter { wanted, found });
        }
    };
    let (adapter, raw) = adapters.swap_remove(index);
    log::info!(
        "adapter: {} ({}, {}), {why}",
        adapter.name,
        adapter.kind,
        adapter.api
    );
    Ok((adapter, raw))
}

/// Every adapter, the best first.
pub async fn enumerate(instance: &wgpu::Instance) -> Vec<(Adapter, wgpu::Adapter)> {
    let found = instance.enumerate_adapters(wgpu::Backends::PRIMARY).await;
    let mut adapters = Vec::from_iter(found.into_iter().map(|raw| (describe(raw.get_info()), raw)));
    adapters.sort_by_key(|(adapter, _)| adapter.kind);
    for (number, (adapter, _)) in (1..).zip(&mut adapters) {
        adapter.number = number;
    }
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
        number: 1,
        name: info.name,
        kind,
        api: info.backend.to_string(),
        driver,
    }
}
