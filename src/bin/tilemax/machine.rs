//! Describes the hardware.

use sysinfo::{CpuRefreshKind, RefreshKind, System};
use tilemax::bench::AdapterSummary;

pub fn cpu_name() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system
        .iter()
        .flat_map(System::cpus)
        .next()
        .map(|cpu| cpu.brand().trim())
        .filter(|brand| !brand.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).to_owned()
}

pub fn describe(adapter: &AdapterSummary) -> String {
    let kind = if adapter.software {
        "software adapter, not a GPU".into()
    } else {
        format!("{} GPU", adapter.kind)
    };
    format!(
        "{}: {kind}; {}, {}",
        adapter.name, adapter.api, adapter.driver
    )
}
