//! Which of a table's columns hold the board.

use super::series::{self, Series};
use crate::input::cause::{Doubt, TableCause};
use crate::input::records::{BoardColumns, Role};
use crate::input::{Cause, Format, Options, Value};
use crate::puzzle::{MAX_SIZE, Notation};

/// The text of each field of a row.
pub(super) type Words = Vec<String>;

/// The board that `names` show, if they are a header above the `rows`.
pub(super) fn by_header(
    names: &[String],
    rows: impl FnOnce() -> Vec<Words>,
    delimiter: u8,
    options: &Options,
) -> Result<Option<BoardColumns>, Cause> {
    let (all, width) = (rows(), names.len());
    let rows = Vec::from_iter(all.iter().filter(|row| row.len() == width));
    let fits = all.is_empty() || !rows.is_empty();
    if let Some(wanted) = &options.board {
        let column = |wanted: &str| {
            names
                .iter()
                .position(|it| it.eq_ignore_ascii_case(wanted.trim()))
        };
        let board = span(wanted, column).filter(|&(first, last)| {
            // Two numbers may also be cells of the first row.
            let is_named = !has_board_data(&names[first..=last]) || count_up(&names[first..=last]);
            fits && is_named && (delimiter != b' ' || first < last)
        });
        return board
            .map(|(first, last)| columns_of(first, last))
            .transpose();
    }
    // Under a title, a list with no quotes may be a row of a grid.
    let holds_lists = |&column: &usize| match (delimiter, width) {
        (b' ', _) => false,
        (b'\t', 1) => all
            .iter()
            .all(|row| is_list(&row[0]) && row[0].starts_with("[[")),
        (_, 1) => {
            delimiter == b','
                && rows
                    .iter()
                    .any(|row| is_list(&row[0]) && (row[0].contains([',', '\n'])))
        }
        _ => rows.iter().any(|row| is_list(&row[column])),
    };
    let lists = Vec::from_iter((0..width).filter(holds_lists).filter(|_| !all.is_empty()));
    let is_named = |&column: &usize| Role::of(names[column].as_bytes()) == Some(Role::Board);
    let named = Vec::from_iter(lists.iter().copied().filter(is_named));
    let fields = names.to_vec();
    // Four numbered columns beside a board are more likely the values of its moves.
    let is_board =
        |&column: &usize| is_named(&column) || rows.iter().all(|row| is_list(&row[column]));
    let cells = numbered(names, options)?.filter(|cells| {
        let is_large = cells.columns.len() > 4;
        let is_sure = options.format == Format::Flat || is_large && delimiter != b' ';
        (fits || is_sure) && (is_large || !lists.iter().any(is_board))
    });
    let is_unlike_grid = |word: &String| word.contains(char::is_numeric) && !is_data(word);
    let odd = (0..width).filter(is_named).find(|&column| {
        width > 1 && delimiter != b' ' && rows.iter().any(|row| is_unlike_grid(&row[column]))
    });
    match (&named[..], cells) {
        (&[column], None) => Ok(Some(BoardColumns::List(column))),
        ([_, ..], _) => Err(Cause::SeveralBoards { fields }),
        ([], Some(cells)) => cells_or_grid(cells, names, &all, options),
        _ if odd.is_some() => Ok(odd.map(BoardColumns::List)),
        _ if lists.is_empty() || has_board_data(names) || width == 1 && delimiter != b',' => {
            Ok(None)
        }
        _ => Err(Cause::NoBoardField {
            name: "board".into(),
            fields,
        }),
    }
}

/// The longest series that makes a board. With [`Format::Flat`], of two the one that starts the line.
fn numbered(names: &[String], options: &Options) -> Result<Option<Series>, Cause> {
    let (mut all, index) = (series::of(names), usize::from(names[0].is_empty()));
    let leads = |it: &Series| {
        it.columns
            .iter()
            .all(|&column| column < index + it.columns.len())
    };
    let area = options.size.map(|size| size * size);
    all.retain(|series| match area {
        Some(area) => series.columns.len() == area || series.columns.len() > area && leads(series),
        None => size_for(series.columns.len(), None).is_ok(),
    });
    let area = area
        .or(all.iter().map(|series| series.columns.len()).max())
        .unwrap_or(0);
    all.retain(|series| series.columns.len() >= area);
    if all.len() > 1 {
        all.retain(|series| options.format == Format::Flat && leads(series));
        if all.is_empty() {
            return Err(Cause::SeveralBoards {
                fields: names.to_vec(),
            });
        }
    }
    Ok(all.pop().map(|mut series| {
        series.columns.truncate(area);
        series
    }))
}

