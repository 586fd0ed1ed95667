use crate::common::{Ran, SAMPLE, Sandbox, boards, judge_text};

#[test]
fn with_no_command_it_is_a_judge_submission() {
    assert_eq!(Sandbox::new().pipe("", SAMPLE).quietly(), "16\n");
    assert_eq!(
        Sandbox::new().pipe("--moves --depth 0", SAMPLE).quietly(),
        "8 -\n"
    );
}

#[test]
fn each_format_has_its_fields() {
    let sandbox = Sandbox::new().with("a.txt", SAMPLE).with(
        "b.jsonl",
        "{\"id\":\"x\",\"board\":[[2]]}\n{\"id\":7,\"board\":[[0]]}\n",
    );
    assert_eq!(
        sandbox
            .pipe("solve a.txt - b.jsonl --moves", "1\n1073741824\n")
            .quietly(),
        "16 L\n1073741824 -\n2 -\n0 -\n"
    );
    assert_eq!(
        sandbox
            .run("solve a.txt b.jsonl --moves --format jsonl")
            .quietly(),
        r#"{"source":"a.txt","index":1,"size":3,"depth":5,"answer":16,"moves":"L"}
{"source":"b.jsonl","index":1,"size":1,"depth":5,"answer":2,"moves":"","id":"x"}
{"source":"b.jsonl","index":2,"size":1,"depth":5,"answer":0,"moves":"","id":7}
"#
    );
    assert_eq!(
        sandbox.run("solve a.txt b.jsonl --format csv").quietly(),
        "source,index,size,depth,answer,id\na.txt,1,3,5,16,\nb.jsonl,1,1,5,2,x\nb.jsonl,2,1,5,0,7\n"
    );
}

#[test]
fn threads_and_back_ends_change_no_byte() {
    let text = judge_text(&boards([4, 8, 1, 5].repeat(25)));
    let sandbox = Sandbox::new()
        .with("few", &text)
        .with("many", text.repeat(200));
    let expected = sandbox
        .run("solve few --moves --backend reference")
        .quietly()
        .repeat(200);
    for flags in [
        "--threads 1",
        "--threads 7",
        "--backend cpu --vector portable",
    ] {
        assert!(
            sandbox
                .run(&format!("solve many --moves {flags}"))
                .quietly()
                == expected,
            "{flags}"
        );
    }
    assert!(
        sandbox
            .pipe("--moves --threads 3", text.repeat(200))
            .quietly()
            == expected
    );
}

#[test]
fn a_folder_is_read_in_natural_order() {
    let files = [
        ("set/10.in", "1\n8\n"),
        ("set/2.in", "1\n2\n"),
        ("set/2.out", "2\n"),
        ("set/3/a.json", "[[4]]"),
        ("set/README.txt", "x"),
        ("set/.hidden.in", "x"),
    ];
    let sandbox = files
        .into_iter()
        .fold(Sandbox::new(), |sandbox, (name, text)| {
            sandbox.with(name, text)
        })
        .with("bare/notes.md", "x");
    assert_eq!(sandbox.run("solve set").quietly(), "2\n4\n8\n");
    sandbox.run("solve bare").fails(2, "bare: no boards");
}

#[test]
fn an_error_shows_its_line_after_the_answers_before_it() {
    let ran = Sandbox::new()
        .with("a", format!("{SAMPLE}2\n2 2\n4 6\n{SAMPLE}"))
        .run("solve a");
    assert!(
        ran.stderr.ends_with(
            "\n  7 | 4 6\n    |   ^\nnote: if the cells are exponents, pass --exponents\n"
        ),
        "{}",
        ran.stderr
    );
    assert_eq!(
        ran.fails(2, "error: a:7:3: board 2: 6 is not a tile"),
        "16\n"
    );
}

