//! The judge's exact format and limits.

use super::row::Draft;
use crate::input::cells::Cell;
use crate::input::error::Fault;
use crate::input::line::Line;
use crate::input::number::Value;
use crate::puzzle::{JUDGE_MAX_SIZE, JUDGE_MAX_TILE};

/// The first way in which a line departs from the judge's format.
pub(super) fn check(line: &Line<'_>, cells: &[Cell], draft: &Draft) -> Option<Fault> {
    if let Some((offset, what)) = misspelling(line) {
        return Some(
            line.place(offset)
                .fault(format!("the judge's format does not allow {what}")),
        );
    }
    let is_illegal = |cell: &&Cell| !matches!(cell.value, Value::Whole(0 | 2..=JUDGE_MAX_TILE));
    let (cell, cause) = if let Some(extra) = cells.get(draft.size.max(1)) {
        (
            extra,
            "the judge's format has the size, and each row, on a line of its own".into(),
        )
    } else if !draft.is_open() {
        let size = cells
            .first()
            .filter(|cell| cell.value.size().is_none_or(|size| size > JUDGE_MAX_SIZE))?;
        (
            size,
            format!("the judge allows sizes from 1 to {JUDGE_MAX_SIZE}"),
        )
    } else if let Some(cell) = cells.iter().find(is_illegal) {
        (
            cell,
            format!("the judge allows tiles from 2 to {JUDGE_MAX_TILE}"),
        )
    } else {
        let is_empty = draft.row() == draft.size
            && draft.ranks.iter().all(|&rank| rank == 0)
            && cells.iter().all(|cell| cell.value == Value::Whole(0));
        (
            cells.first().filter(|_| is_empty)?,
            "the judge requires at least one tile".into(),
        )
    };
    Some(line.place(cell.span.start).fault(cause))
}

fn misspelling(line: &Line<'_>) -> Option<(usize, &'static str)> {
    let text = line.text.as_bytes();
    let within = (0..text.len()).find_map(|at| {
        let starts_word = at == 0 || text[at - 1] == b' ';
        match (text[at], text.get(at + 1)) {
            (b' ', next) if starts_word || next.is_none() => Some((at, "an extra space")),
            (b'0', Some(b'0'..=b'9')) if starts_word => Some((at, "a leading zero")),
            (b' ' | b'0'..=b'9', _) => None,
            _ => Some((at, "a character other than a digit or a space")),
        }
    });
    within.or(match line.ending {
        _ if text.is_empty() => Some((0, "a blank line")),
        Some(b"\n") => None,
        Some(b"") => Some((text.len(), "a last line with no line feed")),
        _ => Some((text.len(), "a carriage return")),
    })
}
