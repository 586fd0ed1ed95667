//! The `.out` or `.ans` file beside a file of boards, read an answer at a time.

use std::fs::File;
use std::io::{BufReader, Bytes, Read};
use std::{fmt, mem};

use super::decode::{self, Encoding, HAS_NUL, Stream};
use super::error::{Fault, InputError, Place};
use super::number::Value;
use super::options::LONGEST_NUMBER;
use super::source::Source;

/// Answers in order, one for each board of another file. Labels (`Case #1:`, `#1`) and best lines
/// (`LUR`, `-`) are passed over.
pub struct AnswerFile {
    name: String,
    bytes: Bytes<BufReader<Stream>>,
    /// Where the last byte was.
    line: u64,
    column: u64,
    line_ended: bool,
    taken: u64,
}

impl AnswerFile {
    /// The file of the same stem as `boards` that ends in `.out` or `.ans`, if there is one.
    pub fn beside(boards: &Source, encoding: Option<Encoding>) -> Result<Option<Self>, InputError> {
        let Some(boards) = boards.path() else {
            return Ok(None);
        };
        let is_zipped = boards
            .extension()
            .is_some_and(|extension| extension == "gz");
        let unzipped = if is_zipped {
            &boards.with_extension("")
        } else {
            boards
        };
        let candidates = ["out", "ans"].map(|extension| unzipped.with_extension(extension));
        let Some(path) = candidates
            .iter()
            .find(|&path| path != boards && path.is_file())
        else {
            return Ok(None);
        };
        let name = path.display().to_string();
        let file = File::open(path)
            .map_err(|error| InputError::new(&name, None, Fault::nowhere(error)))?;
        let bytes = BufReader::new(decode::utf8(Box::new(file), encoding)).bytes();
        Ok(Some(Self {
            name,
            bytes,
            line: 1,
            column: 0,
            line_ended: false,
            taken: 0,
        }))
    }

    /// The next board's answer. It is an error if none is left.
    pub fn next_answer(&mut self) -> Result<u64, InputError> {
        self.taken += 1;
        let missing = format!("the answers end before board {}", self.taken);
        let (word, place) = self
            .next_number()?
            .ok_or_else(|| self.error(Fault::nowhere(missing)))?;
        Value::parse(word.as_bytes()).whole().ok_or_else(|| {
            let cause = if word.contains('\0') {
                HAS_NUL.into()
            } else {
                format!("{word:?} is not an answer")
            };
            self.error(place.fault(cause))
        })
    }

    /// Fails if any answer is left.
    pub fn finish(mut self) -> Result<(), InputError> {
        let Some((_, place)) = self.next_number()? else {
            return Ok(());
        };
        Err(self.error(place.fault(format!(
            "there are more answers than the {} boards",
            self.taken
        ))))
    }

    /// The next word that is neither a label nor a line of moves.
    fn next_number(&mut self) -> Result<Option<(String, Place)>, InputError> {
        while let Some((word, place)) = self.word()? {
            let is_label =
                word.eq_ignore_ascii_case("case") || word.starts_with('#') || word.ends_with(':');
            if !is_label && word != "-" && !word.chars().all(|letter| "UDLR".contains(letter)) {
                return Ok(Some((word, place)));
            }
        }
        Ok(None)
    }

    fn word(&mut self) -> Result<Option<(String, Place)>, InputError> {
        let (mut word, mut start) = (Vec::new(), (0, 0));
        while word.len() <= LONGEST_NUMBER
            && let Some(byte) = self.bytes.next()
        {
            let byte = byte.map_err(|error| self.error(Fault::nowhere(error)))?;
            if mem::replace(&mut self.line_ended, byte == b'\n') {
                (self.line, self.column) = (self.line + 1, 0);
            }
            if word.is_empty() {
                start = (self.line, self.column);
            }
            self.column += 1;
            if !byte.is_ascii_whitespace() {
                word.push(byte);
            } else if !word.is_empty() {
                break;
            }
        }
        let word = String::from_utf8_lossy(&word).into_owned();
        let place = Place::new(start.0, start.1, "", &word);
        Ok((!word.is_empty()).then_some((word, place)))
    }

    fn error(&self, fault: Fault) -> InputError {
        InputError::new(&self.name, None, fault)
    }
}

impl fmt::Debug for AnswerFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("AnswerFile")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
