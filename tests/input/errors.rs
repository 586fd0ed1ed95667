//! Bad input is refused, with its place and its cause.

use tilemax::Board;
use tilemax::input::{Advice, Cause, Format};
use tilemax::internals::{Doubt, JsonCause};

use crate::{places, read, reader};

#[test]
fn each_fault_is_named_with_its_place() {
    for (text, message) in [
        ("", "in: no boards found"),
        (
            "2 2\n4 4\n8\n",
            "in:3:1: board 2: a lone number among grids",
        ),
        ("only words\n", "in: no boards found"),
        ("[]", "in: no boards found"),
        (
            "1\n2\n3\n2 2 2\n4 4 4\n",
            "in:5:6: board 2: the board is cut short",
        ),
        (
            "3\n2 2 2\n4 4\n8 8 8\n2\n2 2\n2 2\n",
            "in:3:4: board 1: row 2 should have 3 tiles, but has 2",
        ),
        (
            "2\n2 2 2\n4 4\n",
            "in:2:5: board 1: row 1 should have 2 tiles, but has 3",
        ),
        ("2\n2 2\n4 4\n1 4\n", "in:4:1: board 1: size 2 needs 2 rows"),
        (
            "3\n2 2 2\nnext\n2\n2 2\n2 2\n",
            "in:3:1: board 1: expected row 2 of 3",
        ),
        ("2\n2 6\n2 2\n", "in:2:3: board 1: 6 is not a tile"),
        ("2\n2 2\n-8 2\n", "in:3:1: board 1: -8 is not a tile"),
        (
            "1\n2147483648\n",
            "in:2:1: board 1: 2147483648 is not a tile",
        ),
        ("2\n2 2.5\n2 2\n", "in:2:3: board 1: 2.5 is not a tile"),
        (
            "2\n2\u{a0}O\n2 2\n",
            "in:2:3: board 1: \"O\" is not a number",
        ),
        (
            "O 2 2\n4 4 4\n8 8 8\n",
            "in:1:1: board 1: \"O\" is not a number",
        ),
        (
            "2 2\n2 2\nl6 2\n2 2\n",
            "in:3:1: board 2: \"l6\" is not a number",
        ),
        (
            "2,2,#N/A\n4,4,4\n8,8,8\n",
            "in:1:5: board 1: \"#N/A\" is not a number",
        ),
        (
            "2\n2 1,024\n2 2\n",
            "in:2:3: board 1: \"1,024\" has a thousands separator",
        ),
        (
            "2,\"1,024\"\n2,2\n",
            "in:1:4: board 1: \"1,024\" has a thousands separator",
        ),
        ("2\n2 2\n2 2\n0\n", "in:4:1: board 2: 0 is not a board size"),
        (
            "33\n2 2\n",
            "in:1:1: board 1: 33 is not a board size: a size is from 1 to 32",
        ),
        (
            "3\n2\n2 2\n2 2\n2\n2 2\n2 2\n",
            "in:1:1: this counts 3 boards, but the input has 2",
        ),
        (
            "2 2 2\n2 2 2\n\n4 4 4\n4 4 4\n\n8 8 8\n8 8 8\n",
            "in:4:1: board 1: blank lines split this grid of 3 rows unevenly",
        ),
        (
            "2 2 2 2 2\n".repeat(5).as_str(),
            "in:1:1: this may be a grid's first row",
        ),
        (
            "2,\n4,4\n,\n2,\n4,4\n,\n",
            "in:1:1: blank cells here may be",
        ),
        (
            "[[2,2,2],\n [4,4,4]]",
            "in:1:2: board 1: the board is not square",
        ),
        ("[[[2]],\n [[3]]]", "in:2:4: board 2: 3 is not a tile"),
        ("[[[2]],\n [[4]]", "in:2:7: board 3: the JSON is cut short"),
        ("[[2,,2],[2,2]]", "in:1:5: board 1: expected a tile"),
        (
            "{\"id\": 1}",
            "in:1:1: board 1: there is no \"board\" among the fields \"id\"",
        ),
        (
            "{\"board\": [[2]], \"depth\": \"x\"}",
            "in:1:27: board 1: expected a depth",
        ),
        (
            "{\"board\": [[2]]}\n\"board\": [[2]]}\n",
            "in:2:1: board 2: expected a board",
        ),
        (
            "2 2\n4 4\n\n2 .\n. 4\n",
            "in:4:3: board 2: \".\" is not a number",
        ),
        (
            "NaN,2\nNaN,NaN\n",
            "in:1:1: board 1: \"NaN\" is not a number",
        ),
        ("1\n2\n[[2,2],[4,4]]\n", "in:3:1: JSON cannot follow"),
        (
            ",0,1\n0,2,2\n1,4,4\n",
            "in:1:1: this may be the header that pandas writes",
        ),
        (
            "0x0123456789abcdef\n",
            "in:1:1: this may be a board in hex digits",
        ),
        (
            "2\n\t32\n8\t\n2\n\t\n16\t\n",
            "in:2:2: board 1: row 1 should have 2 tiles",
        ),
        ("PAR1\x15", "in: this is a Parquet file: give"),
        ("PK\x03\x04\x14", "in: this is a zip archive, a .npz"),
        ("1\n2\n\0", "in:3:1: found a NUL byte"),
    ] {
        let error = read(text).expect_err(text).to_string();
        assert!(error.starts_with(message), "{text:?} gave {error}");
    }
}

