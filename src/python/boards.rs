//! Making, reading and playing boards. Each returns a rank for each cell.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::portion::{Portion, lines_of};
use super::waiting::wait_for;
use crate::generate::Generator;
use crate::input::{Chunk, Keep, Reader, Source};
use crate::{Backend, Batch, Direction, SolveError, Solver};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Recipe {
    size: usize,
    seed: u64,
    family: String,
    density: Option<f64>,
    tiles: Option<[u64; 2]>,
    depth: u8,
    needs_moves: Option<u8>,
    unique: bool,
    distinct: bool,
    threads: Option<NonZeroUsize>,
}

#[pyfunction]
pub(super) fn generate(python: Python<'_>, count: u64, recipe: Recipe) -> PyResult<Vec<u8>> {
    let mut generator = Generator::new(recipe.family.parse()?)
        .sizes(recipe.size..=recipe.size)
        .seed(recipe.seed)
        .depth(recipe.depth)
        .unique(recipe.unique)
        .distinct(recipe.distinct);
    if let Some(density) = recipe.density {
        generator = generator.density(density);
    }
    if let Some([smallest, largest]) = recipe.tiles {
        generator = generator.tiles(smallest..=largest);
    }
    if let Some(moves) = recipe.needs_moves {
        generator = generator.needs_moves(moves);
    }
    if let Some(threads) = recipe.threads {
        generator = generator.threads(threads);
    }
    wait_for(python, move |cancel| {
        let mut ranks = Vec::new();
        let keep = |some| {
            ranks.extend(some);
            PyResult::Ok(())
        };
        generator.cancel = cancel.clone();
        generator.stream(count, |boards, _| ranks_of(boards), keep)?;
        Ok(ranks)
    })
}

#[derive(FromPyObject)]
pub(super) enum Origin {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Settings {
    format: String,
    size: Option<usize>,
    board: Option<String>,
    exponents: Option<bool>,
    encoding: Option<String>,
    skip: u64,
    take: u64,
}

/// The boards' ranks, each padded to the largest size, and their own sizes.
#[pyfunction]
pub(super) fn read(
    python: Python<'_>,
    origin: Origin,
    settings: Settings,
) -> PyResult<(Vec<u8>, Vec<u8>)> {
    let source = match origin {
        Origin::Bytes(bytes) => Source::from_reader("<bytes>", std::io::Cursor::new(bytes)),
        Origin::Path(path) => Source::from_path(path),
    };
    let mut reader = Reader::new([source])
        .format(settings.format.parse()?)
        .skip(settings.skip)
        .take(settings.take)
        .keep(Keep::Boards);
    reader = settings.size.into_iter().fold(reader, Reader::size);
    reader = settings
        .board
        .as_deref()
        .into_iter()
        .fold(reader, Reader::board);
    reader = settings
        .exponents
        .into_iter()
        .fold(reader, Reader::exponents);
    if let Some(encoding) = settings.encoding {
        reader = reader.encoding(encoding.parse()?);
    }
    wait_for(python, |cancel| {
        let mut batch = Batch::new();
        let keep = |chunk: Chunk| {
            batch.append(chunk.boards().view());
            match cancel.is_cancelled() {
                true => Err(PyErr::from(SolveError::Cancelled)),
                false => Ok(()),
            }
        };
        cpu_solver()?.stream(reader, Ok, keep)?;
        let (all, widest) = (Vec::from_iter(0..batch.len()), batch.sizes().max());
        let ranks = batch.view().padded_ranks(&all, widest.unwrap_or(1));
        let sizes = batch.sizes().map(|size| size as u8).collect();
        Ok((ranks.into_owned(), sizes))
    })
}

#[derive(FromPyObject)]
pub(super) enum Lines {
    Shared(String),
    Own(PyBackedBytes),
}

#[pyfunction]
pub(super) fn play(python: Python<'_>, portion: Portion, lines: Lines) -> PyResult<Vec<u8>> {
    wait_for(python, move |_| {
        let batch = portion.batch(0..portion.len())?;
        let letters = match &lines {
            Lines::Shared(line) => {
                let moves = Direction::parse_line(line)?;
                return Ok(ranks_of(&cpu_solver()?.play(&batch, &moves)));
            }
            Lines::Own(letters) => letters,
        };
        let mut ranks = Vec::new();
        for (board, line) in batch.iter().zip(lines_of(letters, batch.len(), 0)) {
            ranks.extend(board.play(line?).ranks());
        }
        Ok(ranks)
    })
}

#[pyclass]
pub(super) struct Distinct(crate::generate::Distinct);

#[pymethods]
impl Distinct {
    #[new]
    fn new() -> Self {
        Self(Default::default())
    }

    fn select(
        &mut self,
        python: Python<'_>,
        portion: Portion,
        flags: PyBackedBytes,
    ) -> PyResult<Vec<usize>> {
        python.detach(|| {
            let places = Vec::from_iter((0..flags.len()).filter(|&place| flags[place] != 0));
            let boards = portion
                .batch(0..portion.len())?
                .view()
                .pick(places.iter().copied());
            Ok(self
                .0
                .select(&boards)
                .into_iter()
                .map(|new| places[new])
                .collect())
        })
    }
}

fn cpu_solver() -> Result<Solver, SolveError> {
    Solver::builder().backend(Backend::Cpu).build()
}

fn ranks_of(batch: &Batch) -> Vec<u8> {
    batch.view().all_ranks().to_vec()
}
