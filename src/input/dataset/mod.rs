//! Formats with one board a record, which any worker can start to read at any record.

pub(super) mod columns;
pub(super) mod flat;
pub(super) mod header;
pub(super) mod hex;
#[cfg(feature = "npy")]
pub(super) mod npy;
#[cfg(feature = "npy")]
pub(super) mod npy_header;
#[cfg(feature = "npy")]
pub(super) mod transpose;