#[test]
fn no_board_is_made_from_a_part_of_something_else() {
    for (text, told) in [
        (
            "2 2 0 0 4 2 0 8 0 0 0 0 0 0 0 0".into(),
            "may be a whole board: use Format::Flat",
        ),
        ("0,2,0,0,4,2,0,8,0".into(), "may be a whole board"),
        ("\t2\t32\t\t\t\t32\t4\t8".into(), "may be a whole board"),
        ("2 0 0 0 4 ".repeat(5), "may be a whole board"),
        (
            format!("2{}\n", ",2".repeat(35)).repeat(3),
            "may be a whole board",
        ),
        ("2 2 0 0 4 2 0 8".into(), "taken for a board's size"),
        (format!("3{}", " 2".repeat(16)), "taken for a board's size"),
        (
            "2 0 0 2 4\n0 2 0 0 0\n4 0 0 0 0".into(),
            "taken for a board's size",
        ),
        ("0001\n0002\n0001\n0004".into(), "a digit for each cell"),
        ("01\n02\n".into(), "a digit for each cell"),
        ("121\n213\n111".into(), "a digit for each cell"),
        (
            "2\n2 2\n4 4\n0001\n0002\n0001\n0004\n".into(),
            "a digit for each cell",
        ),
    ] {
        let text: String = text;
        assert_eq!(places(&text), [None], "{text}");
        let error = read(&text).unwrap_err();
        let advice = error.suggestions().map(|advice| advice.to_string());
        let mut lines = advice.chain([error.to_string()]);
        assert!(lines.any(|line| line.contains(told)), "{error:?}");
    }
    let board = Board::from_rows([[2, 2], [4, 4]]).ok();
    assert_eq!(places("2 2 6 4 4 2 2 2 4 4"), [None, board.clone()]);
    assert_eq!(places("02\n02 02\n04 04"), [board]);
}

#[test]
fn a_drawn_board_is_not_passed_over() {
    for drawn in [
        "|___2|___2|\n|___4|___4|",
        "|___2|____|\n+----+----+\n|____|____|",
        "│ 2 │   │\n├───┼───┤\n│   │ 4 │",
        "[2][ ]\n\n[4][16]",
        "|*2|*2|\n|  |  |",
        "2...\n....\n.4..\n....",
        "2 & 2 \\\\\n4 & 4 \\\\",
        "<tr><td>2</td><td>2</td></tr>\n<tr><td>4</td><td>16</td></tr>",
        "new int[] {2, 2},\nnew int[] {4, 4}",
    ] {
        for before in ["", "2\n2 2\n4 4\n", "2 2\n4 4\n\n"] {
            let error = read(format!("{before}{drawn}\n")).expect_err(drawn);
            assert!(
                error.to_string().contains("a row of a board"),
                "{drawn}: {error}"
            );
        }
        assert!(read(format!("[[2]]\n{drawn}\n")).is_err(), "{drawn}");
    }
    let flat = reader("2,2,0,0\n|___2|___2|___4|___4|").format(Format::Flat);
    assert_eq!(flat.read_batch().unwrap_err().line(), Some(2));
    for titles in [
        "1.\n--",
        "(2)\n```",
        "Case 1\nCase 2",
        "Board 2 of 4\nBoard 4 of 4",
        "Move 1: score 4\nMove 2: score 8",
        "=> 8\n=> 8",
        "2024-05-01\n2024-05-02",
    ] {
        assert!(read(format!("1\n8\n{titles}\n1\n4\n")).is_ok(), "{titles}");
    }
}

#[test]
fn advice_names_the_likely_slip() {
    let table = "2,0,4,8,2,2,0,0,0\n".repeat(18);
    for (text, advice) in [
        ("2\n1 3\n0 2\n", Advice::Exponents),
        ("2 .\n. 4\n", Advice::WriteZero),
        ("2\n2 2\n4 4\n8\n2\n2 2\n4 4\n", Advice::LabelAnswer),
        (&table, Advice::Settle(Doubt::FlatOrGrid)),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!(Vec::from_iter(error.suggestions()), [advice], "{text}");
    }
}

