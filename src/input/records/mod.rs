//! Records: each board, with whatever the input said about it. A table's row and a JSON object
//! become the same thing here.

mod chunk;
mod collector;
#[cfg(any(feature = "cli", all(feature = "web", target_family = "wasm")))]
mod fields;
mod layout;
mod list;
mod literal;

pub use chunk::{Chunk, Record};
pub(super) use collector::Collector;
pub(crate) use layout::{BoardColumns, Layout, Role, Table};
pub(super) use list::{Metadata, RecordList};
pub(crate) use literal::Literal;
#[cfg(any(feature = "cli", all(feature = "web", target_family = "wasm")))]
pub(crate) use {
    super::formats::json::{Cursor, Scanned},
    fields::{BoardPart, Field, Fields},
};
