//! Files, folders and streams, and the bytes that they give.

mod decode;
mod file;
mod folder;
mod stream;

use std::fmt;
use std::fs::{File, Metadata};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::Cause;
use crate::parallel::lock;
pub(super) use decode::{NPY, Storage, decode, utf8};
pub(super) use file::OpenFile;
pub(super) use stream::Stream;

pub(super) type BoxedRead = Box<dyn Read + Send>;

/// Somewhere to read boards from. Cloning it is cheap.
#[derive(Clone)]
pub struct Source {
    name: Arc<str>,
    pub(super) origin: Origin,
}

#[derive(Clone)]
pub(super) enum Origin {
    Stdin,
    Path(Arc<Path>),
    Bytes(Arc<[u8]>),
    /// Until it is opened.
    Reader(Arc<Mutex<Option<BoxedRead>>>),
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Source");
        fields.field("name", &self.name).finish_non_exhaustive()
    }
}

impl Source {
    /// Standard input, named `-`.
    pub fn stdin() -> Self {
        Self {
            name: "-".into(),
            origin: Origin::Stdin,
        }
    }

    /// A file, or a folder, which stands for the puzzle files under it in natural order.
    pub fn from_path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self {
            name: path.to_string_lossy().into(),
            origin: Origin::Path(path.into()),
        }
    }

    /// The contents of a file, with a name for errors to use.
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            origin: Origin::Bytes(bytes.into().into()),
        }
    }

    /// Any stream of bytes, with a name for errors to use. It is read once, in bounded memory: to
    /// read this source or a clone of it again is an error.
    pub fn from_reader(name: &str, reader: impl Read + Send + 'static) -> Self {
        Self {
            name: name.into(),
            origin: Origin::Reader(Arc::new(Mutex::new(Some(Box::new(reader))))),
        }
    }

    /// The name to show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path, if it is a file or a folder.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Path(path) => Some(path),
            Origin::Stdin | Origin::Bytes(_) | Origin::Reader(_) => None,
        }
    }

    /// The length in bytes, where it can be known beforehand.
    pub(super) fn length(&self) -> Option<u64> {
        match &self.origin {
            Origin::Stdin | Origin::Reader(_) => None,
            Origin::Path(path) => Some(path.metadata().ok().filter(Metadata::is_file)?.len()),
            Origin::Bytes(bytes) => Some(bytes.len() as u64),
        }
    }

    /// Its bytes, and the file that they come from if that is an ordinary one.
    pub(super) fn open(&self) -> Result<(BoxedRead, Option<OpenFile>), Cause> {
        Ok(match &self.origin {
            Origin::Stdin => match OpenFile::stdin() {
                Some(file) => (Box::new(file), None),
                None => (Box::new(io::stdin()), None),
            },
            Origin::Bytes(bytes) => (Box::new(Cursor::new(Arc::clone(bytes))), None),
            Origin::Reader(reader) => (lock(reader).take().ok_or(Cause::AlreadyRead)?, None),
            Origin::Path(path) if self.length().is_none() => (Box::new(File::open(path)?), None),
            Origin::Path(path) => {
                let file = OpenFile::new(File::open(path)?)?;
                (Box::new(file.clone()), Some(file))
            }
        })
    }

    /// A folder's puzzle files, or else the source itself, each with any reason not to open it.
    pub(super) fn expand(self) -> Vec<(Self, Option<Cause>)> {
        match self.path().filter(|path| path.is_dir()).map(folder::files) {
            None => vec![(self, None)],
            Some(files) if files.is_empty() => vec![(self, Some(Cause::EmptyFolder))],
            Some(files) => Vec::from_iter(
                files
                    .into_iter()
                    .map(|(path, why)| (Self::from_path(path), why)),
            ),
        }
    }
}
