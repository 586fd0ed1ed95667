//! Every row of a table gives one board or one error, wherever the slices are cut.

use std::fs::{self, File};
use std::time::SystemTime;

use tilemax::Board;
use tilemax::input::{Advice, Cause, Chunk, Format, InputError, Reader, Source};
use tilemax::internals::was_read_ahead;
use tilemax::internals::{keep_fields, record_text};

use crate::common::Sandbox;
use crate::{all, boards_of, chunks, read, reader};

const HEADER: &str = "note,c0,c1,c2,c3\n";

fn small() -> Board {
    Board::from_rows([[2, 2], [4, 0]]).unwrap()
}

/// For each record, its largest tile or else its error.
fn outcomes(reader: Reader) -> Vec<Result<u64, String>> {
    let chunks = chunks(reader.keep_going(true)).unwrap();
    let records = chunks.iter().flat_map(Chunk::records);
    Vec::from_iter(records.map(|record| match record.board() {
        Some(board) => Ok(board.largest()),
        None => Err(record.error().unwrap().to_string()),
    }))
}

#[test]
fn a_note_never_hides_its_row() {
    let notes = [
        "a; b",
        "http://x/y",
        "#3",
        "// c",
        "a|b",
        "it's",
        "5\" wide",
        "\"Hi\" he said",
        "NA",
        "",
        "\"x,\ty\"",
        "\"say \"\"hi\"\"\"",
        "\"two\r\n8,8,8,8,8\n\"",
        "[[2]]",
        "answer 4",
        "\u{2028}",
    ];
    for (delimiter, line_end) in [(",", "\n"), ("\t", "\r\n"), (",", "\r")] {
        let row = |note: &str| format!("{note}{}", ",2,2,4,0".replace(',', delimiter) + line_end);
        let rows = String::from_iter(notes.map(row));
        let header = HEADER.replace(',', delimiter).replace('\n', line_end);
        let expected = vec![small(); notes.len()];
        assert_eq!(all(reader(&rows).board("2:5")).unwrap(), expected);
        assert_eq!(
            all(reader(header + &rows).format(Format::Flat)).unwrap(),
            expected
        );
    }
}

#[test]
fn a_bad_row_is_one_error_at_its_place() {
    for (row, message) in [
        ("b,NA,NA,NA,NA", "in:4:3: board 2: \"NA\" is not a number"),
        (
            "b,2",
            "in:4:4: board 2: the table has 5 columns, but this row has 2",
        ),
        (
            "b",
            "in:4:2: board 2: the table has 5 columns, but this row has 1",
        ),
        ("# a comment", "in:4:12: board 2: the table has 5 columns"),
        (
            "b,c,2,2,4,0",
            "in:4:11: board 2: the table has 5 columns, but this row has 6",
        ),
        ("b,2,2,4,", "in:4:9: board 2: this cell is blank"),
        (
            "b,2,\"1,024\",4,0",
            "in:4:5: board 2: \"1,024\" has a thousands separator",
        ),
        ("\"b,2,2,4,0", "in:4:1: board 2: this quote is never closed"),
        ("\"b\nb\",2,3,4,0", "in:5:6: board 2: 3 is not a tile"),
    ] {
        for last in ["c", "\"c, d\""] {
            let text = format!("{HEADER}\"a\n\",2,2,4,0\n{row}\n\n,,,,\n{HEADER}{last},8,0,0,0");
            let found = outcomes(reader(&text));
            assert!(
                matches!(&found[..], [Ok(4), Err(it), Ok(8)] if it.starts_with(message)),
                "{text}: {found:?}"
            );
        }
    }
    let headless = outcomes(reader("NA,NA,NA,NA\n2,2,4,0\n8,8\n8,,8,0").format(Format::Flat));
    assert!(
        matches!(headless[..], [Err(_), Ok(4), Err(_), Err(_)]),
        "{headless:?}"
    );
}

#[test]
fn blanks_are_empty_cells_in_a_table_that_writes_no_zero() {
    assert_eq!(read(format!("{HEADER}a,2,2,4,\n")).unwrap(), [small()]);
}

#[test]
fn a_board_in_one_field_is_read_as_python_or_numpy_prints_it() {
    for list in [
        "[[2, 2], [4, 0]]",
        "[2,2,4,0]",
        "((2, 2), (4, 0))",
        "[[2 2]\n [4 0]]",
        "[[2. 2.]\n [4. 0.]]",
        "array([[2, 2],\n       [4, 0]], dtype=int8)",
        "[array([2, 2]) array([4, 0])]",
        "[array([2, 2], dtype=int32), array([4, 0], dtype=int32)]",
        "[np.int64(2), np.int64(2), np.int64(4), np.int64(0)]",
    ] {
        for text in [format!("\"{list}\"\n"), format!("7,\"{list}\"\n")] {
            let header = if text.starts_with('7') {
                "id, Grid "
            } else {
                "board"
            };
            assert_eq!(
                read(format!("{header}\n{text}")).unwrap(),
                [small()],
                "{text}"
            );
        }
    }
    for bad in [
        "",
        "NA",
        "\"[[2, 2], [4\"",
        "[2 2 4]",
        "[[2]] [[4]]",
        "[[2 2] ... [4 0]]",
    ] {
        let found = outcomes(reader(format!("id,board\n1,[[8]]\n2,{bad}\n3,[[8]]\n")));
        assert!(
            matches!(found[..], [Ok(8), Err(_), Ok(8)]),
            "{bad}: {found:?}"
        );
    }
}

