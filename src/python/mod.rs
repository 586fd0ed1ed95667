//! `tilemax._native`, the extension under the Python package in `tilemax/`.
//!
//! The package knows NumPy: shapes, strides, types and indices. This side sees contiguous memory, a
//! portion of an array at a time. `tilemax/_native.pyi` says what it holds.

mod boards;
mod engine;
mod errors;
mod portion;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        boards::{Distinct, generate, play, read},
        engine::Engine,
        errors::{BadCell, BadLine, InDoubt, Unsettled},
        waiting::wait_for_abandoned,
    };

    #[pymodule_export]
    const DEFAULT_DEPTH: u8 = crate::DEFAULT_DEPTH;
    #[pymodule_export]
    const MAX_DEPTH: u8 = crate::MAX_DEPTH;
    #[pymodule_export]
    const MAX_SIZE: usize = crate::MAX_SIZE;
    #[pymodule_export]
    const VERDICTS: [&str; 5] = crate::Verdict::NAMES;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(python: Python<'_>, arguments: Vec<OsString>) {
        python.detach(|| crate::cli::run(arguments))
    }
}
