//! Records go through whole: `--append`, `filter`, `play`, and the output file's ending.

use std::io::Read;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use tilemax::{Backend, Board};

use crate::common::{SAMPLE, Sandbox, board, seeded, solutions};

const TABLE: &str =
    "id;c0;c1;c2;c3;depth;\"note\"\r\n-5;2;2;4;0;1;\"a;\nb\"\r\n007;8;0;0;8;;=1+1\r\n";

#[derive(Debug)]
struct Given {
    id: String,
    note: String,
    board: Board,
}

fn awkward_text() -> impl Strategy<Value = String> {
    let scraps = [
        ",",
        "\t",
        ";",
        "|",
        "\"",
        "\"\"",
        "\n",
        "\r\n",
        " ",
        "#",
        "//",
        "=",
        "-5",
        "NA",
        "é",
        "판",
        "\\",
        "[[2]]",
        "\u{2028}",
        "\n1,2,2,4,0,x\n",
        "{\"board\": [[2]]}",
        "'",
    ];
    prop::collection::vec(select(scraps.to_vec()), 0..5).prop_map(|scraps| scraps.concat())
}

fn sets() -> impl Strategy<Value = Vec<Given>> {
    (2..=4usize).prop_flat_map(|size| {
        let parts = (awkward_text(), awkward_text(), board(size..=size));
        prop::collection::vec(
            parts.prop_map(|(id, note, board)| Given { id, note, board }),
            1..20,
        )
    })
}

/// The header and the rows, with the board as cells or as one list.
fn table(set: &[Given], has_cells: bool) -> Vec<Vec<String>> {
    let row = |id: &str, board: Vec<String>, note: &str| {
        [vec![id.into()], board, vec![note.into()]].concat()
    };
    let names = match has_cells {
        true => (0..set[0].board.tiles().len())
            .map(|cell| format!("c{cell}"))
            .collect(),
        false => vec!["board".into()],
    };
    let rows = set.iter().map(|Given { id, note, board }| match has_cells {
        true => row(
            id,
            board.tiles().map(|tile| tile.to_string()).collect(),
            note,
        ),
        false => row(
            id,
            vec![format!("{:?}", board.to_rows()).replace("], ", "],\n ")],
            note,
        ),
    });
    [row("id", names, "note")].into_iter().chain(rows).collect()
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn awkward_records_come_back_whole_with_their_answers(set in sets(), has_cells in any::<bool>()) {
        // Enough for several slices.
        let (count, sandbox) = (20_000, Sandbox::new());
        let best = solutions(Backend::Reference, 5, &Vec::from_iter(set.iter().map(|it| it.board.clone())));
        let solve = |bytes: &[u8], threads| {
            let ran = sandbox.pipe(&format!("--append --moves --no-exponents --threads {threads}"), bytes);
            std::fs::write(sandbox.0.path().join("in"), bytes).unwrap();
            let from_file = sandbox.run(&format!("in --append --moves --no-exponents --threads {threads}")).quietly();
            assert!(ran.quietly() == from_file);
            from_file
        };
        let rows = table(&set, has_cells);
        for (delimiter, threads) in [(b',', 1), (b',', 4), (b'\t', 1), (b'\t', 4)] {
            let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
            for row in rows[..1].iter().chain(rows[1..].iter().cycle().take(count)) {
                writer.write_record(row)?;
            }
            let output = solve(&writer.into_inner()?, threads);
            let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(output.as_bytes());
            prop_assert_eq!(reader.headers()?, &[&rows[0][..], &["answer".into(), "moves".into()]].concat());
            let found = reader.records().collect::<Result<Vec<_>, _>>()?;
            prop_assert_eq!(found.len(), count);
            for (found, (row, best)) in found.iter().zip(rows[1..].iter().zip(&best).cycle()) {
                prop_assert_eq!(found, &[&row[..], &[best.answer().to_string(), best.moves().to_string()]].concat());
            }
        }
        let objects = Vec::from_iter(set.iter().map(|it| json!({"id": it.id, "board": it.board, "x": {"note": [it.note]}})));
        let lines = String::from_iter(objects.iter().cycle().take(count).map(|it| format!("{it}\n")));
        for threads in [1, 4] {
            let output = solve(lines.as_bytes(), threads);
            prop_assert_eq!(output.lines().count(), count);
            for (line, (object, best)) in output.lines().zip(objects.iter().zip(&best).cycle()) {
                let mut expected = object.clone();
                (expected["answer"], expected["moves"]) = (json!(best.answer()), json!(best.moves()));
                prop_assert_eq!(line.parse::<Value>()?, expected);
            }
        }
    }
}

