//! Making, reading and playing boards. Each returns a rank for each cell.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::errors::BadLine;
use super::portion::Portion;
use super::waiting::wait_for;
use crate::generate::Generator;
use crate::input::{Chunk, Reader, Source};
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

/// The boards' ranks, each padded to the largest size, and their own sizes.
#[pyfunction]
pub(super) fn read(
    python: Python<'_>,
    origin: Origin,
    format: &str,
    size: Option<usize>,
    exponents: bool,
    encoding: Option<&str>,
) -> PyResult<(Vec<u8>, Vec<u8>)> {
    let source = match origin {
        Origin::Bytes(bytes) => Source::from_reader("<bytes>", std::io::Cursor::new(bytes)),
        Origin::Path(path) => Source::from_path(path),
    };
    let mut reader = Reader::new([source])
        .format(format.parse()?)
        .exponents(exponents)
        .drop_undecodable_ids(true);
    if let Some(size) = size {
        reader = reader.size(size);
    }
    if let Some(encoding) = encoding {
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
    /// The same number of UTF-32 letters for each board, padded with zeros.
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
            Lines::Own(letters) => letters.as_chunks().0,
        };
        let (mut ranks, mut line) = (Vec::new(), String::new());
        let lines = letters.chunks(letters.len() / batch.len());
        for (index, (board, own)) in batch.iter().zip(lines).enumerate() {
            let own = own.iter().copied().map(u32::from_ne_bytes);
            line.clear();
            line.extend(own.filter(|&code| code != 0).filter_map(char::from_u32));
            let refuse = |cause| BadLine::new_err((index, format!("{line:?}: {cause}")));
            let moves = Direction::parse_line(&line).map_err(refuse)?;
            ranks.extend(board.play(moves).ranks());
        }
        Ok(ranks)
    })
}

fn cpu_solver() -> Result<Solver, SolveError> {
    Solver::builder().backend(Backend::Cpu).build()
}

fn ranks_of(batch: &Batch) -> Vec<u8> {
    batch.view().all_ranks().to_vec()
}
