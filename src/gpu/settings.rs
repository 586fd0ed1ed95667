//! What a solver's builder says about its GPU.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use crate::error::SolveError;
use crate::puzzle::DEFAULT_DEPTH;

pub(crate) type Warn = Arc<dyn Fn(&SolveError) + Send + Sync>;

#[derive(Clone)]
pub(crate) struct GpuSettings {
    pub adapter: Option<String>,
    pub depth: u8,
    pub threads: Option<NonZeroUsize>,
    pub warn: Option<Warn>,
    /// How long a submission may take before the GPU counts as hung.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub patience: Duration,
    #[cfg(all(feature = "gpu", feature = "internals"))]
    pub faults: Option<Arc<super::native::faults::Faults>>,
}

impl Default for GpuSettings {
    fn default() -> Self {
        Self {
            adapter: None,
            depth: DEFAULT_DEPTH,
            threads: None,
            warn: None,
            patience: Duration::from_secs(30),
            #[cfg(all(feature = "gpu", feature = "internals"))]
            faults: None,
        }
    }
}
