//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};

use crate::generate::Filter;
use crate::{Adapter, Backend, DEFAULT_DEPTH, MAX_DEPTH, SolveError, Solver, VectorLevel};

/// More would only exhaust the system.
const MOST_THREADS: i64 = 1024;

/// Parses one of the library's named choices, which know nothing of clap.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |text: String| {
        *all.iter()
            .find(|&&choice| name(choice) == text)
            .expect("clap checked the name")
    };
    PossibleValuesParser::new(all.iter().map(|&choice| name(choice))).map(named)
}

#[derive(Args, Clone, Copy)]
pub struct DepthFlag {
    /// The most moves in a line: 5 is 2048 (Easy), 10 is 2048 (Hard)
    #[arg(short, long, value_name = "K", default_value_t = DEFAULT_DEPTH, value_parser = value_parser!(u8).range(..=i64::from(MAX_DEPTH)))]
    pub depth: u8,
}

#[derive(Args, Clone, Copy)]
pub struct ThreadsFlag {
    /// CPU threads [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
}

impl ThreadsFlag {
    pub fn get(self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.threads?.into())
    }
}

#[derive(Args, Clone, Copy)]
pub struct VectorFlag {
    /// The CPU's vector instructions [default: the best that it has]
    #[arg(long, value_name = "LEVEL", value_parser = one_of(VectorLevel::ALL, VectorLevel::name))]
    vector: Option<VectorLevel>,
}

impl VectorFlag {
    pub fn get(self) -> VectorLevel {
        self.vector.unwrap_or_else(VectorLevel::best)
    }
}

/// The adapter that `--adapter` would choose, once it has passed a self-test.
pub fn adapter_named(name: &str) -> Result<Adapter, SolveError> {
    let solver = Solver::builder()
        .backend(Backend::Gpu)
        .adapter(name)
        .build()?;
    solver.adapter().cloned().ok_or(SolveError::NoAdapter)
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
}

/// The filters that `gen` and `filter` share.
#[derive(Args)]
pub struct FilterFlags {
    /// Keep boards whose best line has so many moves, such as 5 or 3..8
    #[arg(long, value_name = "M|LO..HI", value_parser = range::<usize>)]
    needs_moves: Option<RangeInclusive<usize>>,
    /// Keep boards with one shortest line, up to the axis of its last move
    #[arg(long)]
    unique: bool,
    /// Keep boards whose answer is in this range, such as 512..2048
    #[arg(long, value_name = "LO..HI", value_parser = range::<u64>)]
    answer: Option<RangeInclusive<u64>>,
    /// Keep no board that is a rotation or reflection of an earlier one
    #[arg(long)]
    pub distinct: bool,
}

impl FilterFlags {
    pub fn filter(&self) -> Filter {
        let filter = Filter::default().unique(self.unique);
        let filter = self
            .needs_moves
            .clone()
            .into_iter()
            .fold(filter, Filter::needs_moves_in);
        self.answer
            .clone()
            .into_iter()
            .fold(filter, Filter::answers)
    }
}

/// `A..B` with both ends included, or one number.
pub fn range<T: FromStr + PartialOrd>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (low.parse(), high.trim_start_matches('=').parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        (Ok(_), Ok(_)) => Err("the lower end comes first"),
        _ => Err("expected a number, or LOW..HIGH"),
    }
}
