//! One kernel on one adapter, against the CPU.

use std::time::Duration;

use web_time::Instant;

use super::error::BenchError;
use crate::generate::{Family, Generator};
use crate::gpu::Kernel;
use crate::puzzle::{Batch, DEFAULT_DEPTH, MAX_SIZE, MAX_TILE, Solution};
use crate::solver::{Backend, Request, Solver, SolverBuilder};

/// A case's batches grow until one takes this long, so a faster adapter gets more boards.
const LONG_ENOUGH: Duration = Duration::from_millis(250);

/// A depth; a size, which is tested with the three below it since they share its shader; and the
/// largest tile, if the tiles are not to be the families' own.
type Case = (u8, usize, Option<u64>);

/// Every shader size, the numbers of planes that wide ranges of tiles take, and other depths.
fn cases(kernel: Kernel) -> Vec<Case> {
    let every_size = (4..=MAX_SIZE).step_by(4).map(|size| (size, None));
    let (wide, widest) = (Some(1 << 20), Some(MAX_TILE));
    let wide_tiles = [(4, wide), (8, widest), (20, wide), (MAX_SIZE, widest)];
    let mut other_depths = vec![(0, 4), (1, 4), (2, 8), (7, 8), (10, 4)];
    if kernel == Kernel::Tree {
        other_depths.extend([(10, 8), (10, 20), (16, 4), (14, 8)]);
    }
    let usual = every_size.chain(wide_tiles);
    let usual = usual.map(|(size, largest)| (DEFAULT_DEPTH, size, largest));
    let others = other_depths
        .iter()
        .map(|&(depth, size)| (depth, size, None));
    usual.chain(others).collect()
}

/// Compares `kernel` with the CPU, in answers and best lines, at every size of its shaders and at
/// several depths. This is `tilemax devices --test`, and takes about half a minute.
///
/// It returns the number of boards compared. `builder` chooses the adapter and the threads, and
/// `on_progress` is given the share of the work that is done, from 0 to 1.
pub fn test_kernel(
    builder: &SolverBuilder,
    kernel: Kernel,
    on_progress: impl Fn(f64),
) -> Result<usize, BenchError> {
    let builder = builder.clone().depth(DEFAULT_DEPTH).kernel(kernel);
    let cpu = builder.clone().backend(Backend::Cpu).build()?;
    let gpu = builder.backend(Backend::Gpu).build()?;
    let (cases, mut boards) = (cases(kernel), 0);
    for (done, &case) in cases.iter().enumerate() {
        on_progress(done as f64 / cases.len() as f64);
        boards += test_case(case, &gpu, &cpu)?;
    }
    Ok(boards)
}

fn test_case(
    (depth, size, largest): Case,
    gpu: &Solver,
    cpu: &Solver,
) -> Result<usize, BenchError> {
    let mut done = 0;
    loop {
        let (start, mut batch) = (Instant::now(), Batch::new());
        for &family in Family::ALL {
            let mut generator = Generator::new(family).sizes(size - 3..=size);
            if let Some(largest) = largest {
                generator = generator.tiles(1..=largest);
            }
            let boards = generator.seed(done as u64).boards(done / 2 + 1);
            batch.extend(boards.expect("the sizes and tiles are in range").iter());
        }
        let expected = cpu.solutions(&batch, depth)?;
        compare(gpu, &batch, depth, &expected)?;
        // The first batch's time is mostly its compile.
        let is_enough = done > 0 && start.elapsed() > LONG_ENOUGH;
        done += batch.len();
        if is_enough {
            return Ok(done);
        }
    }
}

/// Answers by themselves are searched for differently, so they are compared too.
fn compare(
    gpu: &Solver,
    batch: &Batch,
    depth: u8,
    expected: &[Solution],
) -> Result<(), BenchError> {
    let solutions = gpu.solutions(batch, depth)?;
    let answers = gpu.run(batch, &Request::new(depth))?.into_answers()?;
    for (index, right) in expected.iter().enumerate() {
        let (got, answer) = (&solutions[index], answers[index]);
        if got != right || answer != right.answer() {
            let [got, right] = [got, right].map(|s| format!("{} by \"{}\"", s.answer(), s.moves()));
            let rows = batch.view().board(index).to_rows();
            return Err(BenchError::Disagreement(format!(
                "at depth {depth} it gives {got}, and {answer} with no line, but the CPU gives {right}, for {rows:?}"
            )));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_is_a_failure_that_shows_its_board() {
        let (solver, batch) = (Solver::new(), Batch::from_tiles(2, &[2; 4]).unwrap());
        let expected = solver.solutions(&batch, 5).unwrap();
        assert!(compare(&solver, &batch, 2, &expected).is_ok());
        assert!(matches!(
            compare(&solver, &batch, 1, &expected),
            Err(BenchError::Disagreement(message)) if message.ends_with("gives 8 by \"UL\", for [[2, 2], [2, 2]]")
        ));
    }
}
