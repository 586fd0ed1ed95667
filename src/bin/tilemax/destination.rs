//! Where results go: stdout, or a file that only a complete result replaces.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Outcome};
use crate::{cleanup, progress};

pub struct Destination {
    name: PathBuf,
    target: Target,
}

enum Target {
    Stdout {
        is_terminal: bool,
    },
    /// A device or a pipe, which cannot be replaced.
    Special(File),
    /// Dropping the temporary file deletes it.
    Replacing {
        temporary: NamedTempFile,
        path: PathBuf,
        _guard: cleanup::Guard,
    },
}

impl Destination {
    /// No path, or `-`, is stdout.
    pub fn open(path: Option<&Path>) -> Outcome<Self> {
        match path.filter(|path| *path != "-") {
            None => Ok(Self {
                name: "to stdout".into(),
                target: Target::Stdout {
                    is_terminal: io::stdout().is_terminal(),
                },
            }),
            Some(path) => Ok(Self {
                name: path.into(),
                target: open_file(path).map_err(Failure::writing(path))?,
            }),
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.target, Target::Stdout { is_terminal: true })
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Outcome<()> {
        let bytes = bytes.as_ref();
        let written = match &mut self.target {
            Target::Stdout { is_terminal: true } => {
                progress::suspend(|| io::stdout().write_all(bytes))
            }
            Target::Stdout { is_terminal: false } => io::stdout().write_all(bytes),
            Target::Special(file) => file.write_all(bytes),
            Target::Replacing { temporary, .. } => temporary.as_file_mut().write_all(bytes),
        };
        written.map_err(Failure::writing(&self.name))
    }

    /// Declares the result complete.
    pub fn finish(self) -> Outcome<()> {
        let finished = match self.target {
            Target::Stdout { .. } => io::stdout().flush(),
            Target::Special(_) => Ok(()),
            Target::Replacing {
                temporary,
                path,
                _guard,
            } => temporary.as_file().sync_all().and_then(|()| {
                temporary
                    .persist(path)
                    .map(drop)
                    .map_err(|error| error.error)
            }),
        };
        finished.map_err(Failure::writing(&self.name))
    }

    pub fn write_whole(mut self, bytes: impl AsRef<[u8]>) -> Outcome<()> {
        self.write(bytes)?;
        self.finish()
    }
}

/// Writes `text` to stdout.
pub fn print(text: impl AsRef<[u8]>) -> Outcome<()> {
    Destination::open(None)?.write_whole(text)
}

/// Writes a test case as `STEM.in` and `STEM.out`, and returns the first path.
pub fn save_case(
    folder: &Path,
    stem: &str,
    board: &tilemax::Board,
    answer: u64,
) -> Outcome<PathBuf> {
    fs::create_dir_all(folder).map_err(Failure::writing(folder))?;
    let input = folder.join(format!("{stem}.in"));
    Destination::open(Some(&input))?.write_whole(board.to_string())?;
    Destination::open(Some(&input.with_extension("out")))?.write_whole(format!("{answer}\n"))?;
    Ok(input)
}

fn open_file(path: &Path) -> io::Result<Target> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return File::options().write(true).open(path).map(Target::Special);
    }
    // A link stays a link, to the new file.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".tilemax-");
    // Like any new file, and unlike a temporary one, it is as open as the umask allows.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let (temporary, _guard) = cleanup::guarded(
        || builder.tempfile_in(path.parent().unwrap_or(&path)),
        |temporary| {
            let litter = temporary.path().to_owned();
            Box::new(move || drop(fs::remove_file(litter)))
        },
    )?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    Ok(Target::Replacing {
        temporary,
        path,
        _guard,
    })
}
