//! What can go wrong in a solver.

use crate::puzzle::MAX_DEPTH;
use crate::simd::VectorLevel;

/// Why a solver could not be built, or could not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The depth is more than [`MAX_DEPTH`].
    #[error("{}", too_deep(*depth))]
    #[non_exhaustive]
    TooDeep {
        /// The depth asked for.
        depth: u8,
    },
    /// This CPU lacks the vector instructions asked for.
    #[error("this CPU has no {0} instructions")]
    NoVectorLevel(VectorLevel),
    /// No GPU driver answered, or the library was built without its `gpu` feature.
    #[error(
        "no GPU adapter found: install your card's Vulkan, Metal or DirectX 12 driver, \
         or Mesa's software driver (mesa-vulkan-drivers and libvulkan1 on Debian and Ubuntu)"
    )]
    NoAdapter,
    /// No adapter has the name asked for.
    #[error("no GPU adapter matches {wanted:?}; there is {}", found.join(", "))]
    #[non_exhaustive]
    UnknownAdapter {
        /// The name asked for.
        wanted: String,
        /// The adapters that there are.
        found: Vec<String>,
    },
    /// The GPU was lost, hung, or gave a result that cannot be trusted.
    #[error("the GPU failed: {0}")]
    Device(String),
    /// The search with no limit on moves ran out of memory before it proved one board's answer.
    #[error(
        "no proof within {} MiB: the best tile found is {found}, and the sum allows up to {bound}",
        MEMORY_CAP >> 20
    )]
    #[non_exhaustive]
    Unsettled {
        /// The largest tile that the search made. The answer is at least this.
        found: u64,
        /// The top bit of the board's sum. The answer is at most this.
        bound: u64,
    },
    /// The call's [`CancelToken`](crate::CancelToken) was cancelled.
    #[error("the work was cancelled")]
    Cancelled,
}

/// The bytes that the search with no limit on moves may take for one board.
pub(crate) const MEMORY_CAP: usize = 128 << 20;

fn too_deep(depth: u8) -> String {
    let fault = match depth {
        // Any larger number is stored as this one.
        u8::MAX => "the depth is too great".into(),
        _ => format!("depth {depth} is too deep"),
    };
    format!("{fault}: a search with a limit takes up to {MAX_DEPTH} moves")
}

impl SolveError {
    /// Fails if `depth` is more than [`MAX_DEPTH`].
    pub(crate) fn check_depth(depth: u8) -> Result<(), Self> {
        if depth > MAX_DEPTH {
            return Err(Self::TooDeep { depth });
        }
        Ok(())
    }

    #[cfg(any(feature = "gpu", all(feature = "web", target_family = "wasm")))]
    pub(crate) fn device(cause: impl ToString) -> Self {
        Self::Device(cause.to_string())
    }
}
