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
    let many = blame(32);
    assert_eq!(many.matches("Consistent with").count(), 3, "{many}");
    // Each mistake is named for the board that tells them apart, and fits the answer given there.
    let test = many.split_once("give your program this input").unwrap().1;
    let (outcomes, rows): (Vec<_>, Vec<_>) = test
        .lines()
        .skip(1)
        .partition(|it| it.contains("points to"));
    assert!(outcomes.len() > 1, "{many}");
    let (got, names) = outcomes[0]
        .trim_end_matches('.')
        .split_once(" points to ")
        .unwrap();
    let there = Sandbox::new()
        .pipe(&format!("explain --got {got}"), rows.join("\n"))
        .quietly();
    assert!(
        names.split(" or ").any(|name| there.contains(name)),
        "{there}"
    );
    assert!(blame(16).ends_with("16 is the right answer.\n"));
    assert!(blame(7).ends_with("No known mistake gives 7 on this board.\n"));
}

/// How many of a set's boards have a best line of each length.
fn lengths(set: &str, depth: &str) -> Vec<(usize, usize)> {
    let solved = Sandbox::new().pipe(&format!("solve --moves --format text --depth {depth}"), set);
    let mut counts = std::collections::BTreeMap::new();
    for row in solved.quietly().lines() {
        *counts
            .entry(row.split(' ').nth(1).unwrap().trim_matches('-').len())
            .or_default() += 1;
    }
    counts.into_iter().collect()
}

#[test]
fn a_balanced_set_has_as_many_of_each_length() {
    for (depth, range, expected) in [
        ("5", "2..5", vec![(2, 11), (3, 11), (4, 10), (5, 10)]),
        ("unlimited", "6..8", vec![(6, 14), (7, 14), (8, 14)]),
    ] {
        let arguments =
            format!("gen -n 42 --size 4 --depth {depth} --needs-moves {range} --balanced");
        let set = Sandbox::new().run(&arguments).quietly();
        assert_eq!(lengths(&set, depth), expected);
        assert_eq!(
            Sandbox::new()
                .run(&format!("{arguments} --threads 1"))
                .quietly(),
            set
        );
    }
}

#[test]
fn a_range_of_lengths_keeps_just_those_boards() {
    let set = Sandbox::new().run("gen -n 300 --size 3").quietly();
    for depth in ["5", "unlimited"] {
        let kept = Sandbox::new()
            .pipe(&format!("filter --depth {depth} --needs-moves 2..4"), &set)
            .fails(0, "");
        let mut expected = lengths(&set, depth);
        expected.retain(|(length, _)| (2..=4).contains(length));
        assert_eq!((expected.len(), lengths(&kept, depth)), (3, expected));
    }
}

#[test]
fn a_length_that_cannot_be_had_is_named() {
    let ran = Sandbox::new().run("gen -n 10 --size 2 --depth 9 --needs-moves 2..9 --balanced");
    ran.fails(2, "needed 4 to 9 moves");
}
