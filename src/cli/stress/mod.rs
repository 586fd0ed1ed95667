//! Running someone's program for `stress`, and telling what was found.

mod crash;
mod habits;
mod hint;
mod process_group;
mod program;
mod replay;
mod report;
mod sanitizer;
mod scratch;
mod source;

pub use habits::Habits;
pub use hint::Hint;
pub use program::{DEFAULT_SECONDS, Program};
pub use report::{Report, mistake_text};
pub use sanitizer::UndefinedBehaviour;
pub use source::{Build, build, is_source};
