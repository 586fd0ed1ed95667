//! What a solver's builder says about its GPU.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use crate::error::SolveError;
use crate::names::named_enum;
use crate::puzzle::DEFAULT_DEPTH;

/// The most moves for which the host expands every line: a million lines a board.
pub(crate) const MOST_EXPANDED: u8 = 10;

/// What the GPU back end runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The host expands all `4^depth` lines, and each invocation plays one. Above depth 10 there
    /// are too many, and [`Kernel::Tree`] runs in its place.
    Sequences,
    /// Each invocation searches a board with pruning, and shares its work with idle ones.
    Tree,
}

impl Kernel {
    /// Every kernel.
    pub const ALL: &[Self] = &[Self::Sequences, Self::Tree];

    /// `sequences` or `tree`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sequences => "sequences",
            Self::Tree => "tree",
        }
    }
}

named_enum!(Kernel);

pub(crate) type Warn = Arc<dyn Fn(&SolveError) + Send + Sync>;

#[derive(Clone)]
pub(crate) struct GpuSettings {
    pub adapter: Option<String>,
    pub kernel: Option<Kernel>,
    /// The depth whose shader is compiled as soon as the device opens.
    pub first_depth: u8,
    pub threads: Option<NonZeroUsize>,
    pub warn: Option<Warn>,
    /// How long a submission may take before the GPU counts as hung.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub timeout: Duration,
    #[cfg(all(feature = "gpu", feature = "internals"))]
    pub faults: Option<Arc<super::native::faults::Faults>>,
}

impl Default for GpuSettings {
    fn default() -> Self {
        Self {
            adapter: None,
            kernel: None,
            first_depth: DEFAULT_DEPTH,
            threads: None,
            warn: None,
            timeout: Duration::from_secs(30),
            #[cfg(all(feature = "gpu", feature = "internals"))]
            faults: None,
        }
    }
}

#[cfg(feature = "gpu")]
impl GpuSettings {
    /// `is_alone` is false when the GPU helps the CPU.
    pub fn kernel(&self, depth: u8, is_alone: bool) -> Kernel {
        let (kernel, why) = match self.kernel {
            Some(Kernel::Sequences) if depth > MOST_EXPANDED => {
                (Kernel::Tree, "since sequences goes only to depth 10")
            }
            Some(kernel) => (kernel, "as asked"),
            None if is_alone && depth <= DEFAULT_DEPTH => (
                Kernel::Sequences,
                "the gpu back end's default up to depth 5, though tree is far faster",
            ),
            None => (Kernel::Tree, "the faster one"),
        };
        log::info!("GPU kernel: {kernel}, {why}");
        kernel
    }
}
