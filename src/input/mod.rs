//! Reads puzzle sets as people keep them. `docs/formats.md` gives the grammar.
//!
//! ```
//! use tilemax::input::{Reader, Source};
//!
//! let batch = Reader::new([Source::from_bytes("pasted", "[[2, 2], [4, 0]]")]).read_batch()?;
//! assert_eq!(batch.get(0).unwrap().to_rows(), [[2, 2], [4, 0]]);
//! # Ok::<(), tilemax::input::InputError>(())
//! ```

mod chunk;
mod decode;
mod detect;
mod error;
mod fast_path;
mod json;
mod number;
mod options;
mod output;
mod parser;
mod reader;
mod slices;
mod source;
mod stated_answers;
mod text;

pub use chunk::{Chunk, Id, Record};
pub use error::InputError;
pub use options::Format;
pub(crate) use options::Options;
pub(crate) use parser::{Guess, Parsed, Parser};
pub use reader::Reader;
pub(crate) use slices::{Slice, Slicer};
pub use source::Source;
