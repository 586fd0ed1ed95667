//! tilemax with other programs: people's solutions, and GNU parallel. A test whose tool is
//! missing shows as ignored.

mod common;

use std::process::{Command, ExitCode};
use std::sync::LazyLock;

use common::{Ran, Sandbox};
use serde_json::{Value, json};

const SOLUTIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solutions");
const TILEMAX: &str = env!("CARGO_BIN_EXE_tilemax");

const SLIDE_MISTAKES: [&str; 6] = [
    "double-merge",
    "wrong-end",
    "no-gap-merge",
    "no-slide-after-merge",
    "one-merge-per-line",
    "missing-direction",
];
const OTHER_MISTAKES: [&str; 6] = [
    "shared-board",
    "too-few-moves",
    "too-many-moves",
    "merge-required",
    "size-one",
    "narrow-integer",
];
const UNLISTED_MISTAKES: [&str; 3] = ["never-repeats", "stops-at-1024", "skips-line-20 R"];

static FAULTY: LazyLock<String> = LazyLock::new(|| {
    let program = concat!(env!("CARGO_TARGET_TMPDIR"), "/faulty");
    let compiled = Command::new("c++")
        .args([
            "-std=c++17",
            "-O2",
            "-o",
            program,
            &format!("{SOLUTIONS}/faulty.cpp"),
        ])
        .status();
    assert!(compiled.unwrap().success());
    shlex::try_quote(program).unwrap().into_owned()
});

fn main() -> ExitCode {
    let tests: [(_, _, fn()); 9] = [
        (
            "stress_spares_the_children_that_it_inherits",
            "sh",
            stress_spares_the_children_that_it_inherits,
        ),
        (
            "stress_passes_a_right_solution",
            "c++",
            stress_passes_a_right_solution,
        ),
        (
            "stress_names_known_mistakes_on_small_boards",
            "c++",
            stress_names_known_mistakes_on_small_boards,
        ),
        (
            "stress_finds_unlisted_mistakes_and_blames_nothing",
            "c++",
            stress_finds_unlisted_mistakes_and_blames_nothing,
        ),
        (
            "stress_saves_a_case_that_replays",
            "python3",
            stress_saves_a_case_that_replays,
        ),
        (
            "stress_tells_failures_apart",
            "bash",
            stress_tells_failures_apart,
        ),
        (
            "stress_leaves_no_process",
            "setsid",
            stress_leaves_no_process,
        ),
        (
            "a_suite_exposes_every_mistake",
            "c++",
            a_suite_exposes_every_mistake,
        ),
        (
            "parallel_gives_one_processs_output",
            "parallel",
            parallel_gives_one_processs_output,
        ),
    ];
    let has = |tool| {
        common::tools_are_required()
            || cfg!(unix) && Command::new(tool).arg("--version").output().is_ok()
    };
    common::run_trials(tests.map(|(name, tool, test)| common::trial(name, has(tool), test)))
}

fn stress(arguments: &str) -> Value {
    let report = Sandbox::new()
        .run(&format!("stress --format json {arguments}"))
        .fails(1, "");
    serde_json::from_str(&report).unwrap()
}

fn shell(sandbox: &Sandbox, script: &str) -> Ran {
    Command::new("sh")
        .args(["-c", script, TILEMAX])
        .current_dir(sandbox.0.path())
        .output()
        .unwrap()
        .into()
}

fn stress_passes_a_right_solution() {
    let report = Sandbox::new()
        .run(&format!("stress --runs 200 -- {}", *FAULTY))
        .quietly();
    assert_eq!(report, "Passed 200 runs: no difference found.\n");
    // `--strict` refuses any board beyond the judge's limits.
    for depth in [5, 10] {
        let report = Sandbox::new()
            .run(&format!(
                "stress --depth {depth} --format json -- '{TILEMAX}' --strict --depth {depth}"
            ))
            .quietly();
        assert!(report.contains("\"verdict\":\"pass\""));
    }
}

fn stress_names_known_mistakes_on_small_boards() {
    let slides = SLIDE_MISTAKES
        .into_iter()
        .zip(["UDLR", "R", "D", "UL", "UDLR", "L"]);
    let mut tiles = Vec::new();
    for (name, directions) in slides.chain(OTHER_MISTAKES.map(|name| (name, "UDLR"))) {
        let report = stress(&format!("-- {} {name} {directions}", *FAULTY));
        assert_eq!(
            (&report["verdict"], &report["consistent_with"]),
            (&json!("wrong-answer"), &json!([name])),
            "{report}"
        );
        assert!(
            report["departure"].is_string() && report["got"] != report["expected"],
            "{report}"
        );
        let rows: Vec<Vec<u64>> = serde_json::from_value(report["board"].clone()).unwrap();
        tiles.push(rows.concat().iter().filter(|&&tile| tile != 0).count());
    }
    tiles.sort_unstable();
    assert!(tiles[tiles.len() / 2] <= 5, "{tiles:?}");
}

