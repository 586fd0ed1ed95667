//! How a command ends.

use std::io;
use std::path::Path;

use crate::SolveError;
use crate::bench::BenchError;
use crate::cli::{messages, stress};
use crate::generate::GenerateError;
use crate::input::InputError;
use crate::output::records::Misfit;

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    Different = 1,
    BadInput = 2,
    Failed = 3,
}

#[derive(Debug)]
pub enum Failure {
    Usage(String),
    Input(InputError),
    /// The device or the output failed.
    Broken(String),
    ClosedPipe,
}

pub type Outcome<T = Status> = Result<T, Failure>;

impl Failure {
    /// For `map_err` on a write to `path`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Broken(format!("cannot write {}: {error}", path.display())),
        }
    }

    pub fn report(self) -> Status {
        match self {
            Self::Usage(message) => {
                messages::error(message);
                Status::BadInput
            }
            Self::Input(error) => {
                messages::input_error(&error);
                let name = error.source_name();
                if stress::is_source(name.as_ref()) {
                    messages::note(format_args!(
                        "to test a solution, run: tilemax stress {name}"
                    ));
                }
                Status::BadInput
            }
            Self::Broken(message) => {
                messages::error(message);
                Status::Failed
            }
            Self::ClosedPipe => Status::Done,
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<Misfit> for Failure {
    fn from(misfit: Misfit) -> Self {
        Self::Usage(match misfit {
            Misfit::NoFields => {
                "--append needs a table or JSON: for other input, add --format csv or jsonl".into()
            }
            Misfit::OtherLayout => {
                "the inputs differ in their format or their header: choose the output with --format"
                    .into()
            }
            Misfit::NameTaken(name) => format!(
                "a record already has a field {name:?}: rename it, or give the results a prefix, as with --append=best_"
            ),
            Misfit::NoColumn(name) => format!(
                "a record has a field {name:?}, for which the first record gave the table no column: use --format jsonl"
            ),
        })
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        Self::Usage(match error {
            GenerateError::Solve(error) => return error.into(),
            GenerateError::NeedsTooManyMoves { .. } => format!("{error}: raise --depth"),
            GenerateError::UniqueNeedsLimit => {
                format!("{error}: give --depth a number, or --needs-moves a range")
            }
            _ => error.to_string(),
        })
    }
}

impl From<BenchError> for Failure {
    fn from(error: BenchError) -> Self {
        match error {
            BenchError::Solve(error) => error.into(),
            _ => Self::Broken(error.to_string()),
        }
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::TooDeep { .. } | SolveError::NoVectorLevel(_) => {
                Self::Usage(error.to_string())
            }
            SolveError::NoAdapter => Self::Broken(match super::vulkan::advice() {
                Some(advice) => format!("no GPU adapter found: {advice}"),
                None => error.to_string(),
            }),
            _ => Self::Broken(error.to_string()),
        }
    }
}
