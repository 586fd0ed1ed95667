//! Notices a board that is drawn in a way that no grammar reads, such as `|___2|___2|` or
//! `<td>2</td><td>4</td>`. Each of its lines would pass for prose, but two running are too alike.

use super::number::Value;
use super::stated_answers;
use crate::puzzle::Notation;

pub(super) const IS_DRAWN: &str = "this may be a row of a board, with marks around its cells: \
    put only spaces or commas between them";

/// The last line of prose, if it could be a row.
#[derive(Default)]
pub(super) struct Drawing(Option<Outline>);

struct Outline {
    /// All but its numbers and spaces.
    marks: String,
    width: usize,
    tiles: usize,
    has_words: bool,
}

impl Drawing {
    /// Takes a line of prose, and tells whether it is part of a drawing.
    pub fn takes(&mut self, text: &str, notation: Notation) -> bool {
        let last = std::mem::replace(&mut self.0, Outline::of(text, notation));
        self.0
            .as_ref()
            .is_some_and(|this| this.is_barred() || last.is_some_and(|last| this.is_like(&last)))
    }

    pub fn end(&mut self) {
        self.0 = None;
    }
}

impl Outline {
    /// Tiles between bars need no second line.
    fn is_barred(&self) -> bool {
        self.tiles > 0 && !self.has_words && self.marks.matches(['|', '│']).count() > 2
    }

    fn is_like(&self, other: &Self) -> bool {
        let is_as_wide = self.width == other.width && !self.has_words && !other.has_words;
        (self.marks == other.marks || is_as_wide) && self.tiles + other.tiles > 0
    }

    fn of(text: &str, notation: Notation) -> Option<Self> {
        let text = text.trim().trim_end_matches([',', ';']);
        let numbers = text.split(|letter: char| !letter.is_ascii_digit());
        let mut numbers = numbers.filter(|number| !number.is_empty());
        let count = |count, number: &str| {
            Value::parse(number.as_bytes())
                .rank(notation)
                .and(Some(count + 1))
        };
        let tiles = numbers.try_fold(0, count)?;
        let has_words = text.contains(char::is_alphabetic);
        let is_title = has_words && (tiles < 2 || has_word_between_numbers(text));
        let is_fence = text.chars().all(|letter| "`~*\"'".contains(letter));
        (!is_title && !is_fence && stated_answers::read(text).values.is_empty()).then(|| Self {
            marks: text.replace(|letter: char| letter.is_ascii_digit() || letter == ' ', ""),
            width: text.chars().count(),
            tiles,
            has_words,
        })
    }
}

/// As in `Board 2 of 4`. The name of an HTML tag is no word.
fn has_word_between_numbers(text: &str) -> bool {
    let inside = text.trim_matches(|letter: char| !letter.is_ascii_digit());
    let mut untagged = inside
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |(_, after)| after));
    untagged.any(|part| part.contains(char::is_alphabetic))
}