#[test]
fn keep_going_holds_each_bad_boards_place() {
    let sandbox = Sandbox::new().with("a", format!("{SAMPLE}1\n6\n{SAMPLE}"));
    assert_eq!(
        sandbox
            .run("solve a missing a --keep-going")
            .fails(2, "missing: "),
        "16\nerror\n16\nerror\n16\nerror\n16\n"
    );
    let lines = sandbox
        .run("solve a --keep-going --format jsonl")
        .fails(2, "a:6:1");
    assert!(
        lines
            .lines()
            .nth(1)
            .unwrap()
            .starts_with(r#"{"source":"a","index":2,"error":"a:6:1: board 2: 6 is not"#)
    );
    assert!(
        sandbox
            .run("solve a --keep-going --format csv")
            .fails(2, "")
            .contains("answer,id,error\na,1,3,5,16,,\na,2,,,,,a:6:1")
    );
}

#[test]
fn bad_usage_is_exit_2() {
    for flags in [
        "--depth 17",
        "--threads 0",
        "--backend gpu --depth unlimited",
        "--format xml",
        "--strict --input-format grid",
    ] {
        Sandbox::new().pipe(flags, SAMPLE).fails(2, "error");
    }
    Sandbox::new()
        .pipe("play LXR", SAMPLE)
        .fails(2, "\"LXR\" is not a move");
}

#[test]
fn text_from_the_input_stays_text() {
    let sandbox = Sandbox::new().with(
        "=a",
        r#"{"id":"@SUM(1)","board":[[2]]} {"id":"\u001b[2J\u009b","board":[[2]],"answer":4}"#,
    );
    assert!(
        sandbox
            .run("solve =a --format csv")
            .quietly()
            .contains("\n'=a,1,1,5,2,'@SUM(1)\n")
    );
    assert!(
        sandbox
            .run("solve =a --format jsonl")
            .quietly()
            .contains(r#""id":"\u001b[2J\u009b""#)
    );
    assert!(
        sandbox
            .run("check =a")
            .fails(1, "")
            .contains(r"board 2 (\u{1b}[2J\u{9b})")
    );
    sandbox
        .pipe("solve", "2\n2 2\n2 \x1b[31m\n")
        .fails(2, r"3 | 2 \u{1b}[31m");
}

#[test]
fn with_no_driver_only_the_gpu_back_end_complains() {
    let sandbox = Sandbox::new().with("a", SAMPLE);
    let run = |arguments| sandbox.run_without_gpu(arguments);
    assert_eq!(run("solve a").quietly(), "16\n");
    assert_eq!(
        run("solve a --backend gpu").fails(3, "mesa-vulkan-drivers"),
        ""
    );
    assert!(
        run("devices")
            .quietly()
            .ends_with("gpu   none found\nauto  the CPU alone\n")
    );
}

#[test]
fn play_prints_judge_format() {
    assert_eq!(
        Sandbox::new().pipe("play rU", SAMPLE).quietly(),
        "3\n0 2 4\n0 4 8\n0 8 16\n"
    );
    assert_eq!(Sandbox::new().pipe("play -", SAMPLE).quietly(), SAMPLE);
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let (sandbox, commands) = (
        Sandbox::new(),
        "solve check play explain stress suite gen bench devices completions",
    );
    let script = sandbox.run("completions fish").quietly();
    for command in commands.split(' ') {
        assert!(
            sandbox
                .run(&format!("{command} --help"))
                .quietly()
                .contains(&format!("Example:\n  tilemax {command}"))
        );
        assert!(script.contains(&format!("-a \"{command}\"")), "{command}");
    }
}

#[cfg(unix)]
#[test]
fn verbose_names_each_choice_and_leaves_the_output_alone() {
    let sandbox = Sandbox::new()
        .with("board", SAMPLE)
        .with("a\u{1b}[2J", "[[2, 2], [0, 0]]");
    for command in ["-v board", "solve board --verbose", "-v solve board"] {
        let ran = sandbox.run(command);
        for choice in [
            "board: format judge, which fits",
            "back end: auto, the default",
            "GPU kernel: tree",
        ] {
            assert!(ran.stderr.contains(choice), "{command}: {}", ran.stderr);
        }
        assert_eq!(ran.fails(0, ""), "16\n");
    }
    let said = sandbox
        .run("play L -v --input-format json a\u{1b}[2J")
        .stderr;
    assert!(
        said.contains("format json, as asked") && !said.contains('\u{1b}'),
        "{said}"
    );
}

#[test]
fn a_mistyped_log_filter_is_a_warning() {
    let sandbox = Sandbox::new().with("board", SAMPLE);
    let output = sandbox
        .command("board")
        .env("RUST_LOG", "tilemax=loud")
        .output();
    assert_eq!(
        Ran::from(output.unwrap()).fails(0, "RUST_LOG is ignored"),
        "16\n"
    );
}
