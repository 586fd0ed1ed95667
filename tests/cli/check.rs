use crate::common::{SAMPLE, Sandbox};

#[test]
fn a_difference_is_listed_with_the_right_answer() {
    let ran = Sandbox::new().pipe(
        "check",
        format!("{SAMPLE}=> 16\n{SAMPLE}답: 32\n{SAMPLE}wrong => 8\n"),
    );
    assert_eq!(
        ran.fails(1, "-: board 3: no stated answer"),
        "-: board 2: stated 32, but the answer is 16 L\n3 boards: 1 right, 1 wrong, 1 with no stated answer\n"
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
        "3 boards: 3 right, 0 wrong, 0 with no stated answer\n"
    );
    let sandbox = sandbox.with("t/2.ans", "16\n");
    sandbox
        .run("check t")
        .fails(2, "2.ans: the answers end before board 2");
    let sandbox = sandbox.with("t/2.ans", "16\n16\n16\n");
    sandbox
        .run("check t")
        .fails(2, "2.ans:3:1: there are more answers");
    sandbox
        .with("t/2.ans", "16\nl6\n")
        .run("check t")
        .fails(2, "2.ans:2:1: \"l6\" is not an answer");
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
    assert_eq!(
        ran.quietly(),
        "5 boards: 5 right, 0 wrong, 0 with no stated answer\n"
    );
}
