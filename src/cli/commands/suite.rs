//! `tilemax suite`: writes a test set into a folder.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use clap::Args;

use crate::cli::args::DepthFlag;
use crate::cli::destination::{Destination, print};
use crate::cli::failure::{Failure, Outcome, Status};
use crate::cli::{messages, progress};
use crate::diagnose::Suite;
use crate::parallel::lock;

#[derive(Args)]
pub struct SuiteCommand {
    /// The folder to write NN.in, NN.out and a README into
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The same seed gives the same cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Replace files of the same names
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    depth: DepthFlag,
}

impl SuiteCommand {
    pub fn run(self) -> Outcome {
        let done = Mutex::new(0.0);
        let suite = progress::watch(
            || Some(("choosing cases".into(), Some(*lock(&done)))),
            || Suite::new(self.depth.depth, self.seed, &|share| *lock(&done) = share),
        )?;
        let files = suite.files().into_iter();
        let files = Vec::from_iter(files.map(|(name, text)| (self.folder.join(name), text)));
        for (path, text) in files.iter().filter(|_| !self.force) {
            if fs::read(path).is_ok_and(|old| old != text.as_bytes()) {
                return Err(Failure::Usage(format!(
                    "{} would be lost: choose another folder, or pass --force",
                    path.display()
                )));
            }
        }
        fs::create_dir_all(&self.folder).map_err(Failure::writing(&self.folder))?;
        for (path, text) in files {
            Destination::open(Some(&path))?.write_whole(text)?;
        }
        if !suite.missed().is_empty() {
            messages::warning(format_args!(
                "at this depth, no case was found for some forms of {}",
                suite.missed_names()
            ));
        }
        print(suite.table()).map(|()| Status::Done)
    }
}
