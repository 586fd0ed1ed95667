//! What someone says of a board.

use super::Line;
use crate::names::ParseError;

/// An answer, a line or both, for [`Results::judge`](crate::Results::judge). The default claims
/// nothing. [`Record::claim`](crate::input::Record::claim) gives the one that an input makes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Claim {
    pub(crate) answer: Option<Answer>,
    pub(crate) line: Option<Result<Line, ParseError>>,
    pub(crate) needs_line: bool,
    pub(crate) is_shortest: bool,
}

/// An answer as it was stated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Whole(u64),
    /// What no board gives: `16.5`, `-8`, or for two labels that disagree, `8 and 16`.
    Impossible(Box<str>),
    /// What is no number at all.
    Unreadable(Box<str>),
}

impl Claim {
    /// That this is the largest tile within reach.
    pub fn answer(mut self, answer: u64) -> Self {
        self.answer = Some(Answer::Whole(answer));
        self
    }

    /// That the [`Line`] in this text reaches that tile. Any other text is judged unreadable.
    pub fn line(mut self, text: &str) -> Self {
        self.line = Some(text.parse());
        self
    }

    /// Requires a line: an answer alone is then judged missing.
    pub fn needs_line(self, needs_line: bool) -> Self {
        Self { needs_line, ..self }
    }

    /// Requires a line that is as short as the best one.
    pub fn shortest(self, is_shortest: bool) -> Self {
        Self {
            is_shortest,
            ..self
        }
    }

    /// Whether it has neither an answer nor a line.
    pub fn is_empty(&self) -> bool {
        self.answer.is_none() && self.line.is_none()
    }
}

impl std::fmt::Display for Answer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Whole(answer) => answer.fmt(formatter),
            Self::Impossible(text) | Self::Unreadable(text) => formatter.pad(text),
        }
    }
}