fn stress_finds_unlisted_mistakes_and_blames_nothing() {
    for mistake in UNLISTED_MISTAKES {
        let report = stress(&format!("-- {} {mistake}", *FAULTY));
        assert_eq!(
            (&report["verdict"], &report["consistent_with"]),
            (&json!("wrong-answer"), &json!([])),
            "{report}"
        );
    }
    assert_eq!(stress("-- echo 0")["consistent_with"], json!([]));
}

fn stress_saves_a_case_that_replays() {
    let sandbox = Sandbox::new().with("my cases/stress-1.in", "older");
    let report = sandbox
        .run(&format!(
            "stress --save 'my cases' -- python3 '{SOLUTIONS}/rotates.py'"
        ))
        .fails(1, "");
    assert!(report.contains("No known mistake fits"), "{report}");
    let got = shell(&sandbox, report.split_once("Replay: ").unwrap().1).quietly();
    let expected = sandbox.read("my cases/stress-2.out");
    assert!(
        report.contains(&format!("expected {}, got {got}", expected.trim())),
        "{report}"
    );
    assert_eq!(
        sandbox.run("solve 'my cases/stress-2.in'").quietly(),
        expected
    );
    assert_eq!(sandbox.read("my cases/stress-1.in"), "older");
}

fn stress_tells_failures_apart() {
    let crash = stress("-- bash -c 'echo oops >&2; kill -SEGV $$'");
    assert_eq!(
        (&crash["verdict"], &crash["stderr"]),
        (&json!("crash"), &json!("oops\n"))
    );
    assert_eq!(stress("--time-limit 0.1 -- sleep 60")["verdict"], "timeout");
    for program in ["echo 2 2", "true", "yes"] {
        let report = stress(&format!("-- {program}"));
        assert_eq!(
            (&report["got"], &report["unreadable"]),
            (&Value::Null, &json!(true)),
            "{program}"
        );
    }
    Sandbox::new()
        .run("stress -- ./no-such-program")
        .fails(2, "cannot run ./no-such-program");
}

fn stress_leaves_no_process() {
    let sandbox = Sandbox::new().with(
        "escape.sh",
        "sleep 60 & echo $! >> ids\nsetsid sleep 60 & echo $! >> ids\nwait\n",
    );
    assert!(
        sandbox
            .run("stress --time-limit 1 -- sh escape.sh")
            .fails(1, "")
            .starts_with("Time-out after 1 run")
    );
    let ids = sandbox.read("ids");
    assert_eq!(
        ids.lines()
            .filter(|id| !std::path::Path::new("/proc").join(id).exists())
            .count(),
        2,
        "{ids}"
    );
}

fn stress_spares_the_children_that_it_inherits() {
    let sandbox = Sandbox::new().with("leaves.sh", "sleep 60 > /dev/null & echo 2\n");
    let script = "(sleep 60 > /dev/null 2>&1 & echo $! > id; exec \"$0\" stress --runs 1 -- sh leaves.sh) \
        && kill $(cat id)";
    assert_eq!(
        shell(&sandbox, script).quietly(),
        "Passed 1 run: no difference found.\n"
    );
}

fn a_suite_exposes_every_mistake() {
    let sandbox = Sandbox::new();
    // A mistake with no case would be a warning.
    assert_eq!(
        sandbox.run("suite test").quietly(),
        sandbox.read("test/README")
    );
    // What `oj test` requires.
    assert_eq!(
        shell(&sandbox, r"ls test | grep -Ev '^[0-9]+\.(in|out)$'").quietly(),
        "README\n"
    );
    assert_eq!(
        sandbox.run("check test --strict").quietly(),
        "99 boards: 99 right, 0 wrong, 0 with no stated answer\n"
    );
    let passes = |mistake: &str| {
        let script = format!(
            "for case in test/*.in; do [ $({} {mistake} < $case) = $(cat ${{case%in}}out) ] || exit 1; done",
            *FAULTY
        );
        shell(&sandbox, &script).code == Some(0)
    };
    assert!(passes(""));
    let in_each_direction = SLIDE_MISTAKES
        .into_iter()
        .chain(["skips-line-20"])
        .flat_map(|name| "UDLR".chars().map(move |letter| format!("{name} {letter}")));
    for mistake in in_each_direction.chain(
        OTHER_MISTAKES
            .into_iter()
            .chain(UNLISTED_MISTAKES)
            .map(String::from),
    ) {
        assert!(!passes(&mistake), "{mistake}");
    }
    sandbox
        .with("test/01.in", "mine")
        .run("suite test")
        .fails(2, "01.in would be lost");
}

fn parallel_gives_one_processs_output() {
    let sandbox = Sandbox::new();
    sandbox
        .run("gen --count 20000 --size 2..8 --format jsonl -o set.jsonl")
        .quietly();
    let split = shell(
        &sandbox,
        "parallel --pipe --keep-order --block 200k \"'$0'\" solve --moves --threads 1 < set.jsonl",
    )
    .fails(0, "");
    assert_eq!(split.lines().count(), 20_000);
    assert!(split == sandbox.run("solve --moves set.jsonl").quietly());
}
