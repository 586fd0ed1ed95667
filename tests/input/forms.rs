//! Ordinary files give the same boards as clean ones.

use std::io::Write;

use proptest::prelude::*;
use tilemax::Board;
use tilemax::Claim;
use tilemax::input::{Advice, Format};
use tilemax::internals::keep_boards;

use crate::common::{board, judge_text, seeded};
use crate::{chunks, read, reader, rows_of};

fn each(boards: &[Board], write: impl Fn(&Board) -> String) -> String {
    boards.iter().map(write).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn json(board: &Board) -> String {
    format!("{:?}", board.to_rows())
}

/// With each brace on a line of its own.
fn braced(board: &Board) -> String {
    json(board).replace('[', "{\n").replace(']', "\n}")
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn judge_text_in_any_dress(boards in prop::collection::vec(board(1..=9), 1..6)) {
        let text = judge_text(&boards);
        let korean = each(&boards, |board| format!("반례 모음\n{board}답 : 4\n"));
        let mut forms = [
            text.clone(),
            text.trim_end().into(),
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\u{2028}"),
            text.replace('\n', " \n\n"),
            text.replace('\n', "\t\n  ").replace(' ', " \t"),
            text.replace(' ', "\u{a0}"),
            text.replace(' ', "\u{3000}"),
            text.replace(' ', ", "),
            text.replace('\n', " "),
            text.replace('\n', " // note\n"),
            text.replace('\n', "\n---------\n"),
            text.replace('\n', "\n──┼──\n"),
            each(&boards, |board| format!("### Case 2 (4 x 4)\n```text\n{board}```\n=> 8\nwrong => 16\n---\n")),
            each(&boards, |board| format!("[BOJ] 12100 2048 (Easy)\n1.\n/*\n{board}*/\nSample Output 1\n64\n")),
            text.lines().map(|line| format!("// {line}\n")).collect(),
            korean.clone(),
        ].map(String::into_bytes).to_vec();
        forms.extend([
            encoding_rs::EUC_KR.encode(&korean).0.into(),
            utf16(&format!("\u{feff}{korean}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
            [b"Gr\xf6\xdfe\n", text.as_bytes()].concat(),
            [gzip(&text.as_bytes()[..2]), gzip(&text.as_bytes()[2..])].concat(),
        ]);
        for form in forms {
            prop_assert_eq!(&read(&form)?, &boards, "{}", String::from_utf8_lossy(&form));
        }
        let unmarked = utf16(&text, u16::to_le_bytes);
        prop_assert!(read(&unmarked).unwrap_err().suggestions().eq([Advice::Utf16]));
        prop_assert_eq!(reader(unmarked).encoding("utf-16le".parse()?).read_batch()?, boards.iter().collect());
        let counted = format!("{}\n{text}", boards.len());
        prop_assert_eq!(&reader(&counted).format(Format::Counted).read_batch()?, &boards.iter().collect());
        prop_assert_eq!(reader(text.replace(' ', "\n")).format(Format::Numbers).read_batch()?, boards.iter().collect());
        if boards[0].size() > 1 {
            prop_assert_eq!(&read(counted)?, &boards);
        }
    }

    #[test]
    fn bare_grids(boards in prop::collection::vec(board(3..=4), 1..5)) {
        let numpy = |board: &Board| board.to_rows().iter().map(|row| row.iter().map(|&tile| format!("{:.18e} ", tile as f64)).collect::<String>() + "\n").collect();
        for form in [
            each(&boards, |board| rows_of(board, " ")),
            each(&boards, |board| rows_of(board, ",") + "\n"),
            each(&boards, |board| rows_of(board, ";").replace('\n', "\r\n")),
            each(&boards, |board| format!("a,b,c,d\n{}", rows_of(board, "\t"))),
            each(&boards, |board| rows_of(board, "\",\"").lines().map(|row| format!("\"{row}\"\n")).collect()),
            each(&boards, |board| rows_of(board, " | ").lines().map(|row| format!("| {row} |\n|---|---|\n")).collect()),
            each(&boards, |board| board.to_rows().iter().map(|row| format!("{row:?}\n")).collect()),
            each(&boards, numpy),
            each(&boards, |board| rows_of(board, " ").replace('\n', "\n---------\n")),
            each(&boards, |board| rows_of(board, " ").replacen('\n', "\n--- --- ---\n", 1) + "=====\n"),
        ] {
            prop_assert_eq!(&read(&form)?, &boards, "{}", form);
        }
    }

    #[test]
    fn json_and_literals(boards in prop::collection::vec(board(1..=6), 1..5)) {
        let rows: Vec<_> = boards.iter().map(Board::to_rows).collect();
        for form in [
            format!("{rows:?}"),
            format!("\u{feff}{rows:#?}"),
            format!("# mine\nboards = {rows:?}  # all of them"),
            each(&boards, |board| json(board) + "\n"),
            each(&boards, |board| format!("{{\"bo\\u0061rd\": {}}}\n", json(board))),
            each(&boards, |board| format!("{{\"x\": [{{\"y\": \"]\\\"\"}}], \"board\": {}}}\r\n", json(board))),
            format!("[{}]", each(&boards, |board| format!("{{'id': None, 'board': {}}},", json(board)))),
            each(&boards, |board| format!("```python\nb = np.array({}, dtype=int)\n```\n=> 4\n", json(board))),
            each(&boards, |board| format!("int a[4][4] = {};\n", json(board).replace('[', "{").replace(']', "}"))),
            each(&boards, |board| format!("int[][] b =\n{};\n", braced(board))),
            each(&boards, |board| format!("int[][] b = new int[][]\r\n{};\r\n", braced(board))),
            each(&boards, |board| format!("int b[4][4] = // mine\n{};\n", braced(board))),
            each(&boards, |board| json(board).replace("],", "]\n").replace(',', "") + "\n"),
        ] {
            prop_assert_eq!(&read(&form)?, &boards, "{}", form);
        }
    }
}

#[test]
fn a_spreadsheets_blank_cells_are_empty_or_gaps() {
    let board = Board::from_rows([[2, 0, 4], [0, 0, 0], [0, 8, 0]]).unwrap();
    for (text, count) in [
        ("2;;4\n;;\n;8;\n", 1),
        ("2\t\t4\n0\t\t\n\t8\t\n", 1),
        ("| 2 | | 4 |\n|---|---|---|\n| | | |\n| | 8 | |\n", 1),
        ("2\t\t4\n\t\t\n\t8\t\n", 1),
        ("3,,\n2,,4\n,,\n,8,\n", 1),
        ("2,,4\n,,\n,8,\n,,\n2,,4\n,,\n,8,\n", 2),
        ("2,0,4,\n0,0,0,\n0,8,0,\n", 1),
        (",,,\n,2,0,4\n,0,0,0\n,0,8,0\n,,,\n,,,\n", 1),
        ("2,0;0,0;4,0\n0,0;0,0;0,0\n0,0;8,0;0,0\n", 1),
    ] {
        assert_eq!(read(text).unwrap(), vec![board.clone(); count], "{text}");
    }
}

#[test]
fn an_id_is_decoded_or_refused() {
    let western = reader(b"{\"id\": \"Gr\xf6\xdfe\", \"board\": [[2]]}");
    let id = |reader| {
        chunks(reader).map(|chunks| chunks[0].records().next().unwrap().id().map(String::from))
    };
    let error = id(western.clone()).unwrap_err();
    assert!(error.suggestions().eq([Advice::Encoding]), "{error}");
    assert_eq!(id(keep_boards(western.clone())), Ok(None));
    assert_eq!(
        id(western.encoding("latin-1".parse().unwrap())),
        Ok(Some("Größe".into()))
    );
}

#[test]
fn korean_labels_are_read_in_any_named_encoding() {
    let text = "2\n2 2\n4 4\n오답 : 4\n정답은 8입니다\n";
    let cp949 = reader(encoding_rs::EUC_KR.encode(text).0).encoding("cp949".parse().unwrap());
    for reader in [reader(text), cp949] {
        let chunks = chunks(reader).unwrap();
        assert_eq!(
            chunks[0].records().next().unwrap().claim(),
            Claim::default().answer(8)
        );
    }
}

#[test]
fn the_web_games_save_is_column_first() {
    let save = r#"{"grid":{"size":2,"cells":[[null,{"position":{"x":0,"y":1},"value":8}],[null,null]]},"score":4}"#;
    assert_eq!(read(save).unwrap()[0].to_rows(), [[0, 0], [8, 0]]);
}

#[test]
fn a_leading_one_is_a_count_or_a_size_by_what_follows() {
    let sizes = |text| {
        read(text)
            .unwrap()
            .iter()
            .map(Board::size)
            .collect::<Vec<_>>()
    };
    assert_eq!(sizes("1\n2\n4 4\n8 8\n"), [2]);
    assert_eq!(sizes("1\n2\n2\n4 4\n8 8\n"), [1, 2]);
    assert_eq!(sizes("1\n2\n"), [1]);
    assert_eq!(sizes("2\n2 4 4 8 8\n1 4\n"), [2, 1]);
    assert_eq!(sizes("2\n4\n4\n8\n8\n"), [2]);
}

#[test]
fn answers_go_to_their_own_boards() {
    let (none, answer) = (Claim::default, |tile| Claim::default().answer(tile));
    let stated = |text: &str| -> Vec<_> {
        let chunks = chunks(reader(text.replace('B', "2\n2 2\n4 4"))).unwrap();
        chunks
            .iter()
            .flat_map(|chunk| chunk.records().map(|record| record.claim()))
            .collect()
    };
    assert_eq!(
        stated("B\n=> 8\nB\nwrong => 16\nB => 32\nB\n// 답: 64\n"),
        [answer(8), none(), answer(32), answer(64)]
    );
    assert_eq!(
        stated("B\n예제 출력 1\n```\n8\n```\nB\nMy output:\n4\nAnswer:\n16\n"),
        [answer(8), answer(16)]
    );
    assert_eq!(
        stated("B\nA wrong case\nB\nOutput test\nB"),
        [none(), none(), none()]
    );
    assert_eq!(
        stated("Case 1, answer 8\nB\nCase 2\nB\nCase 3, answer 16\nB\n"),
        [answer(8), none(), answer(16)]
    );
    assert_eq!(
        stated("[[2]]\nanswer 2\n{\"answer\": 4, \"board\": [[4]]}\n[[8]]"),
        [answer(2), answer(4), none()]
    );
    assert_eq!(stated("2,2\n4,4\nanswer,8\n"), [answer(8)]);
    assert_eq!(
        stated("B\nRight 2 times\nB\nanswer: 5 moves\n"),
        [none(), none()]
    );
}
