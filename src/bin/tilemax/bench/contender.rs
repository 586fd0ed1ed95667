//! The rows of the comparison.

use std::num::NonZeroUsize;

use tilemax::{Backend, Kernel, MAX_GPU_DEPTH, Solver};

use crate::failure::Outcome;

pub struct Contender {
    pub backend: Backend,
    pub kernel: Option<Kernel>,
    pub solver: Solver,
}

impl Contender {
    pub fn prunes(&self) -> bool {
        self.backend == Backend::Cpu || self.kernel == Some(Kernel::Tree)
    }
}

pub struct Lineup {
    pub threads: NonZeroUsize,
    /// The adapter's name, if there is one.
    pub adapter: Option<String>,
}

impl Lineup {
    /// The reference, the CPU on one thread and on all, then each kernel.
    pub fn contenders(&self, depth: u8) -> Outcome<Vec<Contender>> {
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
                .threads(threads);
            if let (Some(kernel), Some(adapter)) = (kernel, &self.adapter) {
                builder = builder.kernel(kernel).adapter(adapter);
            }
            Ok(Contender {
                backend,
                kernel,
                solver: builder.build()?,
            })
        };
        rows.into_iter().map(contender).collect()
    }
}
