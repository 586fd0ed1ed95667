//! Describes the hardware.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};
use tilemax::Adapter;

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

/// An adapter, as a report stores it.
#[derive(Serialize, Deserialize)]
pub struct AdapterSummary {
    pub name: String,
    pub kind: String,
    pub software: bool,
    pub api: String,
    pub driver: String,
}

impl From<&Adapter> for AdapterSummary {
    fn from(adapter: &Adapter) -> Self {
        Self {
            name: adapter.name.clone(),
            kind: adapter.kind.to_string(),
            software: adapter.is_software(),
            api: adapter.api.clone(),
            driver: adapter.driver.clone(),
        }
    }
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
