//! Small pieces of wording that several commands share.

use std::fmt::Display;

use crate::{Direction, Solved};

/// `1 board`, `2 boards`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `L`, or `-` for no move.
pub fn line_or_dash(moves: impl IntoIterator<Item = Direction>) -> String {
    let letters = String::from_iter(moves.into_iter().map(Direction::letter));
    if letters.is_empty() {
        "-".into()
    } else {
        letters
    }
}

/// What a sentence that gives the line of `solved` must add.
pub fn caveat(solved: &Solved) -> &'static str {
    match solved.is_shortest() {
        true => "",
        false => " (a shorter line may exist)",
    }
}
