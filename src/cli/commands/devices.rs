use std::sync::Mutex;

use clap::Args;
use indicatif::HumanCount;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::bench::{AdapterSummary, test_kernel};
use crate::cli::destination::print;
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::text::counted;
use crate::cli::{args, messages, progress, vulkan};
use crate::{Adapter, Kernel, SolveError, Solver};

#[derive(Args)]
pub struct Devices {
    /// Compare both kernels with the CPU on each adapter, in about a minute; a difference is exit 3
    #[arg(long)]
    test: bool,
    /// Test only the adapter with this number, or with this in its name
    #[arg(long, value_name = "NAME", requires = "test")]
    adapter: Option<String>,
}

impl Devices {
    pub fn run(self) -> Outcome {
        if !self.test {
            return list();
        }
        let adapters = match &self.adapter {
            Some(name) => vec![args::adapter_named(name)?],
            None => Adapter::all(),
        };
        if adapters.is_empty() {
            return Err(SolveError::NoAdapter.into());
        }
        let (mut status, under_way) = (Status::Done, Mutex::new(None));
        let current = || under_way.lock().ok()?.clone();
        progress::watch(current, || {
            for adapter in &adapters {
                print(format!("{}\n", AdapterSummary::from(adapter)))?;
                let builder = Solver::builder().adapter(adapter.number.to_string());
                #[cfg(all(feature = "gpu", feature = "internals"))]
                let builder = crate::internals::with_faults_from_environment(builder);
                for &kernel in Kernel::ALL {
                    let on_progress = |share| {
                        if let Ok(mut under_way) = under_way.lock() {
                            *under_way = Some((format!("testing {kernel}"), Some(share)));
                        }
                    };
                    let result = match test_kernel(&builder, kernel, on_progress) {
                        Ok(boards) => format!(
                            "agrees with the CPU on {} boards",
                            HumanCount(boards as u64)
                        ),
                        Err(error) => {
                            status = Failure::from(error).report();
                            "FAILED".into()
                        }
                    };
                    print(format!("  {kernel:<10} {result}\n"))?;
                }
            }
            Ok(status)
        })
    }
}

fn list() -> Outcome {
    let (solver, adapters) = (Solver::new(), Adapter::all());
    let mut text = format!(
        "cpu   {}: {}, {}\n",
        cpu_name(),
        solver.vector_level(),
        counted(solver.threads(), "thread")
    );
    for adapter in &adapters {
        text += &format!("gpu {} {}\n", adapter.number, AdapterSummary::from(adapter));
    }
    if adapters.is_empty() {
        text += "gpu   none found\n";
    }
    if adapters.iter().all(Adapter::is_software) {
        vulkan::advice().into_iter().for_each(messages::note);
    }
    text += &match adapters.iter().find(|adapter| !adapter.is_software()) {
        Some(adapter) => format!("auto  the CPU, joined by {} on long jobs\n", adapter.name),
        None => "auto  the CPU alone\n".into(),
    };
    print(text).map(|()| Status::Done)
}

pub(super) fn cpu_name() -> String {
    let only_cpus = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(only_cpus);
    let first = system.iter().flat_map(System::cpus).next();
    let brand = first.map(|cpu| cpu.brand().trim());
    let brand = brand.filter(|brand| !brand.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).to_owned()
}
