//! Answers and boards as plain text.

use super::digits::{DIGITS, buffer};
use super::{Columns, each_move};
use crate::puzzle::{Batch, Line};
use crate::solver::{Results, Row, Solved};

/// A quicker way to write the rows of results that are settled and have no lines.
pub fn bare_rows(results: &Results) -> Vec<u8> {
    let (answers, values, digits) = (results.answers(), results.move_values(), &*DIGITS);
    let numbers = answers.len() + 4 * values.len();
    let mut out = buffer(numbers, answers.clone().fold(0, |all, one| all | one));
    let end = match values.is_empty() {
        true => answers.fold(0, |at, answer| digits.put(&mut out, at, answer, b'\n')),
        false => answers.zip(values).fold(0, |mut at, (answer, values)| {
            at = digits.put(&mut out, at, answer, b' ');
            for (value, end) in values.into_iter().zip(*b"   \n") {
                at = digits.put(&mut out, at, value, end);
                if value == 0 {
                    out[at - 2] = b'-';
                }
            }
            at
        }),
    };
    out.truncate(end);
    out
}

/// The answer and any values of the first moves, and then the lines of the same. `-` is none.
pub fn rows<'a>(rows: impl Iterator<Item = Row<'a>>, columns: Columns) -> Vec<u8> {
    let (mut out, mut digits) = (Vec::new(), itoa::Buffer::new());
    for row in rows {
        let Ok(solved) = &row.result else {
            out.extend(b"error\n");
            continue;
        };
        let firsts = columns.each_move.then(|| each_move(solved));
        out.extend(digits.format(solved.answer()).as_bytes());
        for first in firsts.iter().flatten() {
            out.push(b' ');
            out.extend(first.map_or("-", |it| digits.format(it.answer())).bytes());
        }
        if columns.moves {
            write_line(&mut out, solved.line());
            for first in firsts.iter().flatten() {
                write_line(&mut out, first.and_then(Solved::line));
            }
        }
        out.push(b'\n');
    }
    out
}

#[inline]
fn write_line(out: &mut Vec<u8>, line: Option<&Line>) {
    out.push(b' ');
    if let Some(line) = line {
        out.extend(line.letters());
    }
    if out.ends_with(b" ") {
        out.push(b'-');
    }
}

/// Each board's size and then its rows, or if `is_flat`, its cells on one line.
pub fn boards(boards: &Batch, is_flat: bool) -> Vec<u8> {
    let (mut tiles, digits, mut at) = (boards.tiles(), &*DIGITS, 0);
    let largest = boards.tile_range().map_or(0, |tiles| *tiles.end());
    let mut out = buffer(tiles.len() + 2 * boards.len(), largest);
    for size in boards.sizes() {
        let (rows, width, gap) = if is_flat {
            (1, size * size, b',')
        } else {
            (size, size, b' ')
        };
        if !is_flat {
            out[at] = b'0' + size as u8 / 10;
            at += usize::from(size >= 10);
            out[at..at + 2].copy_from_slice(&[b'0' + size as u8 % 10, b'\n']);
            at += 2;
        }
        for _ in 0..rows {
            for tile in tiles.by_ref().take(width) {
                at = digits.put(&mut out, at, tile, gap);
            }
            out[at - 1] = b'\n';
        }
    }
    out.truncate(at);
    out
}
