//! Work on whole sets: each first move, `summary`, `filter`, claimed lines, and `play`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::common::{SAMPLE, Sandbox};

const SMALL: &str = "2\n2 2\n4 0\n";

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn each_move_is_in_every_format() {
    let sandbox = Sandbox::new().with("in", format!("{SAMPLE}{SMALL}1\n4\n"));
    let rows = |flags: &str| {
        sandbox
            .run(&format!("in --depth 2 --each-move {flags}"))
            .quietly()
    };
    assert_eq!(rows(""), "16 - - 16 16\n8 - 4 8 8\n4 - - - -\n");
    assert_eq!(rows("--keep-going"), rows(""));
    assert_eq!(
        rows("--moves --skip 1"),
        "8 - 4 8 8 LU - D LU RU\n4 - - - - - - - - -\n"
    );
    assert_eq!(
        rows("--moves --format csv --skip 1 --take 1"),
        "source,index,size,depth,answer,moves,U,D,L,R,U_line,D_line,L_line,R_line,id\n\
         in,2,2,2,8,LU,,4,8,8,,D,LU,RU,\n"
    );
    let record = &records(&rows("--moves --format jsonl"))[1];
    assert_eq!(
        record["each_move"],
        json!({"U": null, "D": 4, "L": 8, "R": 8})
    );
    assert_eq!(
        record["each_line"],
        json!({"U": null, "D": "D", "L": "LU", "R": "RU"})
    );
    sandbox
        .run("in --each-move --depth 0")
        .fails(2, "--depth of 1 or more");
}

#[test]
fn a_summary_counts_what_solve_prints() {
    let sandbox = Sandbox::new();
    sandbox.run("gen -n 20000 --size 1..5 -o in").quietly();
    let mut counts = BTreeMap::<_, BTreeMap<String, u64>>::new();
    for row in records(&sandbox.run("in --moves --format jsonl").quietly()) {
        let length = json!(row["moves"].as_str().unwrap().len());
        for (name, value) in [
            ("sizes", &row["size"]),
            ("answers", &row["answer"]),
            ("lengths", &length),
        ] {
            *counts
                .entry(name)
                .or_default()
                .entry(value.to_string())
                .or_default() += 1;
        }
    }
    let mut expected = json!(counts);
    expected["boards"] = json!(20000);
    assert_eq!(
        records(&sandbox.run("summary in --format json").quietly()),
        [expected]
    );
    let bad = format!("{SAMPLE}1\n3\n");
    assert_eq!(sandbox.pipe("summary", &bad).fails(2, "not a tile"), "");
    let bars = sandbox
        .pipe("summary --keep-going", &bad)
        .fails(2, "not a tile");
    assert!(
        bars.starts_with("1 board\n") && bars.contains("16       1 100.0%  █"),
        "{bars}"
    );
}

#[test]
fn filter_keeps_what_gen_keeps() {
    let (sandbox, boards) = (Sandbox::new(), "--size 2..3 --family small");
    sandbox
        .run(&format!("gen {boards} -n 30000 -o raw"))
        .quietly();
    for filters in [
        "--needs-moves 3",
        "--unique",
        "--distinct",
        "--answer 32..64 --unique --distinct",
    ] {
        let kept = sandbox
            .run(&format!("filter raw {filters} --format jsonl"))
            .quietly();
        let count = kept.lines().count();
        assert!((100..29_000).contains(&count), "{filters}: {count}");
        let made = sandbox.run(&format!("gen {boards} {filters} -n {count} --format jsonl"));
        assert!(made.quietly() == kept, "{filters}");
        assert!(sandbox.pipe(&format!("filter {filters}"), &kept).quietly() == kept);
    }
    let deep = sandbox
        .run("gen -n 20 --depth 8 --needs-moves 7 --unique --format jsonl")
        .quietly();
    assert_eq!(
        sandbox
            .pipe("filter --needs-moves 7 --unique", &deep)
            .quietly(),
        deep
    );
    sandbox
        .run("filter raw --unique --depth unlimited")
        .fails(2, "with no limit on moves");
    sandbox
        .run("filter raw --needs-moves 4 --depth 3")
        .fails(2, "raise --depth");
}

