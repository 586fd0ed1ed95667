//! What `stress` and `suite` make of wrong solutions.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::{SOLUTIONS, TILEMAX, Test, shell, stress};

pub const TESTS: &[Test] = tests![
    stress_passes_a_right_solution,
    stress_names_known_mistakes_early_and_on_small_boards,
    stress_says_where_to_look_when_no_mistake_fits,
    a_wrong_slide_is_shown_as_a_row_and_a_direction,
    a_leak_is_placed_in_the_search,
    a_mistake_is_known_in_a_program_that_turns_the_board,
    a_slide_that_drops_a_tile_is_not_blamed_on_other_code,
    the_failing_board_takes_the_fewest_moves,
    a_special_case_for_size_one_hides_no_known_mistake,
    a_report_is_the_same_on_any_number_of_threads,
    saved_cases_are_tried_first,
    a_suite_exposes_every_mistake,
    stress_saves_a_case_that_replays,
];

/// Each with the directions in which it is tried.
const SLIDE_MISTAKES: [(&str, &str); 8] = [
    ("double-merge", "UDLR"),
    ("wrong-end", "R"),
    ("no-gap-merge", "D"),
    ("no-slide-after-merge", "UL"),
    ("one-merge-per-line", "UDLR"),
    ("missing-direction", "L"),
    ("gap-double-merge", "U"),
    ("merge-at-old-cell", "D"),
];
const OTHER_MISTAKES: [&str; 12] = [
    "boxed-integer",
    "shared-board",
    "one-backup",
    "sibling-chain",
    "visited-set",
    "no-repeat",
    "too-few-moves",
    "too-many-moves",
    "merge-required",
    "greatest-row",
    "size-one",
    "narrow-integer",
];
/// Mistakes with no model, and the area that their replies show.
const UNLISTED_MISTAKES: [(&str, Option<&str>); 16] = [
    ("stops-at-1024", Some("slide")),
    ("sees-two-cells", Some("slide")),
    ("three-make-one", Some("slide")),
    ("drops-tile-behind U", Some("slide")),
    ("merges-over-a-tile", Some("slide")),
    ("ignores-last-row", Some("score")),
    ("reads-the-diagonal", Some("score")),
    ("keeps-the-next-cell", Some("score")),
    ("never-reverses", Some("search")),
    ("alternates-axes", Some("search")),
    ("never-first D", Some("search")),
    ("never-third L", Some("search")),
    ("first-move-must-gain", Some("search")),
    ("three-moves", Some("search")),
    ("leaks-at-last-move", Some("search")),
    ("skips-line-20 R", Some("slide")),
];

static FAULTY: LazyLock<String> = LazyLock::new(|| compiled("faulty"));
static LEAKY: LazyLock<String> = LazyLock::new(|| compiled("leaky"));

fn compiled(name: &str) -> String {
    let program = &format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    let compiles = |linking: &[&str]| {
        let mut compiler = Command::new("c++");
        compiler
            .args(["-std=c++17", "-O2", "-o", program])
            .args(linking);
        let compiled = compiler.arg(format!("{SOLUTIONS}/{name}.cpp")).status();
        compiled.unwrap().success()
    };
    // Loading libraries would be a third of each run, but not every system can link statically.
    assert!(compiles(&["-static"]) || compiles(&[]));
    shlex::try_quote(program).unwrap().into_owned()
}

