//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use tilemax::input::{Format, Reader, Source};
use tilemax::{
    Adapter, Backend, DEFAULT_DEPTH, Direction, Kernel, MAX_DEPTH, SolveError, Solver, VectorLevel,
};

use crate::failure::Outcome;
use crate::messages;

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

#[derive(Args)]
pub struct GrammarFlags {
    /// How to read the input, when its shape cannot be told
    #[arg(long, value_name = "FORMAT", default_value = "auto", value_parser = one_of(Format::ALL, Format::name))]
    input_format: Format,
    /// Accept only the judge's exact format and limits
    #[arg(long, conflicts_with = "input_format")]
    strict: bool,
}

impl GrammarFlags {
    /// No path, or `-`, is stdin.
    pub fn reader(&self, paths: &[PathBuf]) -> Reader {
        let source = |path: &PathBuf| {
            if path == "-" {
                Source::stdin()
            } else {
                Source::from_path(path)
            }
        };
        let sources = paths
            .iter()
            .map(source)
            .chain(paths.is_empty().then(Source::stdin));
        Reader::new(sources)
            .format(self.input_format)
            .strict(self.strict)
    }
}

#[derive(Args)]
pub struct InputFlags {
    /// Files or folders of boards; `-` or none is stdin
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    grammar: GrammarFlags,
    /// Report each bad board and go on; the exit code is still 2
    #[arg(long)]
    pub keep_going: bool,
}

impl InputFlags {
    pub fn reader(&self) -> Reader {
        self.grammar.reader(&self.paths).keep_going(self.keep_going)
    }
}

#[derive(Args)]
pub struct EngineFlags {
    #[command(flatten)]
    depth: DepthFlag,
    /// What solves the boards; all give the same results
    #[arg(long, default_value = "auto", value_parser = one_of(Backend::ALL, Backend::name))]
    backend: Backend,
    /// The GPU kernel [default: sequences for --backend gpu up to depth 5, else tree]
    #[arg(long, value_parser = one_of(Kernel::ALL, Kernel::name))]
    kernel: Option<Kernel>,
    /// Use the GPU adapter whose name contains this; see `tilemax devices`
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    vector: VectorFlag,
}

impl EngineFlags {
    /// The solver is never dropped, since that would wait for a GPU that is still starting.
    pub fn solver(&self) -> Outcome<&'static Solver> {
        let mut builder = Solver::builder()
            .depth(self.depth.depth)
            .backend(self.backend)
            .vector_level(self.vector.get())
            .on_gpu_failure(|error| {
                messages::warning(format_args!("{error}; the CPU will finish the job"))
            });
        if let Some(kernel) = self.kernel {
            builder = builder.kernel(kernel);
        }
        if let Some(adapter) = &self.adapter {
            builder = builder.adapter(adapter);
        }
        if let Some(threads) = self.threads.get() {
            builder = builder.threads(threads);
        }
        #[cfg(all(feature = "gpu", feature = "internals"))]
        let builder = tilemax::internals::with_faults_from_environment(builder);
        let solver = Box::leak(Box::new(builder.build()?));
        if let Some(adapter) = solver.adapter().filter(|adapter| adapter.is_software()) {
            messages::note(format_args!(
                "{} is a software adapter, not a GPU",
                adapter.name
            ));
        }
        Ok(solver)
    }
}

/// Any number of moves, as letters.
#[derive(Clone)]
pub struct MovesArgument(pub Vec<Direction>);

impl std::str::FromStr for MovesArgument {
    type Err = tilemax::MovesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Direction::parse_line(text).map(Self)
    }
}
