use crate::common::{SAMPLE, Sandbox};

#[test]
fn a_difference_is_listed_with_the_right_answer() {
    let ran = Sandbox::new().pipe(
        "check",
        format!("{SAMPLE}=> 16\n{SAMPLE}답: 32\n{SAMPLE}wrong => 8\n"),
    );
    assert_eq!(
        ran.fails(1, "-: board 3: no stated answer"),
        "-: board 2: stated 32, but the answer is 16 L\n3 boards: 1 right, 1 wrong, 1 missing\n"
    );
}

#[test]
fn answers_come_from_the_file_of_the_same_stem() {
    let sandbox = Sandbox::new()
        .with("t/1.in", SAMPLE)
        .with("t/1.out", "\u{feff}16")
        .with("t/2.in", SAMPLE.repeat(2))
        .with("t/2.ans", "Case #1: 16\r\n16 L\r\n");
    assert_eq!(
        sandbox.run("check t").quietly(),
        "3 boards: 3 right, 0 wrong, 0 missing\n"
    );
    let sandbox = sandbox.with("t/2.ans", "16\n");
    sandbox
        .run("check t")
        .fails(2, "2.ans: the answers end before board 2");
    let sandbox = sandbox.with("t/2.ans", "16\n16\n16\n");
    sandbox
        .run("check t")
        .fails(2, "2.ans:3:1: there are more answers");
    let report = sandbox
        .with("t/2.ans", "16\nl6\n")
        .run("check t")
        .fails(1, "");
    assert!(
        report.contains("board 2: its answer \"l6\" is no number")
            && report.ends_with(", 1 unreadable\n"),
        "{report}"
    );
}

#[test]
fn comparing_nothing_is_not_a_success() {
    Sandbox::new()
        .pipe("check", SAMPLE)
        .fails(2, "nothing was compared");
}

#[test]
fn an_answer_for_another_depth_is_not_compared() {
    let puzzles = Sandbox::new()
        .run("gen --count 30 --depth 8 --format jsonl")
        .quietly();
    Sandbox::new()
        .pipe("check --depth 5", &puzzles)
        .fails(2, "pass --depth 8");
    for arguments in ["check", "check --depth 8"] {
        assert!(
            Sandbox::new()
                .pipe(arguments, &puzzles)
                .quietly()
                .contains("30 right")
        );
    }
}

#[test]
fn a_record_for_another_depth_spoils_no_other() {
    let record = |depth| format!("{{\"board\": [[2]], \"answer\": 4, \"depth\": {depth}}}\n");
    let sandbox = Sandbox::new().with("in", [5, 8, 5].map(record).concat());
    for (flag, differences) in [("", 1), ("--keep-going", 2)] {
        let ran = sandbox.run(&format!("check in --depth 5 {flag}"));
        let report = ran.fails(2, "board 2: its answer is for depth 8");
        assert_eq!(report.matches("stated 4").count(), differences, "{report}");
    }
}

#[test]
fn an_answer_that_cannot_be_right_is_wrong() {
    for (stated, shown) in [
        ("answer: 16.5", "16.5"),
        ("=> -16", "-16"),
        ("answer 16\nanswer 8", "16 and 8"),
    ] {
        let report = Sandbox::new()
            .pipe("check", format!("{SAMPLE}{stated}\n"))
            .fails(1, "");
        assert!(
            report.contains(&format!("stated {shown}, but the answer is 16")),
            "{report}"
        );
    }
}

#[test]
fn the_example_set_states_right_answers() {
    let mut command = Sandbox::new().command("check docs/examples.txt");
    let ran = crate::common::Ran::from(
        command
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .output()
            .unwrap(),
    );
    assert_eq!(ran.quietly(), "5 boards: 5 right, 0 wrong, 0 missing\n");
}

const REPLIES: &str = r#"{"model":"a","board":[[2,2],[4,0]],"answer":8,"moves":"L"}
{"model":"a","board":[[2,2],[4,0]],"moves":["LEFT","up"]}
{"model":"b","board":[[2,2],[4,0]],"moves":"I give up"}
{"model":"b","board":[[2,2],[4,0]],"moves":null}
{"model":"b","board":[[2,2],[4,0]],"moves":"←→↑"}
"#;

fn column(rows: &str, name: &str) -> Vec<String> {
    let field =
        |row: &str| serde_json::from_str::<serde_json::Value>(row).unwrap()[name].to_string();
    rows.lines()
        .map(|row| field(row).replace('"', ""))
        .collect()
}

#[test]
fn every_record_gets_a_verdict() {
    let check = |flags: &str, counts| {
        Sandbox::new()
            .pipe(&format!("check {flags}"), REPLIES)
            .fails(1, counts)
    };
    for flags in ["--format jsonl", "--append", "--append --backend reference"] {
        let rows = check(flags, "5 boards: 2 right, 1 wrong, 1 missing, 1 unreadable");
        assert_eq!(
            column(&rows, "verdict"),
            ["wrong", "right", "unreadable", "missing", "right"]
        );
        assert_eq!(column(&rows, "reached"), ["4", "8", "null", "null", "8"]);
    }
    let rows = check("--append --shortest", "1 right, 2 wrong");
    assert_eq!(column(&rows, "best_moves"), ["LU"; 5]);
    for (row, reply) in rows.lines().zip(REPLIES.lines()) {
        assert!(row.starts_with(reply.trim_end_matches('}')), "{row}");
    }
    let table = check("--format csv", "");
    assert_eq!(
        table.lines().next(),
        Some("source,index,size,depth,answer,moves,id,verdict,reached,reason")
    );
    assert_eq!(table.lines().count(), 6);
}

#[test]
fn a_board_with_no_claim_fails_the_run() {
    let boards = format!("{SAMPLE}=> 16\n{SAMPLE}");
    let report = Sandbox::new()
        .pipe("check", boards)
        .fails(1, "board 2: no stated answer");
    assert_eq!(report, "2 boards: 1 right, 0 wrong, 1 missing\n");
}

#[test]
fn only_a_proved_line_is_the_shortest() {
    let sandbox = Sandbox::new();
    let set = sandbox
        .run("gen -n 12 --size 6..20 --seed 3 --format jsonl")
        .quietly();
    let solved = sandbox
        .pipe(
            "solve --depth unlimited --moves --append",
            sandbox.pipe("play -", set).quietly(),
        )
        .fails(0, "");
    let rows = sandbox
        .pipe("check --depth unlimited --shortest --append", &solved)
        .fails(1, "unproved");
    let expected = column(&solved, "shortest")
        .into_iter()
        .map(|it| if it == "true" { "right" } else { "unproved" });
    assert_eq!(column(&rows, "verdict"), Vec::from_iter(expected));
    // A move after the last takes nothing away, but the line is then longer than a known one.
    let lengthen = |row: &str| {
        let mut row: serde_json::Value = serde_json::from_str(row).unwrap();
        row["moves"] = format!("{}U", row["moves"].as_str().unwrap()).into();
        format!("{row}\n")
    };
    let longer = String::from_iter(solved.lines().map(lengthen));
    sandbox
        .pipe("check --depth unlimited --shortest --format csv", longer)
        .fails(1, "0 right, 12 wrong");
}
