//! `gen` and `explain`.

use std::collections::HashSet;

use crate::common::{SAMPLE, Sandbox};

#[test]
fn a_seed_always_gives_these_bytes() {
    assert_eq!(
        Sandbox::new()
            .run("gen --count 2 --size 2..3 --seed 7")
            .quietly(),
        "2\n1024 32\n2 512\n2\n0 8\n1024 256\n"
    );
}

#[test]
fn threads_and_counts_change_no_board() {
    let run = |flags: &str| {
        Sandbox::new()
            .run(&format!(
                "gen --size 3..5 --seed 3 --needs-moves 4 --unique --distinct {flags}"
            ))
            .quietly()
    };
    let many = run("--count 900 --threads 1");
    assert!(many == run("--count 900 --threads 5") && many.starts_with(&run("--count 7")));
    let lines = Sandbox::new().pipe("--moves --strict", many).quietly();
    assert_eq!(
        lines
            .lines()
            .filter(|line| line.split(' ').nth(1).unwrap().len() == 4)
            .count(),
        900
    );
}

#[test]
fn the_flags_shape_the_boards() {
    let text = Sandbox::new()
        .run("gen --count 20 --size 5 --density 1 --tiles 64..128")
        .quietly();
    assert_eq!(
        text.split_whitespace().collect::<HashSet<_>>(),
        HashSet::from(["5", "64", "128"])
    );
    Sandbox::new()
        .run("gen --tiles 3..8")
        .fails(2, "powers of two");
    Sandbox::new()
        .run("gen --needs-moves 6")
        .fails(2, "raise --depth");
}

#[test]
fn a_filter_that_cannot_be_met_ends_with_a_message() {
    // Up to symmetry, two kinds of tile fill a 2×2 board in six ways.
    let boards = Sandbox::new()
        .run("gen --count 7 --size 2 --density 1 --tiles 2..4 --distinct")
        .fails(2, "only 6 of 7 boards");
    assert_eq!(boards.lines().count(), 6 * 3);
}

#[test]
fn explain_marks_the_merges() {
    let expected = "\
The answer is 16, by L.

Start
  2   2   2
  4   4   4
  8   8   8

Move 1 (L): 3 merges (*), largest 16
  4*  2   .
  8*  4   .
 16*  8   .
";
    assert_eq!(Sandbox::new().pipe("explain", SAMPLE).quietly(), expected);
    assert!(
        Sandbox::new()
            .pipe("explain --moves UR", SAMPLE)
            .quietly()
            .contains("Move 1 (U): nothing moves")
    );
}

#[test]
fn explain_names_only_the_mistakes_that_fit() {
    let blame = |got: u32| {
        Sandbox::new()
            .pipe(&format!("explain --got {got}"), "3\n2 2 2\n0 2 0\n8 8 8\n")
            .quietly()
    };
    assert!(
        blame(32).contains("Consistent with wrong-end") && !blame(32).contains("too-few-moves")
    );
    assert!(blame(16).ends_with("16 is the right answer.\n"));
    assert!(blame(7).ends_with("No known mistake gives 7 on this board.\n"));
}
