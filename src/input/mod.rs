//! Reads puzzle sets as people keep them. It tells the formats apart by itself:
//!
//! | Format | A 2×2 board, with an id where it can have one |
//! |---|---|
//! | Text | `2 2` and `4 0` on two lines, perhaps after a line with the size |
//! | JSON or JSON Lines | `[[2, 2], [4, 0]]`, or `{"id": "a", "board": [[2, 2], [4, 0]]}` |
//! | CSV or TSV | `a,2,2,4,0` under `id,c0,c1,c2,c3`, or `a,"[[2,2],[4,0]]"` under `id,board` |
//!
//! It also reads NumPy's `.npy`, and any of these gzipped. The manual's `docs/formats.md` has the rest.
//!
//! ```
//! use tilemax::input::{Reader, Source};
//!
//! let batch = Reader::new([Source::from_bytes("pasted", "[[2, 2], [4, 0]]")]).read_batch()?;
//! assert_eq!(batch.get(0).unwrap().to_rows(), [[2, 2], [4, 0]]);
//! # Ok::<(), tilemax::input::InputError>(())
//! ```

// `source` gives bytes, `detect` chooses a parser from `formats`, and `slices` cuts the bytes so
// that many threads can run it. What the parser finds becomes `records`.
// The text formats share `lines`, `number` and `answers`.

mod answers;
mod detect;
mod error;
mod formats;
mod lines;
mod number;
pub(crate) mod options;
mod position;
mod reader;
pub(crate) mod records;
mod slices;
mod source;

pub use crate::escape::{spreadsheet_text, terminal_text};
pub(crate) use answers::AnswerFiles;
#[cfg(feature = "python")]
pub(crate) use answers::answer;
pub(crate) use error::cause;
pub use error::cause::Cause;
pub use error::{Advice, InputError};
pub(crate) use error::{Setting, Terms};
pub(crate) use formats::FastPath;
pub(crate) use options::Keep;
pub use options::{Encoding, Format};
pub use reader::Reader;
pub use records::{Chunk, Record};
pub(crate) use slices::{Slice, Slicer};
pub use source::Source;

// What most of the parts use.
use error::Fault;
use number::Value;
use options::Options;
use position::{Place, Position};
use records::{Collector, Metadata, RecordList};