/// A header that names nothing but the cells may instead stand above the columns of a grid.
fn cells_or_grid(
    cells: Series,
    names: &[String],
    rows: &[Words],
    options: &Options,
) -> Result<Option<BoardColumns>, Cause> {
    let area = cells.columns.len();
    let is_alone = names.iter().filter(|name| !name.is_empty()).count() == area;
    let count = rows.iter().take_while(|&row| row != names).count();
    match (options.format == Format::Flat, cells.is_bare) {
        (true, _) if area == 4 && count_up(names) && options.notation == Notation::Exponents => {
            Err(TableCause::HeaderOrBoard.into())
        }
        (false, true) if area == 4 || is_alone && [area - 1, area].contains(&count) => Ok(None),
        (false, false) if area == 4 && is_alone && count % 4 == 0 => Err(Doubt::FlatOrGrid.into()),
        _ if cells.may_be_transposed => Err(TableCause::RowsOrColumns.into()),
        _ => Ok(Some(BoardColumns::Cells(cells.columns))),
    }
}

/// The board that was asked for by number, or else the first columns. There is at least one of
/// `rows`, and all are as wide as any header.
pub(super) fn by_place(
    header: Option<&Words>,
    rows: &[&Words],
    options: &Options,
) -> Result<BoardColumns, Cause> {
    let width = rows[0].len();
    let missing = |name: &str| Cause::NoBoardField {
        name: name.into(),
        fields: header
            .cloned()
            .unwrap_or_else(|| (1..=width).map(|it| it.to_string()).collect()),
    };
    if let Some(wanted) = &options.board {
        let column = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
        let found = span(wanted, column).filter(|&(_, last)| last < width);
        let (first, last) = found.ok_or_else(|| missing(wanted))?;
        return columns_of(first, last);
    }
    // pandas gives its index no name. A delimiter may end each line.
    let index = usize::from(header.is_some_and(|names| names[0].is_empty()));
    let square = (width - index).isqrt();
    let is_padded = rows
        .iter()
        .all(|row| row[index + square.pow(2)..].iter().all(String::is_empty));
    if header.is_some() && (!is_padded || options.size.is_some_and(|size| size < square)) {
        return Err(missing("board"));
    }
    let cells = size_for(width - index, options.size.or(is_padded.then_some(square)))?.pow(2);
    // A turn or a score is seldom a tile, while a typo is rare.
    let is_cell = |word: &String| {
        word.is_empty()
            || Value::parse(word.as_bytes())
                .rank(options.notation)
                .is_some()
    };
    let strays = Vec::from_iter(
        (0..width).map(|column| rows.iter().filter(|row| !is_cell(&row[column])).count()),
    );
    let is_board = |strays: &[usize]| strays.iter().all(|&strays| strays == 0);
    match (index..index + cells).find(|&column| 8 * strays[column] >= rows.len()) {
        Some(column) if strays[column..].windows(cells).any(is_board) => {
            Err(TableCause::NotCells { column: column + 1 }.into())
        }
        _ => Ok(BoardColumns::Cells((index..index + cells).collect())),
    }
}

/// The first and the last column of `NAME` or `FIRST:LAST`.
fn span(wanted: &str, column: impl Fn(&str) -> Option<usize>) -> Option<(usize, usize)> {
    let range = || {
        wanted
            .split_once(':')
            .and_then(|(first, last)| column(first).zip(column(last)))
    };
    let found = column(wanted).map(|only| (only, only)).or_else(range);
    found.filter(|(first, last)| first <= last)
}

fn columns_of(first: usize, last: usize) -> Result<BoardColumns, Cause> {
    if first == last {
        return Ok(BoardColumns::List(first));
    }
    size_for(last + 1 - first, None)?;
    Ok(BoardColumns::Cells((first..=last).collect()))
}

/// The size of a flat board in `found` columns, given the `size` that was asked for.
pub(in crate::input) fn size_for(found: usize, size: Option<usize>) -> Result<usize, TableCause> {
    let is_named = size.is_some();
    match size.unwrap_or(found.isqrt()) {
        size if !(1..=MAX_SIZE).contains(&size) => Err(TableCause::CellCount),
        size if size * size > found => Err(TableCause::TooFewCells { size, found }),
        size if size * size < found && !is_named => Err(TableCause::NotSquare { cells: found }),
        size => Ok(size),
    }
}

/// Whether `word` is a number, or a list of them.
pub(super) fn is_data(word: &str) -> bool {
    Value::parse(word.as_bytes()) != Value::Word || is_list(word)
}

pub(super) fn has_board_data(words: &[String]) -> bool {
    words.iter().any(|word| is_data(word))
}

/// Whether `names` are numbers that count up.
fn count_up(names: &[String]) -> bool {
    let number = |name: &String| name.parse::<u32>().ok().map(u64::from);
    let is_next =
        |pair: &[String]| number(&pair[0]).is_some_and(|it| number(&pair[1]) == Some(it + 1));
    names.len() > 1 && names.windows(2).all(is_next)
}

fn is_list(word: &str) -> bool {
    let count = |marks: [char; 2]| word.matches(marks).count();
    word.trim_start_matches("array").starts_with(['[', '('])
        && word.ends_with([']', ')'])
        && word.contains(char::is_numeric)
        && count(['[', '(']) == count([']', ')'])
}
