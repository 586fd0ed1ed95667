//! What a back end is lent for one call.

use crate::cancel::CancelToken;
use crate::parallel::Pool;
use crate::progress::Meter;
use crate::simd::VectorLevel;

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub level: VectorLevel,
    pub pool: &'a Pool,
    pub meter: &'a Meter,
    /// Once it is cancelled a back end may return anything, since the solver discards that.
    pub cancel: &'a CancelToken,
}

impl Context<'_> {
    /// Adds `boards` to the progress, unless their search was cut short.
    pub fn count_solved(self, boards: usize) {
        if !self.cancel.is_cancelled() {
            self.meter.add_boards(boards);
        }
    }
}
