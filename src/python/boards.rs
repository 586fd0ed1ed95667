//! Making, reading and playing boards. Each returns a rank for each cell.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use super::errors::BadLine;
use super::portion::{Cells, Portion};
use super::waiting::wait_for;
use crate::generate::{Filter, Generator};
use crate::input::{Chunk, Keep, Reader, Source};
use crate::{Backend, Batch, Depth, Line, SolveError, Solver, VectorLevel, cpu};

/// The range of lengths, whether lines are unique, and the range of answers.
#[derive(FromPyObject)]
pub(super) struct Filters(Option<[usize; 2]>, bool, Option<[u64; 2]>);

impl From<Filters> for Filter {
    fn from(Filters(lengths, unique, answers): Filters) -> Self {
        let filter = Self::default().unique(unique);
        let filter = lengths.map_or(filter, |[fewest, most]| {
            filter.needs_moves_in(fewest..=most)
        });
        answers.map_or(filter, |[low, high]| filter.answers(low..=high))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Recipe {
    size: usize,
    seed: u64,
    family: String,
    density: Option<f64>,
    tiles: Option<[u64; 2]>,
    /// `None` is no limit.
    depth: Option<u8>,
    filter: Filters,
    balanced: bool,
    distinct: bool,
    threads: Option<NonZeroUsize>,
}

#[pyfunction]
pub(super) fn generate(python: Python<'_>, count: u64, recipe: Recipe) -> PyResult<Vec<u8>> {
    let mut generator = Generator::new(recipe.family.parse()?)
        .sizes(recipe.size..=recipe.size)
        .seed(recipe.seed)
        .depth(recipe.depth.map_or(Depth::Unlimited, Depth::from))
        .filter(recipe.filter.into())
        .balanced(recipe.balanced)
        .distinct(recipe.distinct);
    if let Some(density) = recipe.density {
        generator = generator.density(density);
    }
    if let Some([smallest, largest]) = recipe.tiles {
        generator = generator.tiles(smallest..=largest);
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
        generator.stream(
            &generator.own_solver()?,
            count,
            |boards, _| ranks_of(boards),
            keep,
        )?;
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

/// There is one of `lines` for each board, or one for all.
#[pyfunction]
pub(super) fn play(
    python: Python<'_>,
    portion: Portion,
    lines: Vec<PyBackedStr>,
) -> PyResult<Vec<u8>> {
    let work = move |cells: Cells<'_>| {
        let read = |(index, text): (usize, &PyBackedStr)| {
            (text.parse::<Line>())
                .map_err(|cause| BadLine::new_err((index, format!("{:?}: {cause}", &**text))))
        };
        let lines = lines
            .iter()
            .enumerate()
            .map(read)
            .collect::<PyResult<Vec<_>>>()?;
        Ok(ranks_of(&cpu::play(
            VectorLevel::best(),
            cells.whole_batch()?.view(),
            &lines,
        )))
    };
    wait_for(python, move |_| {
        Python::attach(|python| portion.read(python, work))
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
        portion.read(python, |cells| {
            let places = Vec::from_iter((0..flags.len()).filter(|&place| flags[place] != 0));
            let boards = cells.whole_batch()?.view().pick(places.iter().copied());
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
