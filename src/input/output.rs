//! Where the parsers put what they find in one source.

use super::chunk::{Chunk, Note};
use super::error::{Fault, InputError};
use super::source::Source;
use super::stated_answers::{Answer, Claim, Stated, Strength};
use crate::puzzle::Batch;

pub(super) struct Output {
    keep_going: bool,
    chunk: Chunk,
    /// The last board is held back, since its answer or a row too many may follow. Size 0 is none.
    held_size: usize,
    held_ranks: Vec<u8>,
    held_note: Note,
    stated: Stated,
    /// An answer came before the first board, so answers belong to the board after them.
    answers_lead: bool,
    /// Added to the cause of an error in the first board.
    pub advice: &'static str,
    /// The error that ends the whole run, unless the reader is to keep going.
    pub failure: Option<InputError>,
    /// Nothing more of this source can be read.
    pub is_closed: bool,
}

impl Output {
    pub fn new(source: Source, keep_going: bool) -> Self {
        Self {
            keep_going,
            chunk: Chunk::new(source, 0, Batch::new()),
            held_size: 0,
            held_ranks: Vec::new(),
            held_note: Note::default(),
            stated: Stated::default(),
            answers_lead: false,
            advice: "",
            failure: None,
            is_closed: false,
        }
    }

    pub fn source(&self) -> &Source {
        &self.chunk.source
    }

    /// The good and bad boards so far.
    pub fn records(&self) -> u64 {
        self.chunk.earlier + self.chunk.len as u64 + u64::from(self.held_size > 0)
    }

    pub fn board(&mut self, size: usize, ranks: &[u8], mut note: Note) {
        self.release();
        if self.answers_lead {
            self.settle_answer(&mut note);
        }
        (self.held_size, self.held_note) = (size, note);
        ranks.clone_into(&mut self.held_ranks);
    }

    pub fn answers(&mut self, answers: impl IntoIterator<Item = (Answer, Claim)>) {
        for (answer, claim) in answers {
            let Claim::Right(strength) = claim else {
                continue;
            };
            self.answers_lead |= self.records() == 0 && strength >= Strength::Arrow;
            if self.answers_lead || self.held_size > 0 {
                self.stated.hear(answer, strength);
            }
        }
    }

    /// Whether the last board has no tile above 1.
    pub fn could_have_answer_one(&self) -> bool {
        self.held_ranks.iter().all(|&rank| rank <= 1)
    }

    pub fn has_leading_answers(&self) -> bool {
        self.answers_lead
    }

    /// Takes back the last board, which has turned out to be bad.
    pub fn retract(&mut self) {
        self.held_size = 0;
    }

    /// The next board is bad.
    pub fn bad_board(&mut self, fault: Fault, note: Note) {
        self.release();
        self.error(Some(self.records() + 1), fault, note);
    }

    /// The source is bad from here on.
    pub fn bad_source(&mut self, fault: Fault) {
        self.release();
        self.error(None, fault, Note::default());
        self.is_closed = true;
    }

    /// Puts the last board in the chunk: nothing more will be said about it.
    pub fn release(&mut self) {
        let size = std::mem::take(&mut self.held_size);
        if size > 0 {
            let mut note = std::mem::take(&mut self.held_note);
            if !self.answers_lead {
                self.settle_answer(&mut note);
            }
            self.chunk.boards.push_ranks(size, &self.held_ranks);
            self.chunk.push_record(note);
        }
    }

    /// The records that are complete.
    pub fn take_chunk(&mut self) -> Chunk {
        let earlier = self.chunk.earlier + self.chunk.len as u64;
        let next = Chunk::new(self.source().clone(), earlier, Batch::new());
        std::mem::replace(&mut self.chunk, next)
    }

    /// Numbers the records of a chunk that was parsed apart, as the next ones. Those before it
    /// must have been taken.
    pub fn adopt(&mut self, chunk: &mut Chunk) {
        chunk.earlier = self.chunk.earlier;
        self.chunk.earlier += chunk.len as u64;
    }

    /// A JSON `answer` counts as a label, so that another cannot hide behind it.
    fn settle_answer(&mut self, note: &mut Note) {
        if let Some(own) = note.answer.take() {
            self.stated.hear(own, Strength::Named);
        }
        note.answer = self.stated.take();
    }

    fn error(&mut self, board: Option<u64>, mut fault: Fault, note: Note) {
        if self.is_closed {
            return;
        } else if board == Some(1) {
            fault.cause += self.advice;
        }
        let error = InputError::new(self.source().name(), board, fault);
        self.stated.take();
        if self.keep_going {
            self.chunk.push_record(Note {
                error: Some(error),
                ..note
            });
        } else {
            (self.failure, self.is_closed) = (Some(error), true);
        }
    }
}
