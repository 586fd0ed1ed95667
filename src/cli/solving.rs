//! The flags that set up a solver and choose its depth, and a solver as they leave it.

use std::mem::ManuallyDrop;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clap::Args;
use indicatif::HumanCount;

use super::args::{ThreadsFlag, VectorFlag, one_of};
use super::failure::{Failure, Outcome};
use super::{messages, progress};
use crate::input::Chunk;
use crate::{Backend, Depth, Kernel, MAX_DEPTH, Request, Results, Solver};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DepthChoice {
    /// One depth for every board.
    All(Depth),
    /// Each record's own, or else the usual one.
    Stated,
}

impl FromStr for DepthChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "stated" => Ok(Self::Stated),
            _ => depth(text)
                .map(Self::All)
                .map_err(|expected| expected + ", or stated"),
        }
    }
}

pub fn depth(text: &str) -> Result<Depth, String> {
    match (text, text.parse()) {
        ("unlimited", _) => Ok(Depth::Unlimited),
        (_, Ok(moves @ ..=MAX_DEPTH)) => Ok(Depth::Limited(moves)),
        _ => Err(format!("expected 0 to {MAX_DEPTH} or unlimited")),
    }
}

#[derive(Args, Clone, Copy)]
pub struct SearchDepthFlag {
    /// The most moves in a line: 0 to 16, `unlimited`, or `stated` for each record's own, or else 5
    #[arg(short, long, value_name = "K", default_value = "stated")]
    pub depth: DepthChoice,
}

impl SearchDepthFlag {
    /// The depth of a record that states none.
    pub fn usual(self) -> Depth {
        match self.depth {
            DepthChoice::All(depth) => depth,
            DepthChoice::Stated => Depth::default(),
        }
    }
}

#[derive(Args)]
pub struct SolverFlags {
    #[command(flatten)]
    pub depth: SearchDepthFlag,
    #[command(flatten)]
    backend: BackendFlags,
}

#[derive(Args)]
pub struct BackendFlags {
    /// What solves the boards; all give the same results
    #[arg(long, default_value = "auto", value_parser = one_of(Backend::ALL, Backend::name))]
    backend: Backend,
    /// The GPU kernel [default: sequences for --backend gpu up to depth 5, else tree; above 10, always tree]
    #[arg(long, value_parser = one_of(Kernel::ALL, Kernel::name))]
    kernel: Option<Kernel>,
    /// Use the GPU adapter with this number, or with this in its name; see `tilemax devices`
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    vector: VectorFlag,
}

impl SolverFlags {
    pub fn solver(&self) -> Outcome<ChunkSolver> {
        Ok(ChunkSolver::new(
            self.backend.solver(self.depth.usual())?,
            self.depth,
        ))
    }
}

impl BackendFlags {
    pub fn solver(&self, depth: Depth) -> Outcome<Solver> {
        if (self.backend, depth) == (Backend::Gpu, Depth::Unlimited) {
            return Err(Failure::Usage(format!(
                "the GPU searches up to {MAX_DEPTH} moves: leave out --backend gpu, and the CPU will search with no limit"
            )));
        }
        let mut builder = Solver::builder()
            .depth(depth)
            .backend(self.backend)
            .vector_level(self.vector.get())
            .on_gpu_failure(|error| {
                messages::warning(format_args!("{error}; the CPU will finish the job"))
            });
        (builder.gpu.kernel, builder.gpu.adapter) = (self.kernel, self.adapter.clone());
        builder.threads = self.threads.get();
        #[cfg(all(feature = "gpu", feature = "internals"))]
        let builder = crate::internals::with_faults_from_environment(builder);
        let solver = builder.build()?;
        if let Some(adapter) = solver.adapter().filter(|adapter| adapter.is_software()) {
            messages::note(format_args!(
                "{} is a software adapter, not a GPU",
                adapter.name
            ));
        }
        Ok(solver)
    }
}

/// Solves chunks of input at the depth that `--depth` chose, and shows its progress.
pub struct ChunkSolver {
    /// Dropping it would wait for a GPU that is still starting, though the process is about to end.
    pub solver: ManuallyDrop<Solver>,
    pub depth: SearchDepthFlag,
    /// The bits of the share of the input that is solved, or 0 until one is known. Positive floats
    /// have the order of their bits.
    share_done: AtomicU64,
    records_done: AtomicU64,
}

impl ChunkSolver {
    pub fn new(solver: Solver, depth: SearchDepthFlag) -> Self {
        Self {
            solver: ManuallyDrop::new(solver),
            depth,
            share_done: AtomicU64::new(0),
            records_done: AtomicU64::new(0),
        }
    }

    pub fn request(&self) -> Request {
        match self.depth.depth {
            DepthChoice::All(depth) => Request::new(depth),
            DepthChoice::Stated => Request::default(),
        }
    }

    /// The results of the chunk's boards.
    pub fn results(&self, chunk: &Chunk, request: &Request) -> Outcome<Results> {
        let results = self.solver.run_chunk(chunk, request)?;
        self.count_done(chunk);
        Ok(results)
    }

    /// Runs `work`, which uses this solver, under a progress bar.
    pub fn with_progress<T>(&self, work: impl FnOnce() -> T) -> T {
        let status = || {
            let progress = self.solver.progress();
            let share =
                Some(f64::from_bits(self.share_done.load(Relaxed))).filter(|&share| share > 0.0);
            let boards = format!("{} solved", HumanCount(progress.boards));
            match progress.current {
                Some((moves, done)) => Some((
                    format!("{boards}, trying lines of {moves} moves"),
                    share.or(Some(done.into())),
                )),
                None if progress.boards > 0 => Some((boards, share)),
                None => {
                    let read = self.records_done.load(Relaxed);
                    (read > 0).then(|| (format!("{} read", HumanCount(read)), share))
                }
            }
        };
        progress::watch(status, work)
    }

    /// Counts a chunk in the progress. Solving it does this too.
    pub fn count_done(&self, chunk: &Chunk) {
        self.records_done
            .fetch_add(chunk.records().len() as u64, Relaxed);
        let share = chunk.share_read().unwrap_or(0.0);
        self.share_done.fetch_max(share.to_bits(), Relaxed);
    }
}
