//! A table's cells are the columns that its header shows, in the order that it shows.

use std::iter::repeat_n;

use proptest::prelude::*;
use tilemax::Board;
use tilemax::input::{Format, Reader};
use tilemax::internals::was_read_ahead;

use crate::common::{board, boards, seeded};
use crate::{all, boards_of, chunks, read, reader};

/// A cell's name, from its row, its column and its place in the board.
type Naming = fn(usize, usize, usize) -> String;

const NAMINGS: [Naming; 7] = [
    |_, _, cell| format!("c{cell}"),
    |_, _, cell| format!("Tile {}", cell + 1),
    |_, _, cell| format!("board2048_{cell:02}"),
    |_, _, cell| format!("{cell}"),
    |row, column, _| format!("r{row}c{column}"),
    |row, column, _| format!("col_{}_row_{}", column + 1, row + 1),
    |row, column, _| format!("cell{row}{column}"),
];

/// A column's name, and its cell if it is one.
type Column = (String, Option<usize>);

fn cell_columns(size: usize, naming: Naming) -> Vec<Column> {
    let column = |cell| (naming(cell / size, cell % size, cell), Some(cell));
    (0..size * size).map(column).collect()
}

/// Every other column holds an 8, which could pass for a cell.
fn table(columns: &[Column], boards: &[Board]) -> String {
    let row = |board: &Board| {
        let tiles = Vec::from_iter(board.tiles());
        let field = |(_, cell): &Column| cell.map_or(8, |cell| tiles[cell]).to_string();
        Vec::from_iter(columns.iter().map(field)).join(",") + "\n"
    };
    let names = Vec::from_iter(columns.iter().map(|(name, _)| &name[..]));
    names.join(",") + "\n" + &String::from_iter(boards.iter().map(row))
}

fn flat(text: &str, size: Option<usize>) -> Reader {
    let flat = reader(text).format(Format::Flat);
    size.into_iter().fold(flat, Reader::size)
}