#[test]
fn a_cause_carries_its_data() {
    let cause = |text: &[u8]| read(text).unwrap_err().kind().clone();
    assert!(matches!(
        cause(b"3\n2 2 2\n4 4\n8 8 8\n"),
        Cause::RowLength {
            row: 2,
            size: 3,
            found: 2,
            ..
        }
    ));
    assert!(matches!(
        cause(b"3\n2 2 2\n2 q\n2 2 2\n"),
        Cause::NotARow { row: 2, cause, .. } if cause.to_string() == "\"q\" is not a number"
    ));
    assert!(matches!(
        cause(b"[[2], [2]]"),
        Cause::Json {
            cause: JsonCause::NotSquare { rows: 2, .. },
            ..
        }
    ));
    assert!(matches!(cause(b"\x1f\x8b\x08\0"), Cause::Gzip { .. }));
}

#[test]
fn a_remedy_is_in_the_librarys_terms() {
    let error = read("0123456789abcdef").unwrap_err();
    assert!(error.to_string().contains("hex digits: use Format::Hex if"));
}

#[test]
fn a_format_settles_what_detection_cannot() {
    let sizes = |format| {
        reader("2 2 2 2 2\n".repeat(5))
            .format(format)
            .read_batch()
            .unwrap()
            .sizes()
            .collect::<Vec<_>>()
    };
    assert_eq!(sizes(Format::Grid), [5]);
    assert_eq!(sizes(Format::Judge), [2; 5]);
}

#[test]
fn limits_are_enforced() {
    for (text, cause) in [
        (
            format!("1\n{}\n", "0".repeat(101)),
            "longer than 100 characters",
        ),
        ("7".repeat(1 << 20), "longer than 100 characters"),
        ("word ".repeat(1 << 18), "longer than 64 KiB"),
        ("[".repeat(1 << 21), "expected a tile"),
        (
            format!("{{\"x\":{}", "[".repeat(1 << 21)),
            "nested more than 64 deep",
        ),
        (
            format!("{{\"id\":\"{}", "x".repeat(1 << 21)),
            "longer than 1 MiB",
        ),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_bad_board_keeps_its_place_and_spoils_no_other() {
    let good = Some(Board::from_rows([[2, 0, 4], [0, 8, 0], [2, 2, 2]]).unwrap());
    let judge = [
        "3\n2 2 2\n2 6 2\n2 2 2\n",
        "3\n2 2\n2 2 2\n2 2 2\n",
        "3\n2 2 2\n",
        "2\n2 2\n4\n",
        "2\n2 2\n2 2\n2 2\n",
        "40\n2 2\n2 2\n",
        "3\n2 x 2\n2 2 2\n2 2 2\n",
    ];
    let grids = [
        "2 2 2\n2 6 2\n2 2 2\n",
        "2 2\n2 2 2\n2 2 2\n",
        "2 2 2\n2 2\n2 2 2\n",
        "2 2 2\n2 2 2\n\n",
        "2 2 2\n2 2 2\n-----\n",
    ];
    let lines = [
        "{\"board\": [[3]]}\n",
        "{\"board\": [[2, 2], [2\n",
        "{\"board\": [[2]] oops}\n",
        "{\"board\": 7}\n",
    ];
    for (fine, bad) in [
        ("3\n2 0 4\n0 8 0\n2 2 2\n", &judge[..]),
        ("2 0 4\n0 8 0\n2 2 2\n", &grids),
        ("{\"board\": [[2,0,4],[0,8,0],[2,2,2]]}\n", &lines),
    ] {
        for bad in bad {
            let expected = [good.clone(), None, good.clone(), None, None, good.clone()];
            assert_eq!(
                places([fine, bad, fine, bad, bad, fine].concat()),
                expected,
                "{bad}"
            );
        }
    }
}

#[test]
fn strict_takes_only_what_the_judge_would_give() {
    let strict = |text: &str| reader(text).strict(true).read_batch();
    assert_eq!(strict("2\n0 2\n1024 0\n1\n2\n").unwrap().len(), 2);
    for (text, cause) in [
        ("1\n2", "no line feed"),
        ("1\r\n2\r\n", "carriage return"),
        ("1\n2 \n", "extra space"),
        ("2\n2  2\n2 2\n", "extra space"),
        ("1\n02\n", "leading zero"),
        ("1\n2\n\n", "blank line"),
        ("\u{feff}1\n2\n", "other than a digit"),
        ("title\n1\n2\n", "other than a digit"),
        ("2\n2 2\n# note\n2 2\n", "other than a digit"),
        ("1 2\n", "line of its own"),
        ("2\n2 2 2 2\n", "line of its own"),
        ("21\n", "sizes from 1 to 20"),
        ("1\n1\n", "tiles from 2 to 1024"),
        ("1\n2048\n", "tiles from 2 to 1024"),
        ("1\n6\n", "not a tile"),
        ("2\n0 0\n0 0\n", "at least one tile"),
    ] {
        let error = strict(text).expect_err(text);
        assert!(error.to_string().contains(cause), "{text:?} gave {error}");
    }
}
