//! The `.out` or `.ans` file beside a file of boards, read a claim at a time.

use std::io::{BufReader, Bytes, Read};
use std::path::PathBuf;

use crate::input::options::LONGEST_RECORD;
use crate::input::source::{self, BoxedRead};
use crate::input::{Cause, Chunk, Encoding, InputError, Place, Position, Source};
use crate::puzzle::{Claim, Line};

/// Follows the chunks of a reader, with the answer file of each one's source.
pub(crate) struct AnswerFiles {
    encoding: Option<Encoding>,
    keeps_going: bool,
    /// The current source's, once it has been looked for.
    file: Option<Option<AnswerFile>>,
    /// A bad board may have been several or none, so the answers need not end with the source.
    has_lost_count: bool,
}

impl AnswerFiles {
    pub fn new(encoding: Option<Encoding>, keeps_going: bool) -> Self {
        Self {
            encoding,
            keeps_going,
            file: None,
            has_lost_count: false,
        }
    }

    /// A claim for each board of `chunk`, if its source has such a file. Chunks must come in order.
    pub fn claims(&mut self, chunk: &Chunk) -> Result<Option<Vec<Claim>>, InputError> {
        if self.file.is_none() {
            // A board that was skipped may have been bad.
            let has_skipped = chunk.records().next().is_some_and(|it| it.index() > 1);
            self.has_lost_count = self.keeps_going && has_skipped;
            self.file = Some(AnswerFile::beside(chunk.source(), self.encoding)?);
        }
        let mut claims = None;
        if let Some(Some(file)) = &mut self.file {
            let claims = claims.insert(Vec::new());
            for record in chunk.records() {
                self.has_lost_count |= record.error().is_some();
                let claim = match file.claim_for(record.index()) {
                    Err(_) if self.has_lost_count => Claim::default(),
                    claim => claim?,
                };
                claims.extend(record.error().is_none().then_some(claim));
            }
            if chunk.ends_source && !self.has_lost_count {
                file.finish()?;
            }
        }
        self.file.take_if(|_| chunk.ends_source);
        Ok(claims)
    }
}

/// An answer for each board in order, perhaps with a line after it. Labels such as `Case #1:` are
/// passed over.
struct AnswerFile {
    name: String,
    bytes: Bytes<BufReader<BoxedRead>>,
    position: Position,
    taken: u64,
    /// A word that was read to find the end of a line.
    ahead: Option<(String, Place)>,
}

impl AnswerFile {
    fn beside(boards: &Source, encoding: Option<Encoding>) -> Result<Option<Self>, InputError> {
        let Some(boards) = boards.path() else {
            return Ok(None);
        };
        let unzipped = match boards.extension() {
            Some(extension) if extension == "gz" => &boards.with_extension(""),
            _ => boards,
        };
        let candidates = ["out", "ans"].map(|extension| unzipped.with_extension(extension));
        let is_there = |path: &PathBuf| path != boards && path.is_file();
        let Some(file) = candidates.into_iter().find(is_there).map(Source::from_path) else {
            return Ok(None);
        };
        let (bytes, _) = file
            .open()
            .map_err(|why| InputError::new(why).in_source(file.name(), None))?;
        Ok(Some(Self {
            name: file.name().into(),
            bytes: BufReader::new(source::utf8(bytes, encoding)).bytes(),
            position: Position::default(),
            taken: 0,
            ahead: None,
        }))
    }

    /// The claim for the board with this number, from 1. It passes over those that come before it.
    fn claim_for(&mut self, board: u64) -> Result<Claim, InputError> {
        loop {
            self.taken += 1;
            let board_next = self.taken;
            let claim = self
                .next_claim()?
                .ok_or_else(|| self.error(Cause::TooFewAnswers { board: board_next }))?;
            if self.taken >= board {
                return Ok(claim.0);
            }
        }
    }

    /// Fails if any answer is left.
    fn finish(&mut self) -> Result<(), InputError> {
        let boards = self.taken;
        match self.next_claim()? {
            Some((_, place)) => Err(self.error(Cause::TooManyAnswers { boards }).at(place)),
            None => Ok(()),
        }
    }

    fn next_claim(&mut self) -> Result<Option<(Claim, Place)>, InputError> {
        let (answer, place) = loop {
            match self.next_word()? {
                Some((word, _)) if is_label(&word) => {}
                Some((word, place)) if word.contains('\0') => {
                    return Err(self.error(Cause::NulByte).at(place));
                }
                Some(answer) => break answer,
                None => return Ok(None),
            }
        };
        let (mut line, mut line_number) = (String::new(), place.line);
        while let Some((word, place)) = self.next_word()? {
            // Any other word that starts a line of the file is the next answer, though it is no number.
            let is_next = place.line > line_number && word.parse::<Line>().is_err();
            if is_next || is_label(&word) || word.contains(|letter: char| letter.is_ascii_digit()) {
                self.ahead = Some((word, place));
                break;
            }
            (line, line_number) = (line + " " + &word, place.line);
        }
        let claim = Claim {
            answer: Some(super::answer(&answer)),
            ..Claim::default()
        };
        Ok(Some((
            if line.is_empty() {
                claim
            } else {
                claim.line(&line)
            },
            place,
        )))
    }

    fn next_word(&mut self) -> Result<Option<(String, Place)>, InputError> {
        if self.ahead.is_some() {
            return Ok(self.ahead.take());
        }
        let (mut word, mut start) = (Vec::new(), self.position);
        while word.len() <= LONGEST_RECORD
            && let Some(byte) = self.bytes.next()
        {
            let byte = byte.map_err(|error| self.error(error.into()))?;
            match byte {
                b'\n' => self.position.end_line(),
                _ => self.position.characters += 1,
            }
            match byte.is_ascii_whitespace() {
                true if word.is_empty() => start = self.position,
                true => break,
                false => word.push(byte),
            }
        }
        let word = String::from_utf8_lossy(&word).into_owned();
        let place = start.place("", &word);
        Ok((!word.is_empty()).then_some((word, place)))
    }

    fn error(&self, cause: Cause) -> InputError {
        InputError::new(cause).in_source(&self.name, None)
    }
}

fn is_label(word: &str) -> bool {
    word.eq_ignore_ascii_case("case") || word.starts_with('#') || word.ends_with(':')
}
