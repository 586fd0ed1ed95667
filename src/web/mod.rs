//! What the page in `page/` calls. Results cross as JSON text, whose shapes are in `page/types.ts`.
//!
//! Nothing here can be cancelled: the page ends the worker instead.

mod bench;
mod board;
mod error;
mod failure;
mod gpu;
mod korean;
mod reading;
mod set;
mod solving;

use std::num::NonZeroUsize;

use crate::{Backend, SolveError, Solver};

fn one_thread(backend: Backend, depth: u8) -> Result<Solver, SolveError> {
    let builder = Solver::builder().threads(NonZeroUsize::MIN);
    builder.backend(backend).depth(depth).build()
}
