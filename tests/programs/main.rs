//! tilemax with other programs: people's solutions, their compilers, and GNU parallel.
//! `cargo test -- --ignored` runs these.

/// Pairs each test with its name.
macro_rules! tests {
    ($($test:ident,)*) => { &[$((stringify!($test), $test)),*] };
}

#[path = "../common/mod.rs"]
mod common;
mod mistakes;
mod processes;
mod sources;

use std::process::{Command, ExitCode};

use common::{Ran, Sandbox};
use serde_json::Value;

const SOLUTIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solutions");
const TILEMAX: &str = env!("CARGO_BIN_EXE_tilemax");

type Test = (&'static str, fn());

fn main() -> ExitCode {
    let tests = [mistakes::TESTS, processes::TESTS, sources::TESTS].concat();
    let trial = |(name, test): Test| common::trial_with_tools(name, test);
    common::run_trials(tests.into_iter().map(trial))
}

fn stress(arguments: &str) -> Value {
    let report = Sandbox::new()
        .run(&format!("stress --format json {arguments}"))
        .fails(1, "");
    serde_json::from_str(&report).unwrap()
}

fn shell(sandbox: &Sandbox, script: &str) -> Ran {
    Command::new("sh")
        .args(["-c", script, TILEMAX])
        .current_dir(sandbox.0.path())
        .output()
        .unwrap()
        .into()
}