fn shuffled_tables() -> impl Strategy<Value = (Vec<Column>, Vec<Board>)> {
    let others = prop::sample::subsequence(&["score", "game", "turn", "q1", "q2"][..], 0..=5);
    let namings = prop::sample::select(&NAMINGS[..]);
    (3..=6usize, namings, others).prop_flat_map(|(size, naming, others)| {
        let mut columns = cell_columns(size, naming);
        columns.extend(others.into_iter().map(|name| (name.into(), None)));
        let boards = prop::collection::vec(board(size..=size), 1..4);
        (Just(columns).prop_shuffle(), boards)
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn columns_may_stand_in_any_order((columns, boards) in shuffled_tables()) {
        let text = table(&columns, &boards);
        if !columns.iter().any(|(name, _)| name == "0") {
            prop_assert_eq!(&read(&text)?, &boards, "{}", text);
        }
        for size in [None, Some(boards[0].size())] {
            prop_assert_eq!(&all(flat(&text, size))?, &boards, "{}", text);
        }
    }
}

#[test]
fn columns_sorted_by_name_are_read_in_any_dress() {
    let boards = boards(repeat_n(4, 3));
    let mut columns = cell_columns(4, NAMINGS[0]);
    columns.sort();
    columns.insert(0, ("score".into(), None));
    let text = table(&columns, &boards);
    let (header, rows) = text.split_once('\n').unwrap();
    let each = |start: &str| String::from_iter(rows.lines().map(|row| format!("{start}{row}\n")));
    for text in [
        format!("# {text}"),
        format!("# {}", text.replace(',', " ")),
        format!("Games of May{}\n{text}", ",".repeat(16)),
        format!("|{header}|\n|---|\n{}", each("|").replace('\n', "|\n")).replace(',', "|"),
        format!(",{header}\n{}", each("7,")),
        format!("player,move,{header}\n{}", each("Ann,left,")),
        text.replace('\n', ",\r\n"),
        text.replace(',', "\t"),
    ] {
        assert_eq!(all(flat(&text, None)).unwrap(), boards, "{text}");
        assert_eq!(read(&text).unwrap(), boards, "{text}");
    }
}

#[test]
fn a_sorted_header_of_numbers_is_no_board_of_exponents() {
    let mut columns = cell_columns(4, NAMINGS[3]);
    columns.sort();
    let of = |tile| Board::from_rows([[0, 0, tile, 0], [0; 4], [0; 4], [0; 4]]).unwrap();
    let text = table(&columns, &vec![of(4); 9000]).repeat(3);
    assert!(all(flat(&text, None).exponents(true)).unwrap() == vec![of(16); 27_000]);
}

#[test]
fn a_large_table_with_its_columns_moved_takes_the_fast_path() {
    let boards = Vec::from_iter(boards(repeat_n(4, 50)).into_iter().cycle().take(40_000));
    let mut columns = cell_columns(4, NAMINGS[0]);
    columns.push(("score".into(), None));
    columns.reverse();
    let chunks = chunks(flat(&table(&columns, &boards), None)).unwrap();
    assert!(chunks.iter().any(was_read_ahead) && boards_of(&chunks) == boards);
}

#[test]
fn a_header_that_agrees_with_the_order_changes_nothing() {
    let boards = [Board::from_rows([[2, 4], [8, 16]]).unwrap()];
    for text in [
        "nw,ne,sw,se\n2,4,8,16",
        "a,b,c,d,score\n2,4,8,16,32",
        "A1,B1,A2,B2,score\n2,4,8,16,32",
        "a1,a2,b1,b2,score\n2,4,8,16,32",
        "x0y0,x1y0,x0y1,x1y1\n2,4,8,16",
        "V1,V2,V3,V4,V5\n2,4,8,16,32",
        "s0,s1,s2,s3,next0,next1,next2,next3\n2,4,8,16,0,0,0,2",
        "#c0,c1,c2,c3\n2,4,8,16",
    ] {
        assert_eq!(all(flat(text, Some(2))).unwrap(), boards, "{text}");
    }
}

#[test]
fn cells_with_other_names_are_all_the_columns_or_a_named_range() {
    let boards = boards(repeat_n(4, 3));
    let namings: [Naming; 2] = [
        |_, _, cell| format!("c{cell:x}"),
        |_, _, cell| match cell {
            0 => "cell".into(),
            _ => format!("cell.{cell}"),
        },
    ];
    for naming in namings {
        let mut columns = cell_columns(4, naming);
        assert_eq!(all(flat(&table(&columns, &boards), None)).unwrap(), boards);
        let range = format!("{}:{}", columns[0].0, columns[15].0);
        columns.insert(0, ("move".into(), None));
        let text = table(&columns, &boards);
        assert!(all(flat(&text, None)).is_err());
        assert_eq!(all(reader(text).board(&range)).unwrap(), boards);
    }
}

#[test]
fn cells_that_nothing_shows_are_refused() {
    for (text, message) in [
        (
            "score,nw,ne,sw,se\n8,2,2,0,0",
            r#"in:1:1: there is no "board" among the fields "score", "nw", "ne", "sw", "se""#,
        ),
        (
            "game,s0,s1,s2,s3,n0,n1,n2,n3\n1,2,2,0,0,4,0,0,0",
            "in:1:1: the board may be in more than one place",
        ),
        (
            "c0,c2,c2,c1\n2,2,0,0",
            r#"in:1:1: board 1: "c0" is not a number"#,
        ),
        (
            "m_0_0,m_1_0,m_0_1,m_1_1\n2,2,0,0",
            "in:1:1: the header's first numbers may count rows or columns",
        ),
        (
            "c0 c1 c2 c3\n1 2 2 0 0",
            "in:2:9: board 1: the table has 4 columns, but this row has 5",
        ),
        (
            "1,2,2,0,0\n2,4,0,0,2\n3,4,2,0,0",
            "in:1:1: column 1 holds no cells",
        ),
        (
            "0,1,2,2,0,0\n0,2,4,0,0,2\n0,3,4,2,0,0",
            "in:1:1: column 2 holds no cells",
        ),
        (
            "c0,c1,c2,c3\n2,2,0,0\nc0,c2,c1,c3\n2,2,0,0",
            "in:3:1: this is the header of another table",
        ),
    ] {
        let error = all(flat(text, Some(2))).expect_err(text).to_string();
        assert!(error.starts_with(message), "{text:?} gave {error}");
    }
    // Four names may stand above the cells of 2×2 boards, or above the columns of a grid.
    let error = read("c0,c1,c2,c3\n".to_owned() + &"2,4,8,0\n".repeat(4)).unwrap_err();
    assert!(error.to_string().contains("Format::Flat"), "{error}");
    for text in ["c0,c1,c2,c3\n4,8,0,16", "size,c0,c1,c2,c3\n2,4,8,0,16"] {
        assert_eq!(read(text).unwrap()[0].to_rows(), [[4, 8], [0, 16]]);
    }
}
