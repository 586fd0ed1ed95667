//! Where results go: stdout, or a file that only a complete result replaces.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::NamedTempFile;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::{cleanup, progress};

/// As many as Linux follows in one path.
const MOST_LINKS: usize = 40;

pub struct Destination {
    name: PathBuf,
    gzip: Option<GzEncoder<File>>,
    target: Target,
}

enum Target {
    Stdout {
        is_terminal: bool,
    },
    /// A device, a pipe or a file that the shell has opened, which cannot be replaced.
    Special(File),
    /// Dropping the temporary file deletes it.
    Replacing {
        temporary: NamedTempFile,
        path: PathBuf,
        _guard: cleanup::Guard,
    },
}

impl Target {
    fn stdout() -> Self {
        Self::Stdout {
            is_terminal: io::stdout().is_terminal(),
        }
    }
}

impl Destination {
    /// No path, or `-`, is stdout.
    pub fn open(path: Option<&Path>) -> Outcome<Self> {
        match path.filter(|path| *path != "-") {
            None => Ok(Self {
                name: "to stdout".into(),
                target: Target::stdout(),
                gzip: None,
            }),
            Some(path) => Ok(Self {
                name: path.into(),
                target: open_file(path).map_err(Failure::writing(path))?,
                gzip: None,
            }),
        }
    }

    /// Has everything that is written to a file go through gzip.
    pub fn compressed(mut self) -> Outcome<Self> {
        let file = match &self.target {
            Target::Stdout { .. } => return Ok(self),
            Target::Special(file) => file.try_clone(),
            Target::Replacing { temporary, .. } => temporary.as_file().try_clone(),
        };
        let file = file.map_err(Failure::writing(&self.name))?;
        self.gzip = Some(GzEncoder::new(file, Compression::default()));
        Ok(self)
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.target, Target::Stdout { is_terminal: true })
    }

    pub fn refuse_terminal(&self) -> Outcome<()> {
        match self.is_terminal() {
            true => Err(Failure::Usage(
                "this format is not text: name a file with -o".into(),
            )),
            false => Ok(()),
        }
    }

    /// The existing file that finishing would replace, if any.
    pub fn replaces(&self) -> Option<&Path> {
        let is_old = matches!(&self.target, Target::Replacing { path, .. } if path.exists());
        is_old.then_some(&self.name)
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Outcome<()> {
        self.write_with(|out| out.write_all(bytes.as_ref()))
    }

    pub fn write_with(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Outcome<()> {
        let written = match &mut self.target {
            _ if let Some(gzip) = &mut self.gzip => write(gzip),
            // A Windows console shows colours only once anstream has set it up.
            Target::Stdout { is_terminal: true } => {
                progress::suspend(|| write(&mut anstream::stdout()))
            }
            Target::Stdout { is_terminal: false } => write(&mut io::stdout()),
            Target::Special(file) => write(file),
            Target::Replacing { temporary, .. } => write(temporary.as_file_mut()),
        };
        written.map_err(Failure::writing(&self.name))
    }

    /// Declares the result complete.
    pub fn finish(self) -> Outcome<()> {
        if let Some(gzip) = self.gzip {
            gzip.finish().map_err(Failure::writing(&self.name))?;
        }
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

/// Writes `text` to stdout. A reader that has left does not change how the command ends.
pub fn print(text: impl AsRef<[u8]>) -> Outcome<()> {
    match Destination::open(None)?.write_whole(text) {
        Err(Failure::ClosedPipe) => Ok(()),
        written => written,
    }
}

/// Writes a test case as `STEM.in` and `STEM.out`, and returns the first path.
pub fn save_case(folder: &Path, stem: &str, board: &crate::Board, answer: u64) -> Outcome<PathBuf> {
    fs::create_dir_all(folder).map_err(Failure::writing(folder))?;
    let input = folder.join(format!("{stem}.in"));
    Destination::open(Some(&input))?.write_whole(board.to_string())?;
    Destination::open(Some(&input.with_extension("out")))?.write_whole(format!("{answer}\n"))?;
    Ok(input)
}

/// Where the links from `path` end, even if nothing is there yet, and whether that is the name of
/// an open descriptor, such as `/dev/stdout` leads to.
fn follow_links(path: &Path) -> io::Result<(PathBuf, bool)> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(&path);
        // Windows has no names for descriptors, and cannot resolve a path on some drives.
        let folder = match cfg!(windows) {
            true => folder.to_owned(),
            false => fs::canonicalize(folder)?,
        };
        let is_descriptor =
            folder.ends_with("fd") && (folder.starts_with("/dev") || folder.starts_with("/proc"));
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor => path = folder.join(target),
            _ => return Ok((path, is_descriptor)),
        }
    }
    Err(io::Error::other("its links form a loop"))
}

/// Whether an absolute path is one such as `NUL` or a named pipe has.
fn is_windows_device(path: &Path) -> bool {
    let first = path.components().next();
    matches!(first, Some(Component::Prefix(it)) if matches!(it.kind(), Prefix::DeviceNS(_)))
}

fn open_file(path: &Path) -> io::Result<Target> {
    let (path, is_descriptor) = follow_links(path)?;
    let old = fs::metadata(&path).ok();
    if is_windows_device(&path) {
        return File::options().write(true).open(path).map(Target::Special);
    } else if is_descriptor && path.ends_with("1") {
        return Ok(Target::stdout());
    } else if let Some(old) = &old {
        // Replacing a file needs no leave to write it, so that is asked for here.
        let file = File::options()
            .write(true)
            .append(old.is_file())
            .open(&path)?;
        if is_descriptor || !old.is_file() {
            return Ok(Target::Special(file));
        } else if old.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(".tilemax-");
    // Like any new file, and unlike a temporary one, it is as open as the umask allows.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let (temporary, _guard) = cleanup::guarded(
        || builder.tempfile_in(path.parent().unwrap_or(&path)),
        |temporary| {
            let path = temporary.path().to_owned();
            Box::new(move || drop(fs::remove_file(path)))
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
