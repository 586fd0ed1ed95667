//! The search with no limit on moves, against a plain one on the reference solver's slide.

mod common;

use std::collections::HashSet;
use std::iter::repeat_n;
use std::num::NonZeroUsize;

use common::{Sandbox, boards};
use tilemax::generate::{Family, Generator};
use tilemax::internals::reference_slide;
use tilemax::{
    Backend, Batch, Board, CancelToken, Depth, Direction, Request, SolveError, Solved, Solver,
};

const NEEDS_22_MOVES: &str = "4\n16 4 8 2\n4 2 32 2\n64 8 64 16\n32 2 16 4\n";
/// Its tiles are packed into a corner, where R D L U only permutes them. No equal tiles ever meet,
/// and the board first comes round again after 5,383,560 such turns.
const LONG_CYCLE: &str = include_str!("boards/long-cycle.txt");

/// Each board's answer, its line, and whether that is the best one.
fn solve(threads: usize, boards: &[Board]) -> Vec<(u64, Vec<Direction>, bool)> {
    let builder = Solver::builder().threads(NonZeroUsize::new(threads).unwrap());
    let (solver, batch) = (builder.build().unwrap(), Batch::from_iter(boards));
    let request = Request::new(Depth::Unlimited);
    let answers = solver
        .run(&batch, &request)
        .unwrap()
        .into_answers()
        .unwrap();
    let solved = common::run(&solver, &batch, &request.lines(true));
    assert_eq!(Vec::from_iter(solved.iter().map(Solved::answer)), answers);
    assert_eq!(solved.len(), boards.len());
    let parts = |solved: &Solved| {
        let line = solved.line().unwrap();
        (
            solved.answer(),
            line.moves().collect(),
            solved.is_shortest(),
        )
    };
    solved.iter().map(parts).collect()
}

fn breadth_first(board: &Board) -> (u64, Vec<Direction>) {
    let (mut seen, mut queue) = (
        HashSet::from([board.clone()]),
        vec![(board.clone(), vec![])],
    );
    let mut next = 0;
    while let Some((board, line)) = queue.get(next).cloned() {
        for direction in Direction::ALL {
            let child = Board::from_rows(reference_slide(&board.to_rows(), direction)).unwrap();
            if seen.insert(child.clone()) {
                queue.push((child, [&line[..], &[direction]].concat()));
            }
        }
        next += 1;
    }
    let (board, line) = queue
        .iter()
        .rev()
        .max_by_key(|(board, _)| board.largest())
        .unwrap();
    (board.largest(), line.clone())
}

#[test]
fn small_boards_get_the_answer_and_line_of_a_plain_search() {
    for sizes in [
        [(1, 10), (2, 100), (3, 300), (4, 200)],
        [(4, 20), (5, 6), (2, 5), (3, 5)],
    ] {
        let mut boards = boards(
            sizes
                .into_iter()
                .flat_map(|(size, count)| repeat_n(size, count)),
        );
        // The plain search keeps each position as a starting board, whose tiles are limited.
        boards.retain(|board| board.tiles().sum::<u64>() <= tilemax::MAX_TILE);
        for (board, (answer, line, is_shortest)) in boards.iter().zip(solve(3, &boards)) {
            assert!(is_shortest, "{board:?}");
            assert_eq!((answer, line), breadth_first(board), "{board:?}");
        }
    }
}

#[test]
fn each_move_gets_the_answer_and_line_of_a_plain_search() {
    let boards = boards((2..=3).cycle().take(60));
    let request = Request::new(Depth::Unlimited).lines(true).each_move(true);
    let solved = common::run(&Solver::new(), &Batch::from_iter(&boards), &request);
    for (board, solved) in boards.iter().zip(solved) {
        for first in Direction::ALL {
            let (answer, rest) = breadth_first(&board.slide(first));
            let expected = (answer, [vec![first], rest].concat());
            let got = solved.starting_with(first);
            assert_eq!(
                got.map(|it| (it.answer(), Vec::from_iter(it.line().unwrap().moves()))),
                (board.slide(first) != *board).then_some(expected)
            );
        }
    }
}

#[test]
fn large_boards_reach_the_top_bit_by_the_same_line_on_any_threads() {
    let boards = [8, 13, 20, 32].map(|size| {
        Generator::new(Family::Dense)
            .sizes(size..=size)
            .boards(1)
            .unwrap()
            .get(0)
            .unwrap()
    });
    let solutions = solve(1, &boards);
    assert_eq!(solve(3, &boards), solutions);
    let (_, line, is_shortest) = &solutions[3];
    assert!(!is_shortest && line.len() > 50);
    for (board, (answer, line, _)) in boards.iter().zip(solutions) {
        assert_eq!(answer, 1 << board.tiles().sum::<u64>().ilog2());
        assert_eq!(board.play(line).largest(), answer);
    }
}