#[test]
fn a_table_stays_that_table() {
    let sandbox = Sandbox::new().with("in", TABLE);
    assert_eq!(sandbox.run("filter in").quietly(), TABLE);
    assert_eq!(
        sandbox.run("in --append --moves").quietly(),
        "id;c0;c1;c2;c3;depth;\"note\";answer;moves\r\n-5;2;2;4;0;1;\"a;\nb\";4;\r\n007;8;0;0;8;;=1+1;16;UL\r\n"
    );
    assert_eq!(
        sandbox.run("play L in").quietly(),
        "id;c0;c1;c2;c3;note\r\n-5;4;0;4;0;\"a;\nb\"\r\n007;8;0;8;0;=1+1\r\n"
    );
    assert_eq!(
        sandbox
            .pipe("play L --exponents", "id\tgrid\na\t[1, 1, 0, 3]\n")
            .quietly(),
        "id\tgrid\na\t[2,0,3,0]\n"
    );
    let spaced = sandbox.pipe("--input-format flat --append --moves", "8  0 0 0\n");
    assert_eq!(spaced.quietly(), "8  0 0 0 8 \"\"\n");
}

#[test]
fn a_record_changes_format_with_all_its_fields() {
    let sandbox = Sandbox::new().with("in", TABLE);
    let objects = sandbox.run("filter in --format jsonl").quietly();
    assert_eq!(
        objects,
        r#"{"id":-5,"board":[[2,2],[4,0]],"note":"a;\nb","depth":1,"answer":4,"moves":""}
{"id":"007","board":[[8,0],[0,8]],"note":"=1+1","depth":5,"answer":16,"moves":"UL"}
"#
    );
    let table = "id,board,note,depth,answer,moves\n-5,\"[[2,2],[4,0]]\",\"a;\nb\",1,4,\n007,\"[[8,0],[0,8]]\",=1+1,5,16,UL\n";
    assert_eq!(sandbox.run("filter in --format csv").quietly(), table);
    // Only text that was in no table is guarded.
    let guarded = sandbox.pipe("filter --format csv", objects).quietly();
    assert_eq!(guarded, table.replace('=', "'="));
    let sandbox = sandbox.with("=in", TABLE);
    assert!(
        sandbox
            .run("=in --format csv")
            .quietly()
            .contains("\n'=in,1,2,1,4,-5\n")
    );

    let uneven = "{\"board\":[[2]],\"a\":1,\"b\":[2]}\n{\"b\":3,\"board\":[[4]]}\n";
    assert_eq!(
        sandbox.pipe("play L --format csv", uneven).quietly(),
        "board,a,b\n[[2]],1,[2]\n[[4]],,3\n"
    );
    let wider = format!("{uneven}{{\"c\":3,\"board\":[[4]]}}\n");
    sandbox
        .pipe("play L --format csv", wider)
        .fails(2, "field \"c\"");
    let nested = r#"{"t":0,"obs":{"s":[[2,2],[4,0]],"n":null}}"#;
    assert_eq!(
        sandbox
            .pipe("play L --board obs.s", nested)
            .quietly()
            .trim(),
        nested.replace("2,2", "4,0")
    );
}

#[test]
fn a_result_never_takes_the_name_of_a_field() {
    let sandbox = Sandbox::new();
    for (given, prefixed) in [
        (
            "board,Answer\n[[2]],4\n",
            "board,Answer,best_answer\n[[2]],4,2\n",
        ),
        (
            "{\"board\":[[2]],\"answer\":4}\n",
            "{\"board\":[[2]],\"answer\":4,\"best_answer\":2}\n",
        ),
    ] {
        assert_eq!(
            sandbox.pipe("--append", given).fails(2, "--append=best_"),
            ""
        );
        assert_eq!(sandbox.pipe("--append=best_", given).quietly(), prefixed);
    }
}

