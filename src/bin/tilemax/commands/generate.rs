use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clap::{Args, ValueEnum};
use rayon::prelude::*;
use tilemax::{Board, DEFAULT_DEPTH, MAX_SIZE, MAX_TILE};

use crate::args::{Depth, Threads};
use crate::destination::Destination;
use crate::failure::{Failure, Outcome, Status};
use crate::generate::{Family, Filter, Recipe, Sieve, Span, symmetry};
use crate::progress;

/// At depth 5, the cells in one task, and those tried with nothing kept before giving up.
const TASK_CELLS: u64 = 1 << 16;
const PATIENCE_CELLS: u64 = 1 << 25;

#[derive(Args)]
pub struct Generate {
    /// How many boards
    #[arg(short = 'n', long, value_name = "C", default_value_t = 1)]
    count: u64,
    /// The size, or a range of sizes such as 3..8
    #[arg(long, value_name = "N|A..B", default_value = "4", value_parser = sizes)]
    size: Span,
    /// The same seed always gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The tiles and the density, unless those flags override them
    #[arg(long, value_name = "NAME", value_enum, default_value = "dense")]
    family: Family,
    /// The chance that a cell holds a tile, from 0 to 1
    #[arg(long, value_name = "P", value_parser = probability)]
    density: Option<f64>,
    /// The smallest and largest tile, such as 2..64
    #[arg(long, value_name = "LO..HI", value_parser = tiles)]
    tiles: Option<Span>,
    /// Keep boards whose best line has exactly this many moves
    #[arg(long, value_name = "M")]
    needs_moves: Option<u8>,
    /// Keep boards with one shortest line, up to the axis of its last move
    #[arg(long)]
    unique: bool,
    /// Keep no board that is a rotation or reflection of an earlier one
    #[arg(long)]
    distinct: bool,
    /// The output format
    #[arg(long, value_enum, default_value = "judge")]
    format: Format,
    /// Write to this file, which only a complete result replaces
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    depth: Depth,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The size, then the rows
    #[value(alias = "text")]
    Judge,
    /// An object a line, with the answer and the best line
    Jsonl,
}

/// A board that passed the filters: its text, and its identity if boards must be distinct.
type Made = (String, Option<Vec<u8>>);

impl Generate {
    pub fn run(self) -> Outcome {
        let depth = self.depth.depth;
        if let Some(moves) = self.needs_moves.filter(|&moves| moves > depth) {
            return Err(Failure::Usage(format!(
                "no board needs {moves} moves when only {depth} are allowed: raise --depth"
            )));
        }
        let threads =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads.get().map_or(0, Into::into));
        let pool = threads
            .build()
            .map_err(|error| Failure::Broken(error.to_string()))?;
        let (mut destination, made) = (
            Destination::open(self.output.as_deref())?,
            AtomicU64::new(0),
        );
        let glance = || {
            Some((
                format!("{} made", made.load(Relaxed)),
                Some(made.load(Relaxed) as f64 / self.count as f64),
            ))
        };
        progress::watch(glance, || {
            pool.install(|| self.write(&mut destination, &made))
        })?;
        destination.finish().map(|()| Status::Done)
    }

    /// Tasks run side by side but are taken in order, so the threads change nothing.
    fn write(&self, destination: &mut Destination, made: &AtomicU64) -> Outcome<()> {
        let sieve = Sieve::new(self.depth.depth);
        // A move nearly triples the work on a board of any size that takes time at all.
        let extra_moves = if self.needs_solving() {
            self.depth.depth.saturating_sub(DEFAULT_DEPTH)
        } else {
            0
        };
        let cost = (self.size.high.pow(2) as u64).max(16)
            << (extra_moves * self.size.high.min(9) as u8 / 6);
        let (task, patience) = ((TASK_CELLS / cost).max(1), (PATIENCE_CELLS / cost).max(32));
        let (mut seen, mut next, mut fruitless) = (HashSet::new(), 0, 0);
        while made.load(Relaxed) < self.count {
            let tasks = (self.count - made.load(Relaxed) + fruitless)
                .div_ceil(task)
                .min(4 * rayon::current_num_threads() as u64);
            let results: Vec<_> = (next..next + tasks)
                .into_par_iter()
                .map(|number| self.make(&sieve, number * task..(number + 1) * task))
                .collect();
            next += tasks;
            for boards in results {
                let fresh = boards.into_iter().filter_map(|(text, identity)| {
                    identity
                        .is_none_or(|identity| seen.insert(identity))
                        .then_some(text)
                });
                let texts: Vec<_> = fresh
                    .take(
                        (self.count - made.load(Relaxed))
                            .try_into()
                            .unwrap_or(usize::MAX),
                    )
                    .collect();
                let total = made.fetch_add(texts.len() as u64, Relaxed) + texts.len() as u64;
                destination.write(texts.concat())?;
                fruitless = if texts.is_empty() {
                    fruitless + task
                } else {
                    0
                };
                if fruitless >= patience && total < self.count {
                    return Err(Failure::Usage(format!(
                        "only {total} of {} boards were found: none of the last {fruitless} tried passed the filters; \
                         loosen them, or change the size or the tiles",
                        self.count
                    )));
                }
            }
        }
        Ok(())
    }

    fn needs_solving(&self) -> bool {
        self.needs_moves.is_some() || self.unique || self.format == Format::Jsonl
    }

    fn make(&self, sieve: &Sieve, indices: std::ops::Range<u64>) -> Vec<Made> {
        let family = Recipe::new(self.family, self.size);
        let recipe = Recipe {
            density: self.density.unwrap_or(family.density),
            tiles: self.tiles.unwrap_or(family.tiles),
            ..family
        };
        let boards = indices.map(|index| recipe.board(self.seed, index));
        let made = |text, board: &Board| (text, self.distinct.then(|| symmetry::canonical(board)));
        if !self.needs_solving() {
            return boards
                .map(|board| made(board.to_string(), &board))
                .collect();
        }
        let (depth, filter) = (
            self.depth.depth,
            Filter {
                needs_moves: self.needs_moves,
                unique: self.unique,
            },
        );
        let puzzles = sieve.sift(depth, boards.collect(), filter);
        let text = |board: &Board, answer, moves| match self.format {
            Format::Judge => board.to_string(),
            Format::Jsonl => {
                let rows = serde_json::to_string(&board.to_rows()).expect("numbers can be written");
                format!(
                    "{{\"board\":{rows},\"depth\":{depth},\"answer\":{answer},\"moves\":\"{moves}\"}}\n"
                )
            }
        };
        puzzles
            .iter()
            .map(|(board, solution)| made(text(board, solution.answer(), solution.moves()), board))
            .collect()
    }
}

fn sizes(text: &str) -> Result<Span, String> {
    let span: Span = text.parse()?;
    if span.low >= 1 && span.high <= MAX_SIZE {
        Ok(span)
    } else {
        Err(format!("sizes are from 1 to {MAX_SIZE}"))
    }
}

fn tiles(text: &str) -> Result<Span, String> {
    let span: Span = text.parse()?;
    let is_valid =
        span.low.is_power_of_two() && span.high.is_power_of_two() && span.high as u64 <= MAX_TILE;
    if is_valid {
        Ok(span)
    } else {
        Err(format!("tiles are powers of two from 1 to {MAX_TILE}"))
    }
}

fn probability(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|chance| (0.0..=1.0).contains(chance))
        .ok_or("expected a number from 0 to 1")
}