#[test]
fn filter_converts_between_all_of_gens_formats() {
    let (sandbox, formats) = (Sandbox::new(), ["judge", "flat", "jsonl", "csv", "npy"]);
    let bytes = |name: &str| std::fs::read(sandbox.0.path().join(name)).unwrap();
    for format in formats {
        sandbox
            .run(&format!("gen -n 9000 --format {format} -o {format}"))
            .quietly();
    }
    for (from, to) in formats
        .into_iter()
        .flat_map(|from| formats.map(|to| (from, to)))
    {
        let flag = if from == "flat" {
            "--input-format flat"
        } else {
            ""
        };
        sandbox
            .run(&format!("filter {from} {flag} --format {to} -o out"))
            .quietly();
        assert!(bytes("out") == bytes(to), "{from} to {to}");
    }
    let mixed = format!("{SMALL}{SMALL}{SAMPLE}");
    sandbox
        .pipe("filter --format flat -o out", mixed)
        .fails(2, "board 3: it is 3×3");
    assert!(bytes("out") == bytes("npy"));
}

#[test]
fn a_record_keeps_its_fields() {
    let sandbox = Sandbox::new();
    let given = r#"{"id": 1e2, "by": {"이름": ["a\"b", 12345678901234567890123]}, "grid": [[2]], "answer": 4}
{'id': 'it\'s "x"', 'ok': True, 'e': [1e999, '\xe9\\x'], 'why': None, 'at': (1, 2.), 'board': [[4]],}
[[8]]
"#;
    assert_eq!(
        sandbox.pipe("filter", given).quietly(),
        r#"{"id":1e2,"by":{"이름":["a\"b",12345678901234567890123]},"grid":[[2]],"answer":4}
{"id":"it's \"x\"","ok":true,"e":[1e999,"é\\x"],"why":null,"at":[1,2.0],"board":[[4]]}
{"board":[[8]]}
"#
    );
    let given = given.replace("1e999", "0");
    let labelled = records(
        &sandbox
            .pipe("filter --format jsonl --answer 1..4", given)
            .quietly(),
    );
    let answers = Vec::from_iter(labelled.iter().map(|it| (&it["answer"], &it["moves"])));
    assert_eq!(
        answers,
        [(&json!(4), &json!(null)), (&json!(4), &json!(""))]
    );
    let undecodable = b"{\"board\": [[2]], \"by\": \"\xe9\"}";
    sandbox
        .pipe("filter", undecodable)
        .fails(2, "this text is not UTF-8");
    let decoded = sandbox.pipe("filter --encoding latin1", undecodable);
    assert_eq!(decoded.quietly(), "{\"board\":[[2]],\"by\":\"é\"}\n");
}

#[test]
fn filter_leaves_out_a_bad_board() {
    let (sandbox, input) = (Sandbox::new(), "1\n2\n1\n3\n1\n4\n1\n2\n");
    assert_eq!(sandbox.pipe("filter", input).fails(2, "board 2"), "1\n2\n");
    let ran = sandbox.pipe("filter --keep-going --distinct --answer 2..4", input);
    assert_eq!(ran.fails(2, "board 2"), "1\n2\n1\n4\n");
}

