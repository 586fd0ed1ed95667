//! The files that a folder stands for.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::input::Cause;
use crate::input::options::EXTENSIONS;

/// Beside an input, a `.txt` file with such a name, give or take a number, holds its answers.
const ANSWERS: [&str; 6] = ["out", "output", "ans", "answer", "answers", "expected"];
const PROSE: [&str; 2] = ["readme", "license"];

/// In natural order, each with any reason not to open it.
pub(super) fn files(folder: &Path) -> Vec<(PathBuf, Option<Cause>)> {
    let name = |entry: &DirEntry| entry.file_name().to_string_lossy().into_owned();
    let natural_order = move |a: &DirEntry, b: &DirEntry| {
        natord::compare_ignore_case(&name(a), &name(b)).then(a.file_name().cmp(b.file_name()))
    };
    let walk = WalkDir::new(folder).follow_links(true);
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !name(entry).starts_with('.');
    let mut files = Vec::new();
    for entry in walk
        .sort_by(natural_order)
        .into_iter()
        .filter_entry(is_visible)
    {
        match entry {
            Ok(entry)
                if entry.file_type().is_file()
                    && EXTENSIONS.contains(&&*split_name(entry.path()).1) =>
            {
                files.push((entry.into_path(), None));
            }
            Ok(_) => {}
            Err(error) => files.push((
                error.path().unwrap_or(folder).into(),
                Some(io::Error::from(error).into()),
            )),
        }
    }
    let is_named = |path: &Path, words: &[&str]| {
        let (word, extension) = split_name(path);
        extension == "txt" && words.contains(&&*word)
    };
    let inputs = files
        .iter()
        .filter(|(path, _)| !is_named(path, &ANSWERS) && !is_named(path, &PROSE));
    let folders: HashSet<_> = inputs.map(|(path, _)| path.with_file_name("")).collect();
    files.retain(|(path, _)| {
        let is_left_out = is_named(path, &PROSE)
            || is_named(path, &ANSWERS) && folders.contains(&path.with_file_name(""));
        if is_left_out {
            log::info!(
                "{}: left out, since its name says that it holds no boards",
                path.display()
            );
        }
        !is_left_out
    });
    files
}

/// A file's name without its numbers, and its ending before any `.gz`, in lower case.
fn split_name(path: &Path) -> (String, String) {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let (stem, extension) = name
        .trim_end_matches(".gz")
        .rsplit_once('.')
        .unwrap_or_default();
    (
        stem.trim_matches(|letter: char| !letter.is_alphabetic())
            .into(),
        extension.into(),
    )
}
