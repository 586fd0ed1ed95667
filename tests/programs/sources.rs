//! `stress` takes a program as it is: as a source file, and with its habits.

use serde_json::Value;

use crate::common::Sandbox;
use crate::{SOLUTIONS, TILEMAX, Test, shell, stress};

pub const TESTS: &[Test] = tests![
    c_and_cpp_are_built,
    an_old_compiler_under_another_name_is_used,
    java_is_built_whatever_its_class_is_called,
    rust_is_built,
    javascript_is_run,
    python_is_run_away_from_the_users_files,
    what_cannot_be_built_is_explained,
    each_habit_is_noticed_and_its_flag_gets_past_it,
    a_running_time_after_the_answer_is_noticed,
    a_sanitizers_crash_shows_its_cause,
    a_memory_error_fails_with_its_line_and_a_replay,
    other_undefined_behaviour_is_a_warning,
    a_missing_input_file_is_no_undefined_behaviour,
    a_search_of_ten_moves_is_noticed,
];

/// `source` prints 2.
fn assert_runs(name: &str, source: &str) {
    let sandbox = Sandbox::new().with(name, source);
    let arguments = format!("stress --runs 1 --cases - '{name}'");
    assert!(
        sandbox
            .pipe(&arguments, "1\n2\n")
            .quietly()
            .starts_with("Passed 1 run:")
    );
    assert_eq!(sandbox.files(), [name]);
}

fn c_and_cpp_are_built() {
    assert_runs(
        "my first.c",
        "#include <stdio.h>\nint main() { puts(\"2\"); }",
    );
    assert_runs(
        "2048.CPP",
        "#include <bits/stdc++.h>\nint main() { std::cout << std::vector<int>(2).size(); }",
    );
}

fn an_old_compiler_under_another_name_is_used() {
    let compiler = "#!/bin/sh\ncase \"$*\" in *gnu++2*) exit 1;; esac\nPATH=$USUAL exec c++ \"$@\"";
    let source = "#include <cstdio>\nint main() { printf(__cplusplus == 201703 ? \"2\" : \"0\"); }";
    let sandbox = Sandbox::new().with("g++", compiler).with("a.cpp", source);
    let script = "chmod +x g++; USUAL=$PATH PATH=$PWD \"$0\" stress --runs 1 a.cpp";
    assert!(
        shell(&sandbox, script)
            .quietly()
            .starts_with("Passed 1 run:")
    );
}

fn java_is_built_whatever_its_class_is_called() {
    let main = "public static void main(String[] words) { System.out.println(2); }";
    assert_runs(
        "12100.java",
        &format!("\u{feff}package boj.gold;\npublic class Game {{ {main} }}"),
    );
    assert_runs(
        "a.java",
        &format!("class Cell {{}}\nclass Main {{ {main} }}"),
    );
}

fn rust_is_built() {
    assert_runs("2048 easy.rs", "fn main() { println!(\"2\") }");
}

fn javascript_is_run() {
    assert_runs("a.js", "console.log(2)");
}

fn python_is_run_away_from_the_users_files() {
    assert_runs("a.py", "open('output.txt', 'w'); print(2)");
}

fn what_cannot_be_built_is_explained() {
    let sandbox = Sandbox::new()
        .with("a.cpp", "int main() { return undeclared; }")
        .with("a.go", "");
    sandbox.run("stress a.cpp").fails(2, "undeclared");
    sandbox
        .run("stress -- ./a.cpp")
        .fails(2, "leave out the --");
    sandbox
        .run("stress a.go")
        .fails(2, "put a command after --");
    sandbox.run("stress b.py").fails(2, "cannot read b.py");
    sandbox
        .run("stress --input-file ../a.cpp -- true")
        .fails(2, "inside the working folder");
    let without_tools = sandbox.command("stress a.cpp").env("PATH", "").output();
    crate::Ran::from(without_tools.unwrap()).fails(2, "C++ needs c++, which was not found");
}

fn each_habit_is_noticed_and_its_flag_gets_past_it() {
    for (habits, hint, flags) in [
        ("debug", "last-line", "--last-line"),
        ("file", "input-file", "--input-file board.txt"),
        ("count", "count-first", "--count-first"),
        (
            "debug file count",
            "input-file",
            "--input-file board.txt --count-first --last-line",
        ),
    ] {
        let program = format!("-- python3 '{SOLUTIONS}/habits.py' {habits}");
        assert_eq!(stress(&program)["hint"], hint);
        let sandbox = Sandbox::new();
        let report = sandbox.run(&format!("stress {program}")).fails(1, "");
        assert!(report.contains(&format!("pass {flags}\n")), "{report}");
        let sandbox = sandbox.with("board.txt", "the user's own");
        sandbox
            .run(&format!("stress --runs 4 {flags} {program}"))
            .quietly();
        assert_eq!(sandbox.read("board.txt"), "the user's own");
    }
    assert_eq!(stress("-- echo no number")["hint"], Value::Null);
}

