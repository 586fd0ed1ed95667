//! Flat rows, exponents, hex digits and NumPy arrays.

use std::iter::repeat_n;

use tilemax::input::{Advice, Format, Reader, Source};
use tilemax::internals::was_read_ahead;
use tilemax::{Batch, Board};

use crate::common::{Sandbox, boards};
use crate::{boards_of, chunks, flat_row, levels, read, reader, stream_at};

fn all(reader: Reader) -> Vec<Board> {
    reader.read_batch().unwrap().iter().collect()
}

fn exponent(tile: u64) -> u64 {
    tile.max(1).ilog2().into()
}

/// Boards whose tiles fit a hex digit as exponents.
fn game_boards(size: usize, count: usize) -> Vec<Board> {
    let cell = |tile: &u64| (u64::from(*tile > 0) * 2) << (exponent(*tile) % 15);
    let rows = |board: &Board| {
        board
            .to_rows()
            .into_iter()
            .map(move |row| Vec::from_iter(row.iter().map(cell)))
    };
    boards(repeat_n(size, count))
        .iter()
        .map(|board| Board::from_rows(rows(board)).unwrap())
        .collect()
}

/// As the format's specification lays it out, with no help from the library that reads it.
pub fn npy(
    kind: &str,
    is_fortran: bool,
    shape: &str,
    numbers: impl IntoIterator<Item = u8>,
) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}");
    let header = format!("{header:117}\n");
    b"\x93NUMPY\x01\x00\x76\x00"
        .iter()
        .copied()
        .chain(header.bytes())
        .chain(numbers)
        .collect()
}

#[test]
fn a_failed_formula_is_no_comment() {
    let flat = |text: String| {
        let reader = reader(text).format(Format::Flat);
        reader
            .read_batch()
            .map(|batch| batch.len())
            .map_err(|error| error.to_string())
    };
    for word in ["#N/A", "#DIV/0!", "#NAME?", "#NV", "#¡REF!", "#Н/Д"] {
        for row in [format!("{word},2,4,8"), [word; 4].join(",")] {
            for (before, line) in [("", 1), ("2,2,2,2\n", 2)] {
                let error = flat(format!("{before}{row}\n4,4,4,4\n")).unwrap_err();
                assert!(
                    error.starts_with(&format!("in:{line}:1:")),
                    "{row}: {error}"
                );
            }
        }
    }
    for comment in ["#ID,A,B,C", "#!/usr/bin/env tilemax"] {
        assert_eq!(flat(format!("{comment}\n4,4,4,4\n")), Ok(1));
    }
}

#[test]
fn flat_rows_as_numpy_and_pandas_write_them() {
    for size in [2, 3, 4, 20] {
        let boards = boards(repeat_n(size, 40));
        let each = |write: &dyn Fn(usize, &Board) -> String| {
            String::from_iter(
                boards
                    .iter()
                    .enumerate()
                    .map(|(index, board)| write(index, board)),
            )
        };
        let names = |prefix: &str| {
            Vec::from_iter((0..size * size).map(|cell| format!("{prefix}{cell}"))).join(",")
        };
        let plain = each(&|_, board| flat_row(board, ","));
        for text in [
            plain.clone(),
            plain.replace(',', " ").replace('\n', "\r\n"),
            plain.replace(',', ".0\t"),
            format!("{}\n{plain}", names("c")),
            format!("{}\n{plain}", names("")),
            format!(
                ",{}\n{}",
                names(""),
                each(&|index, board| format!("{index},{}", flat_row(board, ",")))
            ),
            each(&|_, board| format!("{:?}\n", Vec::from_iter(board.tiles()))),
        ] {
            assert_eq!(all(reader(&text).format(Format::Flat)), boards, "{text}");
        }
        let labelled = reader(plain.replace('\n', ",\"left, then up\",317\n")).format(Format::Flat);
        let error = labelled.clone().read_batch().unwrap_err();
        assert!(error.suggestions().eq([Advice::Size]), "{error}");
        assert_eq!(all(labelled.size(size)), boards);
    }
}

#[test]
fn large_sets_take_a_fast_path_at_every_level() {
    let boards = game_boards(4, 500);
    let each =
        |write: &dyn Fn(&Board) -> String| String::from_iter(boards.iter().map(write)).repeat(80);
    let hex = |board: &Board| {
        String::from_iter(board.tiles().map(|tile| format!("{:x}", exponent(tile))))
    };
    let exponents = |board: &Board| Vec::from_iter(board.tiles().map(exponent));
    let bytes = boards
        .iter()
        .flat_map(exponents)
        .map(|exponent| exponent as u8);
    let array = npy(
        "|u1",
        false,
        "(40000, 4, 4)",
        Vec::from_iter(bytes).repeat(80),
    );
    for (bytes, format, are_exponents) in [
        (
            each(&|board| flat_row(board, ",")).into_bytes(),
            Format::Flat,
            false,
        ),
        (
            each(&|board| format!("{:?}\n", exponents(board))).into(),
            Format::Flat,
            true,
        ),
        (
            each(&|board| crate::rows_of(board, ",")).into(),
            Format::Auto,
            false,
        ),
        (each(&|board| hex(board) + "\n").into(), Format::Hex, false),
        (
            each(&|board| format!("0x{}\r\n", String::from_iter(hex(board).chars().rev()))).into(),
            Format::Bitboard,
            false,
        ),
        (array, Format::Auto, true),
    ] {
        let sandbox = Sandbox::new().with("in", &bytes);
        let sources = [
            Source::from_bytes("in", bytes),
            Source::from_path(sandbox.0.path().join("in")),
        ];
        for (level, source) in
            levels().flat_map(|level| sources.clone().map(|source| (level, source)))
        {
            let chunks = stream_at(
                level,
                Reader::new([source])
                    .format(format)
                    .exponents(are_exponents),
            )
            .unwrap();
            let fast = chunks.iter().filter(|chunk| was_read_ahead(chunk));
            assert!(
                fast.map(|chunk| chunk.boards().len()).sum::<usize>() > 39_900,
                "{format} at {level}"
            );
            assert!(
                boards_of(&chunks)
                    .iter()
                    .eq(boards.iter().cycle().take(40_000)),
                "{format} at {level}"
            );
        }
    }
}

