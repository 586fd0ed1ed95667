//! One kernel on one adapter, against the CPU.

use std::time::Duration;

use web_time::Instant;

use super::error::BenchError;
use crate::generate::{Family, Generator};
use crate::gpu::Kernel;
use crate::puzzle::{Batch, DEFAULT_DEPTH, MAX_SIZE, MAX_TILE};
use crate::solver::{Backend, Solver, SolverBuilder};

/// A case's batches grow until one takes this long, so a faster adapter gets more boards.
const LONG_ENOUGH: Duration = Duration::from_millis(250);

struct TestCase {
    depth: u8,
    /// Sizes from three below this, which share its shader.
    size: usize,
    /// If the tiles are to be 1 to this, in place of the families' own.
    largest_tile: Option<u64>,
}

/// Every shader size, the numbers of planes that wide ranges of tiles take, and other depths.
fn cases(kernel: Kernel) -> Vec<TestCase> {
    let case = |depth, size, largest_tile| TestCase {
        depth,
        size,
        largest_tile,
    };
    let (wide, widest) = (1 << 20, MAX_TILE);
    let mut cases = Vec::from_iter(
        (4..=MAX_SIZE)
            .step_by(4)
            .map(|size| case(DEFAULT_DEPTH, size, None)),
    );
    cases.extend(
        [(4, wide), (8, widest), (20, wide), (MAX_SIZE, widest)]
            .map(|(size, largest)| case(DEFAULT_DEPTH, size, Some(largest))),
    );
    cases.extend(
        [(0, 4), (1, 4), (2, 8), (7, 8), (10, 4)].map(|(depth, size)| case(depth, size, None)),
    );
    if kernel == Kernel::Tree {
        cases.extend([8, 20].map(|size| case(10, size, None)));
    }
    cases
}

/// Compares `kernel` with the CPU, in answers and best lines, at every size of its shaders and at
/// several depths. This is `tilemax devices --test`, and takes about half a minute.
///
/// It returns the number of boards compared. `builder` chooses the adapter and the threads, and
/// `started` hears the share of the work that is done, from 0 to 1.
pub fn test_kernel(
    builder: &SolverBuilder,
    kernel: Kernel,
    started: impl Fn(f64),
) -> Result<usize, BenchError> {
    let (cases, mut done, mut boards) = (cases(kernel), 0, 0);
    for same_depth in cases.chunk_by(|one, next| one.depth == next.depth) {
        let builder = builder.clone().depth(same_depth[0].depth).kernel(kernel);
        let cpu = builder.clone().backend(Backend::Cpu).build()?;
        let gpu = builder.backend(Backend::Gpu).build()?;
        for case in same_depth {
            started(f64::from(done) / cases.len() as f64);
            boards += case.run(&gpu, &cpu)?;
            done += 1;
        }
    }
    Ok(boards)
}

impl TestCase {
    fn run(&self, gpu: &Solver, cpu: &Solver) -> Result<usize, BenchError> {
        let mut done = 0;
        loop {
            let (start, mut batch) = (Instant::now(), Batch::new());
            for &family in Family::ALL {
                let mut generator = Generator::new(family)
                    .sizes(self.size - 3..=self.size)
                    .seed(done as u64);
                if let Some(largest) = self.largest_tile {
                    generator = generator.tiles(1..=largest);
                }
                let boards = generator.boards(done / 2 + 1);
                batch.extend(boards.expect("the sizes and tiles are in range").iter());
            }
            compare(gpu, cpu, &batch)?;
            // The first batch's time is mostly its compile.
            let is_enough = done > 0 && start.elapsed() > LONG_ENOUGH;
            done += batch.len();
            if is_enough {
                return Ok(done);
            }
        }
    }
}

/// Answers by themselves are searched for differently, so they are compared too.
fn compare(gpu: &Solver, cpu: &Solver, batch: &Batch) -> Result<(), BenchError> {
    let (expected, solutions, answers) =
        (cpu.solve(batch)?, gpu.solve(batch)?, gpu.answers(batch)?);
    let differs = |&index: &usize| {
        solutions[index] != expected[index] || answers[index] != expected[index].answer()
    };
    let Some(index) = (0..batch.len()).find(differs) else {
        return Ok(());
    };
    let (got, right) = (solutions[index], expected[index]);
    Err(BenchError::Disagreement(format!(
        "at depth {} it gives {} by \"{}\", and {} with no line, but the CPU gives {} by \"{}\", for {:?}",
        gpu.depth(),
        got.answer(),
        got.moves(),
        answers[index],
        right.answer(),
        right.moves(),
        batch
            .get(index)
            .map(|board| board.to_rows())
            .unwrap_or_default(),
    )))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Board;

    #[test]
    fn a_difference_is_a_failure_that_shows_its_board() {
        let solver = |depth| Solver::builder().depth(depth).build().unwrap();
        let batch = Batch::from_iter(Board::from_rows([[2, 2], [2, 2]]));
        assert!(compare(&solver(3), &solver(2), &batch).is_ok());
        assert!(matches!(
            compare(&solver(1), &solver(2), &batch),
            Err(BenchError::Disagreement(message)) if message.ends_with("gives 8 by \"UL\", for [[2, 2], [2, 2]]")
        ));
    }
}
