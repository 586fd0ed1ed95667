//! Bad input: its cause, its place and the advice that goes with it.

mod advice;
pub mod cause;

use std::fmt;

use super::Place;
pub use advice::Advice;
pub(crate) use advice::{Setting, Terms};
use cause::Cause;

/// An error that has no place yet, after its offset in the bytes that were parsed.
pub(super) type Fault = (usize, InputError);

/// Input that could not be read. It displays as `file:line:column: board N: cause`.
///
/// ```
/// use tilemax::Board;
/// use tilemax::input::{Advice, Cause};
///
/// let error = "2 2\n3 0".parse::<Board>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(2), Some(1)));
/// assert!(matches!(error.kind(), Cause::NotATile { word, .. } if word == "3"));
/// assert!(error.suggestions().eq([Advice::Exponents]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    source: String,
    board: Option<u64>,
    place: Option<Place>,
    cause: Cause,
    hints: Vec<Advice>,
}

// An error is put together on its way out: each layer adds what it knows.
impl InputError {
    pub(super) fn new(cause: impl Into<Cause>) -> Self {
        Self(Box::new(Details {
            source: String::new(),
            board: None,
            place: None,
            cause: cause.into(),
            hints: Vec::new(),
        }))
    }

    pub(super) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(super) fn in_source(mut self, name: &str, board: Option<u64>) -> Self {
        (self.0.source, self.0.board) = (name.to_owned(), board);
        self
    }

    /// Makes the cause a part of a larger one.
    pub(super) fn wrap(mut self, outer: impl FnOnce(Box<Cause>) -> Cause) -> Self {
        self.0.cause = outer(Box::new(self.0.cause));
        self
    }

    pub(super) fn hint(mut self, hint: impl Into<Option<Advice>>) -> Self {
        self.0.hints.extend(hint.into());
        self
    }

    pub(super) fn without_hints(mut self) -> Self {
        self.0.hints.clear();
        self
    }
}

impl InputError {
    /// The name of the file or stream.
    pub fn source_name(&self) -> &str {
        &self.0.source
    }

    /// The line, from 1, unless the fault is with the source as a whole.
    pub fn line(&self) -> Option<u64> {
        Some(self.0.place.as_ref()?.line)
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> Option<u64> {
        Some(self.0.place.as_ref()?.column)
    }

    /// The board's number in its source, from 1, if the fault is with one board.
    pub fn board(&self) -> Option<u64> {
        self.0.board
    }

    /// The text of the line just before the fault, and from the fault on. It is the input's own
    /// text, control characters included.
    pub fn excerpt(&self) -> Option<(&str, &str)> {
        let Place { before, after, .. } = self.0.place.as_ref()?;
        Some((before, after))
    }

    /// What is wrong.
    pub fn kind(&self) -> &Cause {
        &self.0.cause
    }

    /// What to try: the remedy for the cause if it has one, and then guesses at what was meant.
    pub fn suggestions(&self) -> impl Iterator<Item = Advice> {
        let remedy = self.kind().remedy();
        remedy.into_iter().chain(self.hints().iter().cloned())
    }

    /// The guesses alone. Unlike the remedy, they are no part of the error's message.
    pub(crate) fn hints(&self) -> &[Advice] {
        &self.0.hints
    }

    /// The place, the cause and its remedy, on one line.
    pub(crate) fn message(&self, terms: Terms) -> String {
        let mut message = self.source_name().to_owned();
        if let Some(Place { line, column, .. }) = self.0.place {
            message += &format!(":{line}:{column}");
        }
        if let Some(board) = self.board() {
            message += &format!(": board {board}");
        }
        message + ": " + &self.kind().with_remedy(terms)
    }

    /// `text`, and then a line for each hint.
    #[cfg(feature = "python")]
    pub(crate) fn with_hints(&self, text: String, terms: Terms) -> String {
        let add = |text, hint: &Advice| format!("{text}\n{}", hint.in_terms(terms));
        self.hints().iter().fold(text, add)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message(Terms::LIBRARY))
    }
}

impl std::error::Error for InputError {}
