//! The rule of `docs/formats.md`: with no flag, a file gives the boards that were written, or an
//! error.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use tilemax::Board;

use crate::common::seeded;
use crate::read;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Judge,
    Grids,
    Markdown,
    Flat,
    /// A grid for each board, under numbered columns and beside numbered rows.
    Pandas,
    /// The same, with a row for each board.
    PandasFlat,
    ThenJson,
}

#[derive(Clone, Debug)]
struct Style {
    shape: Shape,
    separator: &'static str,
    empty: &'static str,
    between: &'static str,
    line_end: &'static str,
}

fn style() -> impl Strategy<Value = Style> {
    use Shape::*;
    let shapes = select(
        &[
            Judge, Grids, Grids, Markdown, Flat, Pandas, PandasFlat, ThenJson,
        ][..],
    );
    let empties = select(
        &[
            "0", "0", "0", "0", "0.0", "", "", ".", "-", "_", "x", "NaN", "#DIV/0!",
        ][..],
    );
    let betweens = select(&["", "\n", "Next board\n", "\n# note\n"][..]);
    let parts = (
        shapes,
        select(&[" ", ",", ", ", ";", "\t"][..]),
        empties,
        betweens,
        select(&["\n", "\r\n"][..]),
    );
    parts.prop_map(|(shape, separator, empty, between, line_end)| Style {
        shape,
        // Between spaces, a blank cell leaves no trace.
        separator: if separator == " " && (empty.is_empty() || matches!(shape, Pandas | PandasFlat))
        {
            ","
        } else {
            separator
        },
        empty,
        between,
        line_end,
    })
}

fn write(boards: &[Board], style: &Style) -> String {
    let cell = |tile: &u64| {
        if *tile == 0 {
            style.empty.into()
        } else {
            tile.to_string()
        }
    };
    let join = |tiles: &[u64], separator| Vec::from_iter(tiles.iter().map(cell)).join(separator);
    let line = |tiles: &[u64]| join(tiles, style.separator) + "\n";
    let numbered = |rows: &[Vec<u64>]| {
        let header = (0..rows[0].len()).map(|column| format!("{}{column}", style.separator));
        let rows = rows
            .iter()
            .enumerate()
            .map(|(index, row)| format!("{index}{}{}", style.separator, line(row)));
        String::from_iter(header.chain(["\n".into()]).chain(rows))
    };
    let flat = Vec::from_iter(boards.iter().map(|board| Vec::from_iter(board.tiles())));
    let one = |(index, board): (usize, &Board)| {
        let rows = board.to_rows();
        let grid = String::from_iter(rows.iter().map(|row| line(row)));
        match style.shape {
            Shape::ThenJson if index > 0 => format!("{rows:?}\n"),
            Shape::Judge => format!("{}\n{grid}", rows.len()),
            Shape::Markdown => {
                String::from_iter(rows.iter().map(|row| format!("| {} |\n", join(row, " | "))))
            }
            Shape::Pandas => numbered(&rows),
            _ => grid,
        }
    };
    let text = match style.shape {
        Shape::Flat => flat.iter().map(|row| line(row)).collect(),
        Shape::PandasFlat => numbered(&flat),
        _ => Vec::from_iter(boards.iter().enumerate().map(one)).join(style.between),
    };
    text.replace('\n', style.line_end)
}

/// Boards of one size, each with a tile.
fn sets() -> impl Strategy<Value = Vec<Board>> {
    let set = |(size, count, zeros): (usize, usize, u32)| {
        let tile = prop_oneof![zeros => Just(0), 4 => (1..6).prop_map(|exponent| 1u64 << exponent)];
        let board = move |tiles: Vec<u64>| Board::from_rows(tiles.chunks(size)).unwrap();
        let board = prop::collection::vec(tile, size * size).prop_map(board);
        prop::collection::vec(
            board.prop_filter("no tile", |board| board.largest() > 0),
            count,
        )
    };
    (
        2..=5usize,
        select(&[1, 1, 2, 3, 4, 5, 9, 16, 18, 32, 50][..]),
        1..8u32,
    )
        .prop_flat_map(set)
}

/// These files are, byte for byte, also grids that the manual promises to read.
fn is_also_a_grid(boards: &[Board], style: &Style) -> bool {
    let area = boards[0].size().pow(2);
    style.shape == Shape::Flat && area == 4
}

#[test]
fn a_file_gives_its_own_boards_or_an_error() {
    let (mut runner, files) = (TestRunner::new(seeded(1)), (sets(), style()));
    let cases = std::env::var("PROPTEST_CASES").map_or(4000, |cases| cases.parse().unwrap());
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..cases {
        let (boards, style) = files.new_tree(&mut runner).unwrap().current();
        let text = write(&boards, &style);
        match read(&text) {
            _ if is_also_a_grid(&boards, &style) => {}
            Ok(found) => {
                assert_eq!(found, boards, "{text:?}");
                accepted += 1;
            }
            Err(error) => {
                let is_clean =
                    style.empty == "0" && matches!(style.shape, Shape::Judge | Shape::Markdown);
                assert!(!is_clean, "{text:?}: {error}");
                refused += 1;
            }
        }
    }
    assert!(
        accepted > cases / 5 && refused > cases / 5,
        "{accepted} and {refused}"
    );
}
