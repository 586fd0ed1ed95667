use tilemax::{Adapter, Solver};

use crate::destination::print;
use crate::failure::{Outcome, Status};
use crate::machine;
use crate::terminal::counted;

pub fn run() -> Outcome {
    let (solver, adapters) = (Solver::new(), Adapter::all());
    let mut text = format!(
        "cpu   {}: {}, {}\n",
        machine::cpu_name(),
        solver.vector_level(),
        counted(solver.threads(), "thread")
    );
    for adapter in &adapters {
        text += &format!("gpu   {}\n", machine::describe(adapter));
    }
    if adapters.is_empty() {
        text += "gpu   none found\n";
    }
    text += &match adapters.iter().find(|adapter| !adapter.is_software()) {
        Some(adapter) => format!("auto  the CPU, joined by {} on long jobs\n", adapter.name),
        None => "auto  the CPU alone\n".into(),
    };
    print(text).map(|()| Status::Done)
}
