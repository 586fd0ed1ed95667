//! A board's result does not depend on which others share its batch.

mod common;

use common::{Sandbox, judge_text, mixed_boards, seeded, solver};
use proptest::prelude::*;
use tilemax::{Backend, Batch, Board, Depth, Direction, Request, Solver, VectorLevel};

fn line() -> impl Strategy<Value = Vec<Direction>> {
    prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 0..5)
}

fn one_at_a_time<T, I: IntoIterator<Item = T>>(
    boards: &[Board],
    work: impl Fn(&Batch) -> I,
) -> Vec<T> {
    let alone = |board| work(&Batch::from_iter([board]));
    boards.iter().flat_map(alone).collect()
}

#[test]
fn one_solver_serves_any_depths_in_any_order() {
    for backend in [Backend::Auto, Backend::Cpu, Backend::Reference] {
        common::assert_serves_depths(
            &solver(backend, 2),
            &[6, 0, 3, 6],
            &common::boards([4, 2, 5, 4]),
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn played_boards(boards in mixed_boards(), line in line()) {
        for &level in VectorLevel::ALL.iter().filter(|level| level.is_available()) {
            let solver = Solver::builder().backend(Backend::Cpu).vector_level(level).build()?;
            let alone = boards.iter().map(|board| board.play(line.iter().copied()));
            prop_assert_eq!(solver.play(&Batch::from_iter(&boards), &line.iter().copied().collect()), alone.collect());
        }
    }

    #[test]
    fn answers_and_best_lines(boards in mixed_boards(), depth in 0..4u8) {
        for backend in [Backend::Auto, Backend::Cpu, Backend::Reference] {
            let solver = solver(backend, depth);
            let alone = one_at_a_time(&boards, |board| solver.solve(board).unwrap());
            common::assert_solves(&solver, &boards, &alone);
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn results_with_no_limit_on_moves(boards in mixed_boards()) {
        for lines in [true, false] {
            let request = Request::new(Depth::Unlimited).lines(lines);
            let run = |batch: &Batch| common::run(&Solver::new(), batch, &request);
            prop_assert_eq!(run(&Batch::from_iter(&boards)), one_at_a_time(&boards, run));
        }
    }

    #[test]
    fn the_commands_output(boards in mixed_boards()) {
        let sandbox = Sandbox::new();
        let run = |arguments, text: String| sandbox.pipe(arguments, text).fails(0, "");
        for arguments in [
            "play LU",
            "play RD",
            "solve",
            "solve --moves --backend cpu",
            "solve --moves --backend reference --depth 2",
            "solve --depth unlimited",
        ] {
            let alone = boards.iter().map(|board| run(arguments, board.to_string()));
            prop_assert_eq!(run(arguments, judge_text(&boards)), String::from_iter(alone));
        }
        let alone = boards.iter().map(|board| run("explain", board.to_string()));
        let numbered = (1..).zip(alone).map(|(number, text)| format!("\nBoard {number}\n{text}"));
        prop_assert_eq!(format!("\nBoard 1\n{}", run("explain", judge_text(&boards))), String::from_iter(numbered));
    }

    #[test]
    fn records_that_state_their_own_depths(boards in mixed_boards()) {
        let record = |(board, depth): (&Board, u8)| {
            let answer = solver(Backend::Cpu, depth).solve_board(board).unwrap().answer();
            let rows = board.to_rows();
            format!("{{\"board\": {rows:?}, \"depth\": {depth}, \"answer\": {answer}}}\n")
        };
        let records = String::from_iter(boards.iter().zip([4, 0, 2].into_iter().cycle()).map(record));
        let report = Sandbox::new().pipe("check --no-exponents", records).fails(0, "");
        prop_assert!(report.contains(&format!(": {} right, 0 wrong", boards.len())), "{}", report);
    }
}

#[test]
fn boards_whose_cells_add_up_to_a_square_stay_apart() {
    let boards = common::boards([26, 6, 6, 6]);
    let played = Vec::from_iter(boards.iter().map(|board| board.slide(Direction::Left)));
    let ran = Sandbox::new().pipe("play L", judge_text(&boards));
    assert_eq!(ran.quietly(), judge_text(&played));
}