fn stress_passes_a_right_solution() {
    let report = Sandbox::new()
        .run(&format!("stress --runs 200 -- {}", *FAULTY))
        .quietly();
    assert!(report.starts_with("Passed 200 runs: no difference found.\nThe slowest run took "));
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

/// The report on `mistake`, which must come within what a slow program has time for.
fn early_failure(mistake: &str) -> Value {
    let report = stress(&format!("--runs 80 -- {} {mistake}", *FAULTY));
    assert_eq!(report["verdict"], "wrong-answer", "{mistake}");
    assert_ne!(report["got"], report["expected"], "{mistake}");
    report
}

fn stress_names_known_mistakes_early_and_on_small_boards() {
    let mut tiles = Vec::new();
    for (name, directions) in SLIDE_MISTAKES
        .into_iter()
        .chain(OTHER_MISTAKES.map(|name| (name, "UDLR")))
    {
        let report = early_failure(&format!("{name} {directions}"));
        assert_eq!(report["consistent_with"], json!([name]), "{report}");
        assert!(report["departure"].is_string(), "{report}");
        let rows: Vec<Vec<u64>> = serde_json::from_value(report["board"].clone()).unwrap();
        tiles.push(rows.concat().iter().filter(|&&tile| tile != 0).count());
    }
    tiles.sort_unstable();
    assert!(tiles[tiles.len() / 2] <= 5, "{tiles:?}");
}

fn stress_says_where_to_look_when_no_mistake_fits() {
    for (mistake, area) in UNLISTED_MISTAKES {
        let report = early_failure(mistake);
        assert_eq!(
            (&report["consistent_with"], &report["area"]),
            (&json!([]), &json!(area)),
            "{mistake}: {report}"
        );
        assert!(report["clues"][0].is_string(), "{report}");
    }
    assert_eq!(stress("-- echo 0")["consistent_with"], json!([]));
    let garbage = stress("-- echo 1976762304");
    assert!(garbage["clues"].to_string().contains("outside an array"));
    assert_eq!(garbage["area"], Value::Null);
}

fn a_wrong_slide_is_shown_as_a_row_and_a_direction() {
    for (direction, row) in [
        ("L", "`2 4 8 8` moved left should give `2 4 16 0`"),
        (
            "D",
            "`8 8 4 2` moved down should give `0 16 4 2` (a column, read from the top)",
        ),
    ] {
        let report = early_failure(&format!("fourth-tile-never-merges {direction}"));
        assert_eq!(report["area"], "slide", "{report}");
        assert_eq!(report["clues"][0], row, "{report}");
    }
    // It makes tiles, which spoils the tests of the right directions too.
    let report = early_failure("copies-the-diagonal U");
    let clues = report["clues"].to_string();
    assert_eq!(report["area"], "slide", "{report}");
    assert!(
        clues.contains("moved up") || !clues.contains("moved"),
        "{clues}"
    );
}

fn a_leak_is_placed_in_the_search() {
    for (seed, mistake) in (1..).zip([
        "shares-rows LRUD",
        "shares-rows UDLR",
        "restores-once URDL",
        "aliases UDLR",
        "aliases URDL",
        "never-resets RLDU",
        "misses-a-column DLUR",
    ]) {
        let arguments = format!("--runs 80 --seed {seed} -- {} {mistake}", *LEAKY);
        assert_eq!(stress(&arguments)["area"], "search", "{mistake}");
        let text = Sandbox::new()
            .run(&format!("stress {arguments}"))
            .fails(1, "");
        assert!(
            text.contains("shared between branches, or not restored"),
            "{text}"
        );
    }
    for right in ["none UDLR", "turns L"] {
        Sandbox::new()
            .run(&format!("stress --runs 80 -- {} {right}", *LEAKY))
            .quietly();
    }
}

fn a_mistake_is_known_in_a_program_that_turns_the_board() {
    for (mistake, name, area) in [
        ("turns-greatest-row L", "greatest-row", "score"),
        ("turns-greatest-row U", "greatest-row", "score"),
        ("turns-shared L", "shared-board", "search"),
        ("turns-three-times D", "missing-direction", "search"),
    ] {
        let report = stress(&format!("--runs 80 -- {} {mistake}", *LEAKY));
        assert_eq!(report["consistent_with"], json!([name]), "{report}");
        assert_eq!(report["area"], area, "{report}");
        assert!(report["departure"].is_string(), "{report}");
        assert!(report["board"].as_array().unwrap().len() <= 4, "{report}");
    }
}

fn a_slide_that_drops_a_tile_is_not_blamed_on_other_code() {
    for mistake in ["first L", "second L", "second LR"] {
        let report = early_failure(&format!("unequal-loses-{mistake}"));
        assert_eq!(report["area"], "slide", "{report}");
        let clues = report["clues"].to_string();
        assert!(!clues.contains("up") && !clues.contains("down"), "{clues}");
    }
}

fn the_failing_board_takes_the_fewest_moves() {
    let report = early_failure("never-fills-the-wall");
    assert_eq!(report["board"], json!([[0, 2], [2, 0]]), "{report}");
    assert_eq!(report["area"], "slide", "{report}");
    assert!(
        !report["clues"].to_string().contains("right on"),
        "{report}"
    );
}

fn a_special_case_for_size_one_hides_no_known_mistake() {
    for (mistakes, known) in [
        ("merge-only-max,special-case", "merge-only-max"),
        ("wrong-end,size-one", "wrong-end"),
    ] {
        let report = early_failure(mistakes);
        assert_eq!(report["consistent_with"], json!([known]), "{report}");
    }
    let unlisted = early_failure("never-reverses,size-one");
    assert_eq!(unlisted["area"], "search", "{unlisted}");
    assert!(unlisted["board"][1].is_array(), "{unlisted}");
}

fn a_report_is_the_same_on_any_number_of_threads() {
    let report = |threads| {
        let arguments = format!("stress --threads {threads} -- {} wrong-end R", *FAULTY);
        Sandbox::new().run(&arguments).fails(1, "")
    };
    assert_eq!(report(1), report(4));
}

fn saved_cases_are_tried_first() {
    let sandbox = Sandbox::new();
    let first_line = |flag| {
        let report = sandbox.run(&format!(
            "stress {flag} failures -- {} no-gap-merge D",
            *FAULTY
        ));
        report.fails(1, "").lines().next().unwrap().to_owned()
    };
    assert!(!first_line("--save").contains("after 1 run:"));
    assert!(first_line("--cases").contains("after 1 run:"));
}

fn stress_saves_a_case_that_replays() {
    let sandbox = Sandbox::new().with("my cases/stress-1.in", "older");
    // A version manager's `python3` may take longer to start than the program takes to run.
    let python = shell(
        &sandbox,
        "python3 -c 'import sys; print(end=sys.executable)'",
    )
    .quietly();
    let report = sandbox
        .run(&format!(
            "stress --save 'my cases' -- '{python}' -S '{SOLUTIONS}/rotates.py'"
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
        "99 boards: 99 right, 0 wrong, 0 missing\n"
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
        .map(|(name, _)| name)
        .chain(["skips-line-20"])
        .flat_map(|name| "UDLR".chars().map(move |letter| format!("{name} {letter}")));
    for mistake in in_each_direction.chain(
        OTHER_MISTAKES
            .into_iter()
            .chain(UNLISTED_MISTAKES.map(|(name, _)| name))
            .map(String::from),
    ) {
        assert!(!passes(&mistake), "{mistake}");
    }
    sandbox
        .with("test/01.in", "mine")
        .run("suite test")
        .fails(2, "01.in would be lost");
}
