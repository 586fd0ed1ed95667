//! Stopping a solver from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Ends the calls that [have it](crate::Request::cancel_on). Its clones are the same token, so any
/// thread may cancel a call that another is making.
///
/// ```
/// use tilemax::{Batch, Board, CancelToken, Request, SolveError, Solver};
///
/// let batch = Batch::from_iter([Board::from_rows([[2, 2], [4, 0]])?]);
/// let (solver, token) = (Solver::new(), CancelToken::new());
/// let clone = token.clone();
/// std::thread::spawn(move || clone.cancel()).join().unwrap();
/// let cancelled = solver.run(&batch, &Request::new(5).cancel_on(&token));
/// assert_eq!(cancelled.err(), Some(SolveError::Cancelled));
/// assert_eq!(solver.answers(&batch)?, [8]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cancels it for good. This returns at once, and the calls that have it soon after.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether it, or a clone of it, was cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}
