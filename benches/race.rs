//! Makes the README's table: tilemax against `yardstick.cpp`, which matches the fastest public
//! solution found. Both run as whole processes on one thread, text in and text out.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

type Outcome<T> = Result<T, Box<dyn Error>>;

const FAMILIES: [&str; 3] = ["dense", "sparse", "small"];
const RUNS: usize = 3;

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let yardstick = folder.path().join("yardstick");
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/yardstick.cpp");
    let mut compiler = Command::new("c++");
    compiler
        .args(["-std=c++17", "-O3", "-march=native", "-o"])
        .args([&yardstick, &source]);
    time(&mut compiler, &folder.path().join("messages"))?;

    println!("| Times as fast | 4×4 | 8×8 | 20×20 |\n|---|---|---|---|");
    for depth in [5, 10] {
        let mut row = format!("| {depth} moves |");
        for size in [4, 8, 20] {
            let mut product = 1.0;
            for family in FAMILIES {
                product *= race(&yardstick, depth, size, family)?;
            }
            row += &format!(" {:.1} |", product.powf(1.0 / FAMILIES.len() as f64));
        }
        println!("{row}");
    }
    Ok(())
}

/// The yardstick's time a board over tilemax's: the median of some runs, taken in turns.
fn race(yardstick: &Path, depth: usize, size: usize, family: &str) -> Outcome<f64> {
    // The yardstick gets the same boards as tilemax, which gets them over and over, so that
    // neither its start-up nor the clock's grain counts for much.
    let (boards, copies) = match (depth, size) {
        (5, 4) => (300_000, 4),
        (5, _) => (300_000 / size.pow(2), 32),
        (_, 4) => (100_000, 8),
        _ => ((160_000 / size.pow(3)).max(24), 32),
    };
    let [once, repeated, theirs, ours] =
        ["once", "repeated", "theirs", "ours"].map(|name| yardstick.with_file_name(name));
    let words = format!("gen {size} {family} {boards} 1");
    time(Command::new(yardstick).args(words.split(' ')), &once)?;
    fs::write(&repeated, fs::read(&once)?.repeat(copies))?;

    let (depth, mut ratios) = (depth.to_string(), Vec::new());
    for _ in 0..RUNS {
        let slow = time(
            Command::new(yardstick)
                .args(["fast", &depth])
                .stdin(File::open(&once)?),
            &theirs,
        )?;
        let flags = ["--backend", "cpu", "--threads", "1", "--depth", &depth];
        let fast = time(
            Command::new(env!("CARGO_BIN_EXE_tilemax"))
                .arg(&repeated)
                .args(flags),
            &ours,
        )?;
        if fs::read(&ours)? != fs::read(&theirs)?.repeat(copies) {
            return Err(
                format!("the answers differ at depth {depth}, size {size}, {family}").into(),
            );
        }
        ratios.push(slow * copies as f64 / fast);
    }
    ratios.sort_by(f64::total_cmp);
    Ok(ratios[RUNS / 2])
}

/// The seconds that `command` takes to write `output`.
fn time(command: &mut Command, output: &Path) -> Outcome<f64> {
    command.stdout(File::create(output)?);
    let start = Instant::now();
    let status = command
        .status()
        .map_err(|error| format!("{command:?}: {error}"))?;
    if !status.success() {
        return Err(format!("{command:?}: {status}").into());
    }
    Ok(start.elapsed().as_secs_f64())
}