/// Up to size 8, lines of up to 16 moves come from the limited search. With a margin they come from the
/// same walk as longer ones do.
#[test]
fn nearly_all_long_lines_are_proved_the_shortest() {
    let boards = Generator::new(Family::Dense)
        .sizes(6..=8)
        .boards(60)
        .unwrap();
    let small = Vec::from_iter(boards.iter());
    let with_margin = |board: &Board| {
        let mut rows = board.to_rows();
        rows.resize(9, Vec::new());
        rows.iter_mut().for_each(|row| row.resize(9, 0));
        Board::from_rows(rows).unwrap()
    };
    let proved = boards
        .iter()
        .zip(solve(2, &small))
        .filter(|(_, best)| best.2);
    let (small, solved): (Vec<_>, Vec<_>) = proved.unzip();
    assert!(solved.len() >= 57 && solved.iter().any(|best| best.1.len() > 16));
    assert_eq!(
        solve(2, &Vec::from_iter(small.iter().map(with_margin))),
        solved
    );
    for (board, (answer, line, _)) in small.iter().zip(solved).filter(|it| it.1.1.len() > 16) {
        // The rest of a best line is the best line from there.
        let (start, end) = line.split_at(line.len() - 16);
        let rest =
            common::solutions(Backend::Cpu, 16, &[board.play(start.iter().copied())]).remove(0);
        assert_eq!(
            (rest.answer(), Vec::from_iter(rest.moves())),
            (answer, end.to_vec())
        );
    }
}

#[test]
fn a_cancelled_search_gives_no_result() {
    let (batch, cancel) = (Batch::from_iter(boards([4, 20])), CancelToken::new());
    cancel.cancel();
    for lines in [true, false] {
        let request = Request::new(Depth::Unlimited)
            .lines(lines)
            .cancel_on(&cancel);
        assert_eq!(
            Solver::new().run(&batch, &request).err(),
            Some(SolveError::Cancelled)
        );
    }
}

#[test]
fn a_board_with_no_proof_within_the_cap_is_an_error_of_its_own() {
    let sandbox = Sandbox::new().with("a", format!("1\n8\n{LONG_CYCLE}{NEEDS_22_MOVES}"));
    let cause = "a: board 2: no proof within 128 MiB: the best tile found is 4096, and the sum allows up to 32768";
    let ran = sandbox.run("solve a --depth unlimited --keep-going");
    assert_eq!(ran.fails(2, cause), "8\nerror\n256\n");
}

#[test]
fn each_format_says_that_there_was_no_limit() {
    let (_, line) = breadth_first(&NEEDS_22_MOVES.parse().unwrap());
    let line = String::from_iter(line.iter().map(|step| step.letter()));
    assert_eq!(line.len(), 22);
    let sandbox = Sandbox::new().with("a", NEEDS_22_MOVES);
    let solve = |flags| {
        sandbox
            .run(&format!("solve a --depth unlimited {flags}"))
            .quietly()
    };
    assert_eq!(sandbox.run("solve a --depth 16").quietly(), "128\n");
    assert_eq!(solve("--moves"), format!("256 {line}\n"));
    assert_eq!(
        solve("--format csv"),
        "source,index,size,depth,answer,id\na,1,4,unlimited,256,\n"
    );
    assert_eq!(
        solve("--moves --format csv"),
        format!(
            "source,index,size,depth,answer,moves,shortest,id\na,1,4,unlimited,256,{line},true,\n"
        )
    );
    assert_eq!(
        solve("--moves --format jsonl").trim_end(),
        format!(
            r#"{{"source":"a","index":1,"size":4,"depth":null,"answer":256,"moves":"{line}","shortest":true}}"#
        )
    );
    solve("--moves --format npy -o a.npy");
    let array = std::fs::read(sandbox.0.path().join("a.npy")).unwrap();
    let letters = line.bytes().flat_map(|letter| [letter, 0, 0, 0]);
    assert!(array.ends_with(&Vec::from_iter(
        256u64.to_le_bytes().into_iter().chain(letters).chain([1])
    )));
    assert!(String::from_utf8_lossy(&array).contains("'shortest'"));
}

#[test]
fn a_line_that_may_not_be_the_shortest_is_marked() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("gen --size 20").quietly();
    let run = |command| {
        sandbox.pipe(
            &format!("{command} --depth unlimited"),
            format!("{board}answer 2\n"),
        )
    };
    run("solve --moves").fails(0, "1 board may have a shorter line");
    assert!(
        run("solve --moves --format jsonl")
            .quietly()
            .ends_with(",\"shortest\":false}\n")
    );
    assert!(
        run("explain")
            .quietly()
            .contains("(a shorter line may exist).")
    );
    assert!(
        run("check")
            .fails(1, "")
            .contains("(a shorter line may exist)\n")
    );
}

#[test]
fn check_and_explain_take_it_and_the_gpu_does_not() {
    let sandbox = Sandbox::new().with("a", format!("{NEEDS_22_MOVES}answer 256\n"));
    let run = |command| sandbox.run(&format!("{command} a --depth unlimited"));
    assert!(run("check").quietly().starts_with("1 board: 1 right"));
    assert!(run("explain").quietly().contains("\nMove 22 ("));
    run("explain --got 128").fails(2, "give --depth a number");
    run("solve --backend gpu").fails(2, "leave out --backend gpu");
}
