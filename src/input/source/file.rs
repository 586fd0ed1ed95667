//! An ordinary file, which must not change while it is read.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::time::SystemTime;

use crate::input::Cause;

/// Its clones share their position.
#[derive(Clone)]
pub(in crate::input) struct OpenFile {
    file: Arc<File>,
    /// Its length, and when it was last written.
    version: (u64, Option<SystemTime>),
}

impl OpenFile {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self {
            version: version(&file)?,
            file: Arc::new(file),
        })
    }

    /// Standard input, if the shell has put a file there.
    pub fn stdin() -> Option<Self> {
        #[cfg(unix)]
        let file = std::os::fd::AsFd::as_fd(&io::stdin())
            .try_clone_to_owned()
            .ok()
            .map(File::from);
        #[cfg(windows)]
        let file = std::os::windows::io::AsHandle::as_handle(&io::stdin())
            .try_clone_to_owned()
            .ok()
            .map(File::from);
        #[cfg(not(any(unix, windows)))]
        let file = None::<File>;
        let file = file?;
        file.metadata()
            .ok()?
            .is_file()
            .then(|| Self::new(file).ok())?
    }

    #[cfg(unix)]
    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let outcome = std::os::unix::fs::FileExt::read_exact_at(&*self.file, buffer, offset);
        self.check().and(outcome)
    }

    #[cfg(not(unix))]
    pub fn read_at(&self, _: &mut [u8], _: u64) -> io::Result<()> {
        unreachable!("files are read as streams here")
    }

    /// It follows each read, so that no byte of a later version is ever parsed.
    fn check(&self) -> io::Result<()> {
        match version(&self.file)? == self.version {
            true => Ok(()),
            false => Err(io::Error::other(Cause::Changed)),
        }
    }
}

fn version(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
    let metadata = file.metadata()?;
    Ok((metadata.len(), metadata.modified().ok()))
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.check().map(|()| count)
    }
}

impl Seek for OpenFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
