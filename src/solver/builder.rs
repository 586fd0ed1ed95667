//! A solver's settings.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use super::Solver;
#[cfg(feature = "gpu")]
use super::auto::Auto;
use super::engine::Engine;
use crate::control::Meter;
use crate::error::SolveError;
#[cfg(feature = "gpu")]
use crate::gpu::native::Gpu;
use crate::gpu::{GpuSettings, Kernel};
use crate::names::named_enum;
use crate::parallel::Pool;
use crate::puzzle::{Depth, MAX_DEPTH};
use crate::simd::VectorLevel;

/// What solves the boards. All give the same answers and the same best lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The CPU starts at once, and a hardware GPU joins when the work repays its start-up. If
    /// the GPU is missing or fails, the CPU finishes the job.
    #[default]
    Auto,
    /// The pruned vector search, on all cores.
    Cpu,
    /// The shaders on the best adapter, a software one if there is no other. It never falls back.
    Gpu,
    /// The plainest exhaustive solver. It is slow, and defines what is right.
    Reference,
}

impl Backend {
    /// Every back end.
    pub const ALL: &[Self] = &[Self::Auto, Self::Cpu, Self::Gpu, Self::Reference];

    /// `auto`, `cpu`, `gpu` or `reference`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Cpu => "cpu",
            Self::Gpu => "gpu",
            Self::Reference => "reference",
        }
    }
}

named_enum!(Backend);

/// Sets up a [`Solver`].
///
/// ```
/// use tilemax::{Backend, Solver};
///
/// let hard = Solver::builder().depth(10).backend(Backend::Cpu).build()?;
/// assert_eq!(hard.depth(), 10);
/// # Ok::<(), tilemax::SolveError>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct SolverBuilder {
    depth: Depth,
    backend: Backend,
    pub(crate) threads: Option<NonZeroUsize>,
    vector_level: Option<VectorLevel>,
    pub(crate) gpu: GpuSettings,
}

impl SolverBuilder {
    /// The depth of [`Solver::answers`] and [`Solver::solve`]: 5 unless set. A limit is at most [`MAX_DEPTH`].
    pub fn depth(mut self, depth: impl Into<Depth>) -> Self {
        self.depth = depth.into();
        self
    }

    /// [`Backend::Auto`] unless set.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }

    /// Unless set, [`Backend::Gpu`] runs [`Kernel::Sequences`] up to depth 5, and all else
    /// [`Kernel::Tree`].
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.gpu.kernel = Some(kernel);
        self
    }

    /// Uses the adapter whose [number](crate::Adapter::number) is `name` or, if there is none, whose
    /// name contains `name`, in any case. Under [`Backend::Auto`] it joins shorter jobs too, even if
    /// it is a software adapter.
    pub fn adapter(mut self, name: impl Into<String>) -> Self {
        self.gpu.adapter = Some(name.into());
        self
    }

    /// The number of CPU threads: one for each core unless set.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// The vector instructions to use: [`VectorLevel::best`] unless set.
    pub fn vector_level(mut self, level: VectorLevel) -> Self {
        self.vector_level = Some(level);
        self
    }

    /// Called at most once, from any thread, if the GPU of [`Backend::Auto`] fails. The job goes on
    /// even if `warn` panics.
    pub fn on_gpu_failure(mut self, warn: impl Fn(&SolveError) + Send + Sync + 'static) -> Self {
        self.gpu.warn = Some(Arc::new(warn));
        self
    }

    /// Checks the settings. Only [`Backend::Gpu`] starts a driver here.
    pub fn build(mut self) -> Result<Solver, SolveError> {
        let depth = self.depth.limit().unwrap_or(MAX_DEPTH);
        SolveError::check_depth(depth)?;
        let level = self.vector_level.unwrap_or_else(VectorLevel::best);
        if !level.is_available() {
            return Err(SolveError::NoVectorLevel(level));
        }
        (self.gpu.first_depth, self.gpu.threads) = (depth, self.threads);
        let meter = Arc::<Meter>::default();
        let pool = Pool::new(self.threads);
        match self.backend {
            Backend::Auto => log::info!("back end: auto, the default"),
            other => log::info!("back end: {other}, set in place of auto"),
        }
        log::info!("CPU: {level} instructions; threads: {}", pool.count());
        let engine = match self.backend {
            Backend::Reference => Engine::Reference,
            #[cfg(feature = "gpu")]
            Backend::Gpu => Engine::Gpu(Gpu::alone(self.gpu, Arc::clone(&meter))?),
            #[cfg(not(feature = "gpu"))]
            Backend::Gpu => return Err(SolveError::NoAdapter),
            #[cfg(feature = "gpu")]
            Backend::Auto => Engine::Auto(Box::new(Auto::new(self.gpu))),
            _ => Engine::Cpu,
        };
        Ok(Solver {
            depth: self.depth,
            level,
            pool,
            meter,
            engine,
        })
    }
}

impl fmt::Debug for SolverBuilder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("SolverBuilder")
            .field("depth", &self.depth)
            .field("backend", &self.backend)
            .finish_non_exhaustive()
    }
}