#[test]
fn a_board_under_another_name_must_be_named() {
    for (text, seen, name) in [
        (
            "id,state\n1,\"[[2,2],[4,0]]\"",
            r#""id", "state""#,
            " State",
        ),
        ("old\tnew\n[[8]]\t[[2,2],[4,0]]", r#""old", "new""#, "new"),
        ("board,grid\n[[8]],[2 2 4 0]", r#""board", "grid""#, "grid"),
        (
            "a0,a1,a2,a3,b0,b1,b2,b3\n8,8,8,8,2,2,4,0",
            r#""a3", "b0""#,
            "b0:b3",
        ),
        (
            r#"{"t": 1, "obs": {"id": 2, "s": [2,2,4,0]}}"#,
            r#""t", "obs.id", "obs.s""#,
            "obs.s",
        ),
        (
            r#"{"board": [[8]], "cells": [[2,2],[4,0]]}"#,
            r#""board", "cells""#,
            "cells",
        ),
    ] {
        for refused in [reader(text), reader(text).board("none")] {
            let error = all(refused).expect_err(text);
            assert!(error.to_string().contains(seen), "{error}");
            assert!(error.suggestions().eq([Advice::Board]), "{error}");
        }
        assert_eq!(all(reader(text).board(name)).unwrap(), [small()]);
    }
}

#[test]
fn a_spreadsheet_pads_the_titles_above_its_header() {
    for table in ["id,board\n1,[2 2 4 0]", "id,c0,c1,c2,c3\n1,2,2,4,0"] {
        let padding = ",".repeat(table.matches(',').count() / 2);
        let text = format!("My report{padding}\n{padding}\n{table}");
        assert_eq!(read(&text).unwrap(), [small()], "{text}");
    }
}

#[test]
fn a_title_is_no_header() {
    for text in [
        "Board\n2 2\n4 0",
        "grid\n[2,2]\n[4,0]",
        "Case 1, board\n2,2\n4,0",
        "board\n[[2,2],\n[4,0]]",
    ] {
        assert_eq!(read(text).unwrap(), [small()], "{text}");
    }
}

#[test]
fn slices_are_read_ahead_although_most_lines_start_inside_quotes() {
    let row = "\"x\ny,8,8,8,8\ny,8,8,8,8\n\"\"z\"\"\",2,2,4,0\n";
    let sandbox = Sandbox::new().with("in", HEADER.to_owned() + &row.repeat(60_000));
    let chunks = chunks(Reader::new([Source::from_path(
        sandbox.0.path().join("in"),
    )]))
    .unwrap();
    assert!(boards_of(&chunks) == vec![small(); 60_000]);
    assert!(
        chunks.len() > 5
            && chunks[1..]
                .iter()
                .filter(|it| it.boards().len() > 1)
                .all(was_read_ahead)
    );
}

#[test]
fn a_field_longer_than_a_slice_is_kept_whole() {
    let note = format!("\"{}\"", "y,8,8,8,8\n".repeat(60_000));
    let text = format!("{HEADER}a,2,2,4,0\n{note},2,2,4,0\nb,2,2,4,0\n");
    let chunks = chunks(keep_fields(reader(text))).unwrap();
    let lengths = chunks
        .iter()
        .flat_map(Chunk::records)
        .map(|record| record_text(record).len());
    assert_eq!(Vec::from_iter(lengths), [9, note.len() + 8, 9]);
    let endless = format!("{HEADER}a,2,2,4,0\n{}", "y".repeat(2 << 20));
    assert_eq!(*read(endless).unwrap_err().kind(), Cause::RecordTooLong);
}

#[test]
fn a_file_that_is_rewritten_gives_no_board_of_its_new_version() {
    for mark in ["", "\u{feff}"] {
        let version = |tile: u64| format!("{mark}{}", format!("1\n{tile}\n").repeat(400_000));
        let sandbox = Sandbox::new().with("in", version(2));
        let path = sandbox.0.path().join("in");
        let file = File::options().write(true).open(&path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let outcome = Reader::new([Source::from_path(&path)]).for_each(|chunk| {
            assert!(chunk.boards().tiles().all(|tile| tile == 2));
            fs::write(&path, version(4)).unwrap();
            Ok::<_, InputError>(())
        });
        assert_eq!(*outcome.unwrap_err().kind(), Cause::Changed);
    }
}
