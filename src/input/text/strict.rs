//! The judge's exact format and limits.

use super::draft::Draft;
use super::line::{Cell, Line};
use crate::input::error::Fault;
use crate::input::number::Value;
use crate::puzzle::{JUDGE_MAX_SIZE, JUDGE_MAX_TILE};

/// The first way in which a line, given without its `ending`, departs from the judge's format.
pub(super) fn check(
    line: &Line<'_>,
    ending: &[u8],
    cells: &[Cell],
    draft: &Draft,
) -> Option<Fault> {
    let text = line.text.as_bytes();
    let departure = (0..text.len()).find_map(|at| {
        let starts_word = at == 0 || text[at - 1] == b' ';
        match (text[at], text.get(at + 1)) {
            (b' ', next) if starts_word || next.is_none() => Some((at, "an extra space")),
            (b'0', Some(b'0'..=b'9')) if starts_word => Some((at, "a leading zero")),
            (b' ' | b'0'..=b'9', _) => None,
            _ => Some((at, "a character other than a digit or a space")),
        }
    });
    let departure = departure.or(match ending {
        _ if text.is_empty() => Some((0, "a blank line")),
        b"\n" => None,
        b"" => Some((text.len(), "a last line with no line feed")),
        _ => Some((text.len(), "a carriage return")),
    });
    if let Some((offset, what)) = departure {
        return Some(
            line.place(offset)
                .fault(format!("the judge's format does not allow {what}")),
        );
    }
    if cells.len() > draft.size.max(1) {
        return Some(line.fault(
            &cells[draft.size.max(1)],
            "the judge's format has the size, and each row, on a line of its own",
        ));
    }
    if !draft.is_open() {
        let is_allowed = cells[0]
            .value
            .size()
            .is_some_and(|size| size <= JUDGE_MAX_SIZE);
        return (!is_allowed).then(|| {
            line.fault(
                &cells[0],
                format!("the judge allows sizes from 1 to {JUDGE_MAX_SIZE}"),
            )
        });
    }
    if let Some(cell) = cells
        .iter()
        .find(|cell| !matches!(cell.value, Value::Whole(0 | 2..=JUDGE_MAX_TILE)))
    {
        return Some(line.fault(
            cell,
            format!("the judge allows tiles from 2 to {JUDGE_MAX_TILE}"),
        ));
    }
    let is_empty = draft.ranks.iter().all(|&rank| rank == 0)
        && cells.iter().all(|cell| cell.value == Value::Whole(0));
    (is_empty && draft.row() == draft.size)
        .then(|| line.fault(&cells[0], "the judge requires at least one tile"))
}
