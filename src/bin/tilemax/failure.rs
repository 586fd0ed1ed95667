//! How a command ends.

use std::io;
use std::path::Path;

use tilemax::SolveError;
use tilemax::input::InputError;

use crate::terminal;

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
                terminal::error(message);
                Status::BadInput
            }
            Self::Input(error) => {
                terminal::input_error(&error);
                Status::BadInput
            }
            Self::Broken(message) => {
                terminal::error(message);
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

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::TooDeep { .. } | SolveError::NoVectorLevel(_) => {
                Self::Usage(error.to_string())
            }
            _ => Self::Broken(error.to_string()),
        }
    }
}
