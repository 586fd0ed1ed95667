//! The rows of the comparison.

use std::collections::btree_map::{BTreeMap, Entry};
use std::num::NonZeroUsize;
use std::pin::Pin;
use std::rc::Rc;

use crate::error::SolveError;
use crate::gpu::{GpuPhases, Kernel, MAX_GPU_DEPTH};
use crate::puzzle::Batch;
use crate::solver::{Backend, Solver};

pub(crate) type Answers<'a> = Pin<Box<dyn Future<Output = Result<Vec<u64>, SolveError>> + 'a>>;

/// What is timed. It is async because a browser cannot block on its workers or its GPU.
pub(crate) trait Racer {
    fn answers<'a>(&'a self, batch: &'a Batch) -> Answers<'a>;

    fn time_gpu_phases(&self, _: &Batch) -> Option<Result<GpuPhases, SolveError>> {
        None
    }
}

impl Racer for Solver {
    fn answers<'a>(&'a self, batch: &'a Batch) -> Answers<'a> {
        Box::pin(async { self.answers(batch) })
    }

    fn time_gpu_phases(&self, batch: &Batch) -> Option<Result<GpuPhases, SolveError>> {
        self.time_gpu_phases(batch)
    }
}

pub(crate) struct Entrant {
    pub backend: Backend,
    pub kernel: Option<Kernel>,
    pub threads: NonZeroUsize,
}

/// Makes the racer of an entrant at a depth.
pub(crate) type Recruit<'a> = &'a dyn Fn(Entrant, u8) -> Result<Box<dyn Racer>, SolveError>;

pub(super) struct Contender {
    pub backend: Backend,
    pub kernel: Option<Kernel>,
    pub threads: usize,
    pub racer: Box<dyn Racer>,
}

impl Contender {
    pub fn prunes(&self) -> bool {
        self.backend == Backend::Cpu || self.kernel == Some(Kernel::Tree)
    }
}

pub(crate) struct Lineup<'a> {
    threads: NonZeroUsize,
    has_gpu: bool,
    recruit: Recruit<'a>,
    /// Kept from one workload to the next, with their compiled shaders.
    by_depth: BTreeMap<u8, Rc<[Contender]>>,
}

impl<'a> Lineup<'a> {
    pub fn new(threads: NonZeroUsize, has_gpu: bool, recruit: Recruit<'a>) -> Self {
        Self {
            threads,
            has_gpu,
            recruit,
            by_depth: BTreeMap::new(),
        }
    }

    /// The reference, the CPU on one thread and on all, then each kernel.
    pub(super) fn contenders(&mut self, depth: u8) -> Result<Rc<[Contender]>, SolveError> {
        let new = match self.by_depth.entry(depth) {
            Entry::Occupied(known) => return Ok(Rc::clone(known.get())),
            Entry::Vacant(new) => new,
        };
        let one = NonZeroUsize::MIN;
        let mut rows = vec![
            (Backend::Reference, None, one),
            (Backend::Cpu, None, one),
            (Backend::Cpu, None, self.threads),
        ];
        rows.dedup();
        if self.has_gpu && depth <= MAX_GPU_DEPTH {
            rows.extend(
                Kernel::ALL
                    .iter()
                    .map(|&kernel| (Backend::Gpu, Some(kernel), self.threads)),
            );
        }
        let contender = |(backend, kernel, threads)| {
            let entrant = Entrant {
                backend,
                kernel,
                threads,
            };
            (self.recruit)(entrant, depth).map(|racer| Contender {
                backend,
                kernel,
                threads: threads.get(),
                racer,
            })
        };
        let contenders = rows.into_iter().map(contender).collect::<Result<_, _>>()?;
        Ok(Rc::clone(new.insert(contenders)))
    }
}
