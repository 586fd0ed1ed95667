//! The rows of the comparison.

use std::collections::btree_map::{BTreeMap, Entry};
use std::num::NonZeroUsize;
use std::rc::Rc;

use crate::error::SolveError;
use crate::gpu::{Kernel, MAX_GPU_DEPTH};
use crate::simd::VectorLevel;
use crate::solver::{Backend, Solver};

pub(super) struct Contender {
    pub backend: Backend,
    pub kernel: Option<Kernel>,
    pub solver: Solver,
}

impl Contender {
    pub fn prunes(&self) -> bool {
        self.backend == Backend::Cpu || self.kernel == Some(Kernel::Tree)
    }
}

pub(super) struct Lineup {
    threads: NonZeroUsize,
    level: VectorLevel,
    /// The adapter's name, if there is one.
    adapter: Option<String>,
    /// Kept from one workload to the next, with their compiled shaders.
    by_depth: BTreeMap<u8, Rc<[Contender]>>,
}

impl Lineup {
    pub fn new(threads: NonZeroUsize, level: VectorLevel, adapter: Option<String>) -> Self {
        Self {
            threads,
            level,
            adapter,
            by_depth: BTreeMap::new(),
        }
    }

    /// The reference, the CPU on one thread and on all, then each kernel.
    pub fn contenders(&mut self, depth: u8) -> Result<Rc<[Contender]>, SolveError> {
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
        if self.adapter.is_some() && depth <= MAX_GPU_DEPTH {
            rows.extend(
                Kernel::ALL
                    .iter()
                    .map(|&kernel| (Backend::Gpu, Some(kernel), self.threads)),
            );
        }
        let contender = |(backend, kernel, threads)| {
            let mut builder = Solver::builder()
                .depth(depth)
                .backend(backend)
                .threads(threads)
                .vector_level(self.level);
            if let (Some(kernel), Some(adapter)) = (kernel, &self.adapter) {
                builder = builder.kernel(kernel).adapter(adapter);
            }
            builder.build().map(|solver| Contender {
                backend,
                kernel,
                solver,
            })
        };
        let contenders = rows.into_iter().map(contender).collect::<Result<_, _>>()?;
        Ok(Rc::clone(new.insert(contenders)))
    }
}
