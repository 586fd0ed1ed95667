//! The `.out` or `.ans` file beside a file of boards, read an answer at a time.

use std::fs::File;
use std::io::{BufReader, Bytes, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::failure::{Failure, Outcome};

/// The most bytes of a word that are kept.
const LONGEST_WORD: usize = 100;

pub struct AnswerFile {
    path: PathBuf,
    bytes: Bytes<BufReader<DecodeReaderBytes<File, Vec<u8>>>>,
    line: u64,
    /// The last word ended its line.
    line_ended: bool,
}

impl AnswerFile {
    pub fn beside(boards: &Path) -> Outcome<Option<Self>> {
        let unzipped = if boards
            .extension()
            .is_some_and(|extension| extension == "gz")
        {
            &boards.with_extension("")
        } else {
            boards
        };
        let mut candidates = ["out", "ans"]
            .into_iter()
            .map(|extension| unzipped.with_extension(extension));
        let Some(path) = candidates.find(|path| path != boards && path.is_file()) else {
            return Ok(None);
        };
        let file = File::open(&path)
            .map_err(|error| Failure::Usage(format!("{}: {error}", path.display())))?;
        let bytes =
            BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(file)).bytes();
        Ok(Some(Self {
            path,
            bytes,
            line: 1,
            line_ended: false,
        }))
    }

    /// The next answer. Labels (`Case #1:`, `#1`) and best lines (`LUR`, `-`) are passed over.
    pub fn next(&mut self) -> Outcome<Option<u64>> {
        while let Some(word) = self.word()? {
            let is_label =
                word.eq_ignore_ascii_case("case") || word.starts_with('#') || word.ends_with(':');
            if !is_label && word != "-" && !word.chars().all(|letter| "UDLR".contains(letter)) {
                return word
                    .parse()
                    .map(Some)
                    .map_err(|_| self.fault(format_args!("{word:?} is not an answer")));
            }
        }
        Ok(None)
    }

    /// Fails if there are answers left after `boards` boards.
    pub fn finish(mut self, boards: u64) -> Outcome<()> {
        self.next()?.map_or(Ok(()), |_| {
            Err(self.fault(format_args!(
                "there are more answers than the {boards} boards"
            )))
        })
    }

    fn word(&mut self) -> Outcome<Option<String>> {
        let mut word = Vec::new();
        while word.len() < LONGEST_WORD
            && let Some(byte) = self.bytes.next()
        {
            let byte = byte.map_err(|error| self.fault(error))?;
            self.line += u64::from(std::mem::replace(&mut self.line_ended, byte == b'\n'));
            if !byte.is_ascii_whitespace() {
                word.push(byte);
            } else if !word.is_empty() {
                break;
            }
        }
        Ok((!word.is_empty()).then(|| String::from_utf8_lossy(&word).into_owned()))
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::Usage(format!("{}:{}: {cause}", self.path.display(), self.line))
    }
}