#[test]
fn claimed_lines_are_judged() {
    let lines = [
        json!("rd"),
        json!(["L", "U"]),
        json!("DULU"),
        json!("L"),
        json!("LLLLLU"),
        json!("LX"),
    ];
    let record = |line| json!({"board": [[2, 2], [4, 0]], "moves": line}).to_string() + "\n";
    let sandbox = Sandbox::new().with("in", lines.map(record).concat());
    assert_eq!(
        sandbox.run("check in --moves --shortest").fails(1, ""),
        "in: board 3: the line DULU reaches 8 in 4 moves, more than it needs; the best is 8 LU
in: board 4: the line L reaches 4; the best is 8 LU
in: board 5: the line LLLLLU reaches 8 in 6 moves, over the limit of 5; the best is 8 LU
in: board 6: its line is unreadable (\"LX\" is not a move); the best is 8 LU
6 boards: 2 right, 3 wrong, 0 missing, 1 unreadable\n"
    );
    assert!(
        sandbox
            .run("check in")
            .fails(1, "")
            .contains("3 right, 2 wrong")
    );
}

#[test]
fn an_answer_file_may_state_lines() {
    let sandbox = Sandbox::new().with("1.in", SMALL.repeat(6)).with(
        "1.out",
        "8 LU\n8\nl r u\nCase #3: 8\nCase #4: 8 -\n4 L\n8 left\n",
    );
    let report = sandbox.run("check 1.in --moves --shortest");
    assert_eq!(
        report.fails(1, "board 3: no stated line"),
        "1.in: board 2: the line LRU reaches 8 in 3 moves, more than it needs; the best is 8 LU
1.in: board 4: the empty line reaches 4; the best is 8 LU
1.in: board 5: stated 4, and the line L reaches 4, but the answer is 8 LU
1.in: board 6: the line L reaches 4; the best is 8 LU
6 boards: 1 right, 4 wrong, 1 missing\n"
    );
    assert!(
        sandbox
            .run("check 1.in --moves")
            .fails(1, "")
            .contains("2 right, 3 wrong, 1 missing")
    );
    assert!(
        sandbox
            .run("check 1.in --take 1")
            .quietly()
            .contains("1 right")
    );
}

#[test]
fn play_keeps_ids_and_drops_what_the_moves_make_void() {
    let given = r#"{"id":"a","board":[[2,2],[4,0]],"depth":5,"answer":8,"moves":"LU","by":7}
{"id":2,"board":[[3]]}
"#;
    let sandbox = Sandbox::new()
        .with("in", given)
        .with("large", "2\n1073741824 1073741824\n1073741824 1073741824");
    let played = sandbox
        .run("play L in --format jsonl --keep-going")
        .fails(2, "not a tile");
    let played = records(&played);
    assert_eq!(
        played[0],
        json!({"id": "a", "board": [[4, 0], [4, 0]], "by": 7})
    );
    assert!(played[1]["id"] == 2 && played[1]["error"].is_string());
    assert_eq!(
        sandbox.run("play L in --format flat --keep-going").stdout,
        "4,0,4,0\nerror\n"
    );
    sandbox
        .run("play L in --take 1 --format npy -o out")
        .quietly();
    assert_eq!(sandbox.run("filter out").quietly(), "2\n4 0\n4 0\n");
    sandbox
        .run("play LU large --format npy -o out")
        .fails(2, "too large");
}

#[test]
fn labels_read_back_at_any_depth() {
    let hard = "{'depth': None, 'answer': None, 'board': [[16,4,8,2],[4,2,32,2],[64,8,64,16],[32,2,16,4]]}";
    let sandbox = Sandbox::new().with("in", hard).with("text", SAMPLE);
    for (depth, answer) in [("5", 64), ("16", 128), ("unlimited", 256)] {
        sandbox
            .run(&format!("filter in --depth {depth} --format jsonl -o out"))
            .quietly();
        assert_eq!(records(&sandbox.read("out"))[0]["answer"], answer);
        assert!(
            sandbox
                .run("check out --moves --shortest")
                .quietly()
                .contains("1 right")
        );
    }
    sandbox
        .run("filter out --unique")
        .fails(2, "with no limit on moves");
    sandbox
        .run("filter in --needs-moves 7")
        .fails(2, "raise --depth");
    sandbox
        .run("filter in text")
        .fails(2, "choose the output with --format");
    sandbox
        .run("filter in --answer 2")
        .fails(0, "no board passed");
}
