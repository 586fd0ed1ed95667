//! What a solver's builder says about its GPU.

use std::time::Duration;

use super::health::Warn;

#[derive(Clone)]
pub(crate) struct GpuSettings {
    pub adapter: Option<String>,
    pub warn: Option<Warn>,
    /// How long a submission may take before the GPU counts as hung.
    pub patience: Duration,
    #[cfg(feature = "internals")]
    pub faults: Option<std::sync::Arc<super::faults::Faults>>,
}

impl Default for GpuSettings {
    fn default() -> Self {
        Self {
            adapter: None,
            warn: None,
            patience: Duration::from_secs(30),
            #[cfg(feature = "internals")]
            faults: None,
        }
    }
}