#[test]
fn a_bad_row_keeps_its_fields_beside_its_error() {
    let given = "id,c0,c1,c2,c3\na,2\nb,2,2,4,0,x\n\"c,2,2,4,0\nd,2,2,4,0\n";
    let output = Sandbox::new()
        .pipe("--append --keep-going", given)
        .fails(2, "board 3");
    let mut reader = csv::Reader::from_reader(output.as_bytes());
    let rows = reader.records().map(Result::unwrap);
    let rows = Vec::from_iter(rows.map(|row| {
        (
            Vec::from_iter(row.iter().take(6)).join("|"),
            row[6].is_empty(),
        )
    }));
    let expected = [
        ("a|2||||", false),
        ("b|2|2|4|0,x|", false),
        ("\"c|2|2|4|0|", false),
        ("d|2|2|4|0|8", true),
    ];
    assert_eq!(
        rows,
        expected.map(|(fields, is_good)| (fields.to_owned(), is_good))
    );
}

#[test]
fn only_records_of_one_shape_keep_their_format() {
    let sandbox = Sandbox::new()
        .with("a", "id,board\n1,[[2]]\n")
        .with("b", "board,id\n[[4]],2\n")
        .with("text", SAMPLE);
    assert_eq!(
        sandbox.run("a a --append").quietly(),
        "id,board,answer\n1,[[2]],2\n1,[[2]],2\n"
    );
    sandbox
        .run("a b --append")
        .fails(2, "differ in their format or their header");
    assert_eq!(
        sandbox.run("a b --append --format csv").quietly(),
        "id,board,answer\n1,[[2]],2\n2,[[4]],4\n"
    );
    sandbox
        .run("text --append")
        .fails(2, "needs a table or JSON");
}

#[test]
fn a_files_ending_chooses_its_format() {
    let sandbox = Sandbox::new()
        .with("in", SAMPLE)
        .with("table", TABLE)
        .with("tabs", "id\tboard\n1\t[[2]]\n");
    let written = |command: &str, name: &str| {
        sandbox.run(&format!("{command} -o {name}")).quietly();
        std::fs::read(sandbox.0.path().join(name)).unwrap()
    };
    for command in ["solve in", "gen", "filter in", "play L in"] {
        for (name, format) in [
            ("x.CSV", "csv"),
            ("x.jsonl", "jsonl"),
            ("x.ndjson", "jsonl"),
            ("x.npy", "npy"),
        ] {
            let expected = written(&format!("{command} --format {format}"), "x");
            assert_eq!(written(command, name), expected, "{command} {name}");
            let (packed, mut unpacked) = (written(command, &format!("{name}.gz")), Vec::new());
            flate2::read::GzDecoder::new(&packed[..])
                .read_to_end(&mut unpacked)
                .unwrap();
            assert_eq!(unpacked, expected);
        }
        for name in ["y.parquet", "y.npz", "y.xlsx", "y.json.gz", "y.tsv"] {
            sandbox
                .run(&format!("{command} -o {name}"))
                .fails(2, "end the name in");
        }
    }
    assert!(
        !sandbox
            .files()
            .iter()
            .any(|name| name.starts_with(['y', '.']))
    );
    assert_eq!(written("filter table", "x.csv"), TABLE.as_bytes());
    assert_eq!(
        written("tabs --append", "x.tsv"),
        b"id\tboard\tanswer\n1\t[[2]]\t2\n"
    );
    assert_eq!(
        written("tabs --append", "x.csv"),
        b"id,board,answer\n1,[[2]],2\n"
    );
}

#[test]
fn a_folder_leaves_out_only_plain_answers_beside_an_input() {
    let files = [
        ("a/answers.jsonl", "[[2]]"),
        ("a/output2.txt", "2"),
        ("b/expected.txt", "1\n4"),
        ("README.txt", "Hello"),
    ];
    let sandbox = files
        .into_iter()
        .fold(Sandbox::new(), |sandbox, (name, text)| {
            sandbox.with(name, text)
        });
    assert_eq!(
        sandbox.run("solve . -v").fails(0, "output2.txt: left out"),
        "2\n4\n"
    );
}

#[test]
fn a_program_is_pointed_to_stress() {
    let sandbox = Sandbox::new().with("sol.c", "int main() { return 0; }\n");
    sandbox.run("sol.c").fails(2, "tilemax stress sol.c");
}