#[test]
fn arrays_of_any_type_shape_and_order() {
    let boards = game_boards(3, 7);
    let tiles = Vec::from_iter(boards.iter().flat_map(Board::tiles));
    type Encode = fn(u64) -> Vec<u8>;
    type Place = fn(usize) -> usize;
    let types: [(_, Encode); 7] = [
        ("<u2", |tile| (tile as u16).to_le_bytes().into()),
        (">i4", |tile| (tile as i32).to_be_bytes().into()),
        ("=i8", |tile| tile.to_ne_bytes().into()),
        ("<i8", |tile| tile.to_le_bytes().into()),
        ("<f2", |tile| {
            (u16::from(tile > 0) * (exponent(tile) as u16 + 15) * 1024)
                .to_le_bytes()
                .into()
        }),
        ("<f4", |tile| (tile as f32).to_le_bytes().into()),
        (">f8", |tile| (tile as f64).to_be_bytes().into()),
    ];
    for (kind, encode) in types {
        // Each gives the place in C order of the number that is stored at some place.
        let layouts: [(_, _, Place); 5] = [
            (false, "(7, 3, 3)", |at| at),
            (false, "(7, 9)", |at| at),
            (false, "(7L, 3L, 3L)", |at| at),
            (true, "(7, 3, 3)", |at| {
                at % 7 * 9 + at / 7 % 3 * 3 + at / 21
            }),
            (true, "(7, 9)", |at| at % 7 * 9 + at / 7),
        ];
        for (is_fortran, shape, place) in layouts {
            let numbers = (0..tiles.len()).flat_map(|at| encode(tiles[place(at)]));
            assert_eq!(
                read(npy(kind, is_fortran, shape, numbers)).unwrap(),
                boards,
                "{kind} {shape}"
            );
        }
        let one = npy(
            kind,
            false,
            "(3, 3)",
            tiles[..9].iter().flat_map(|&tile| encode(tile)),
        );
        assert_eq!(read(one).unwrap(), boards[..1]);
    }
}

#[test]
fn any_number_of_axes_may_count_boards() {
    // The last of these is more than one block of a transposed read.
    for axes in [&[3, 8][..], &[5, 1], &[2, 3, 4], &[3, 100_000]] {
        let (count, shape) = (axes.iter().product::<usize>(), [axes, &[2, 2]].concat());
        let tile = |cell: usize| 1 << (cell * cell / 7 % 8);
        let tiles = Vec::from_iter((0..4 * count).map(tile));
        // In Fortran order the first axis runs fastest.
        let place = |mut stored: usize| {
            shape.iter().fold(0, |place, length| {
                let along = stored % length;
                stored /= length;
                place * length + along
            })
        };
        let written = format!("{shape:?}").replace('[', "(").replace(']', ")");
        for array in [
            npy("|u1", false, &written, tiles.iter().copied()),
            npy(
                "|u1",
                true,
                &written,
                (0..tiles.len()).map(|at| tiles[place(at)]),
            ),
        ] {
            let batch = reader(array).read_batch().unwrap();
            assert!(batch == Batch::from_tiles(2, &tiles).unwrap(), "{written}");
        }
    }
}

#[test]
fn a_bitboard_array_has_its_first_cell_lowest() {
    let array = npy("<u8", false, "(1,)", 0xb000_0000_0000_0021u64.to_le_bytes());
    let board = Board::from_rows([[2, 4, 0, 0], [0; 4], [0; 4], [0, 0, 0, 2048]]).unwrap();
    assert_eq!(all(reader(array).format(Format::Bitboard)), [board]);
}

#[test]
fn a_bad_array_is_refused_with_its_cause() {
    for (array, message) in [
        (
            npy("|i1", false, "(2, 2, 2)", [2, 2, 2, 2, 2, 0, 248, 2]),
            "board 2: row 2, column 1: -8 is not a tile",
        ),
        (
            npy("<f4", false, "(1, 1)", 2.5f32.to_le_bytes()),
            "2.5 is not a tile",
        ),
        (
            npy("<f4", false, "(1, 1)", f32::NAN.to_le_bytes()),
            "\"NaN\" is not a number",
        ),
        (
            npy("|u1", false, "(3, 2, 2)", [2; 9]),
            "its shape has 3 boards, but the file has 2",
        ),
        (
            npy("|u1", false, "(1, 2, 2)", [2; 5]),
            "more follows the array",
        ),
        (
            npy("|u1", false, "(1, 2, 3)", [2; 6]),
            "the shape is [1, 2, 3]",
        ),
        (
            npy(
                "|u1",
                false,
                "(9999999999999, 99999999999, 99999999999)",
                [],
            ),
            "not that of a plain array",
        ),
        (npy("|O", false, "(1, 1)", []), "save it as integers"),
        (npy("|u1", false, "(0, 4, 4)", []), "no boards"),
        (
            npy("|u1", false, "(1, 1)", [])[..40].into(),
            "header is cut short",
        ),
    ] {
        let error = chunks(reader(array)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