fn a_running_time_after_the_answer_is_noticed() {
    // The last is a number, which `--last-line` would take for the answer.
    for time in ["time: 0.013 s", "0.013", "13"] {
        let program = format!("-- bash -c '\"$0\"; echo {time}' '{TILEMAX}'");
        let report = Sandbox::new().run(&format!("stress {program}"));
        assert!(report.fails(1, "").contains("print it to stderr"), "{time}");
        assert_eq!(stress(&program)["output_after_answer"], true);
    }
    assert_eq!(stress("-- echo 2 0.013")["output_after_answer"], true);
    assert_eq!(stress("-- echo size 1")["output_after_answer"], false);
}

fn a_sanitizers_crash_shows_its_cause() {
    let source = "int row[4];\nint main(int count, char**) { return row[count + 3]; }";
    let sandbox = Sandbox::new().with("a.cpp", source);
    let script = "c++ -g -no-pie -fsanitize=address a.cpp && \"$0\" stress -- ./a.out";
    let report = shell(&sandbox, script).fails(1, "");
    assert!(report.contains("global-buffer-overflow"), "{report}");
    assert!(report.contains("a.cpp:2"), "{report}");
}

/// A program that prints 2, after it has used `row[size]` as `usage` says.
fn indexing(declaration: &str, usage: &str) -> Sandbox {
    let source = format!(
        r#"#include <cstdio>
        #include <vector>
        int main() {{
            {declaration};
            int size = 0;
            auto volatile beyond = scanf("%d", &size) ? {usage}[size] : 0;
            puts("2");
        }}"#
    );
    Sandbox::new().with("my a.cpp", source)
}

fn a_memory_error_fails_with_its_line_and_a_replay() {
    let sandbox = indexing("static int row[20]", "row");
    let text = sandbox
        .run("stress --runs 1 --save saved 'my a.cpp'")
        .fails(1, "");
    assert!(text.starts_with("Memory error: global-buffer"), "{text}");
    assert!(text.contains("my a.cpp:6: auto volatile beyond"), "{text}");
    assert!(sandbox.read("saved/stress-1.in").starts_with("20\n"));

    // The sanitizers' own boards have no size 7, so only the board that is replayed can show this.
    let sandbox = indexing(
        "int sizes = 7; std::vector<int> row(sizes)",
        "(size == 7 ? row : std::vector<int>(21))",
    )
    .with("7.in", format!("7\n2{}", " 0".repeat(48)));
    let report = sandbox.run("stress --runs 1 --cases 7.in --format json 'my a.cpp'");
    let report: Value = serde_json::from_str(&report.fails(1, "")).unwrap();
    assert_eq!(report["verdict"], "memory-error");
    assert_eq!(
        (&report["expected"], &report["got"]),
        (&2.into(), &2.into())
    );
    assert_eq!(report["board"], report["undefined_behaviour"]["board"]);
    assert_eq!(report["undefined_behaviour"]["line"], 6, "{report}");
    let again = shell(&sandbox, report["replay"].as_str().unwrap()).fails(1, "");
    assert!(again.starts_with("Memory error: heap-buffer"), "{again}");
}

fn other_undefined_behaviour_is_a_warning() {
    let run = |declaration, usage| {
        indexing(declaration, usage)
            .run("stress --runs 1 'my a.cpp'")
            .quietly()
    };
    let text = run("std::vector<int> row(20)", "&row");
    assert!(text.starts_with("Passed 1 run:"), "{text}");
    assert!(text.contains("Warning: undefined behaviour"), "{text}");
    assert!(text.contains("my a.cpp:6: auto volatile beyond"), "{text}");
    assert!(!run("static int row[21]", "row").contains("Warning"));
}

fn a_missing_input_file_is_no_undefined_behaviour() {
    let source = format!(
        r#"#include <stdio.h>
        #include <stdlib.h>
        int main(void) {{ getc(fopen("input.txt", "r")); return system("'{TILEMAX}' input.txt"); }}"#
    );
    let report = Sandbox::new()
        .with("a.c", source)
        .run("stress a.c")
        .fails(1, "");
    assert!(report.contains("pass --input-file input.txt"), "{report}");
    assert!(!report.contains("Warning"), "{report}");
}

fn a_search_of_ten_moves_is_noticed() {
    let report = stress(&format!("-- '{TILEMAX}' --depth 10"));
    assert_eq!(
        (&report["hint"], &report["verdict"]),
        (&"depth-10".into(), &"wrong-answer".into())
    );
}
