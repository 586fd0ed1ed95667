//! What must hold for any board.

mod common;

use common::{assert_solves, board, seeded, solutions, solver};
use proptest::prelude::*;
use tilemax::Direction::{Left, Right};
use tilemax::internals::reference_slide;
use tilemax::{Backend, Board, BoardError, Direction, MAX_TILE, SolveError, Solver};

fn answer(board: &Board, depth: u8) -> u64 {
    solutions(Backend::Cpu, depth, std::slice::from_ref(board))[0].answer()
}

fn direction() -> impl Strategy<Value = Direction> {
    prop::sample::select(Direction::ALL.to_vec())
}

/// Whether some row has `length` equal tiles in a run, gaps aside.
fn has_run(board: &Board, length: usize) -> bool {
    board.to_rows().into_iter().any(|mut row| {
        row.retain(|&tile| tile != 0);
        row.chunk_by(u64::eq).any(|run| run.len() >= length)
    })
}

/// `board` in the top left corner of an empty one of `size`.
fn with_margin(board: &Board, size: usize) -> Board {
    let mut rows = board.to_rows();
    rows.resize(size, Vec::new());
    rows.iter_mut().for_each(|row| row.resize(size, 0));
    Board::from_rows(rows).unwrap()
}

/// The sum of the tiles above `floor`.
fn mass_above(board: &Board, floor: u64) -> u64 {
    board.tiles().filter(|&tile| tile > floor).sum()
}

/// How many `floor` tiles are followed by another in their row, gaps aside.
fn floor_pairs(board: &Board, floor: u64) -> u64 {
    let in_row = |mut row: Vec<u64>| {
        row.retain(|&tile| tile != 0);
        row.windows(2).filter(|pair| *pair == [floor; 2]).count() as u64
    };
    board.to_rows().into_iter().map(in_row).sum()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_slide_is_the_references_and_keeps_the_sum(board in board(1..=12), direction in direction()) {
        let slid = board.slide(direction);
        prop_assert_eq!(slid.to_rows(), reference_slide(&board.to_rows(), direction));
        prop_assert_eq!(slid.tiles().sum::<u64>(), board.tiles().sum::<u64>());
    }

    #[test]
    fn an_answer_survives_rotation_and_reflection(board in board(1..=9), depth in 0..9u8) {
        let (rows, size) = (board.to_rows(), board.size());
        let transposed = (0..size).map(|column| rows.iter().map(|row| row[column]).collect::<Vec<_>>());
        prop_assert_eq!(answer(&Board::from_rows(transposed)?, depth), answer(&board, depth));
        prop_assert_eq!(answer(&Board::from_rows(rows.iter().rev())?, depth), answer(&board, depth));
    }

    #[test]
    fn one_more_move_keeps_or_doubles_the_answer(board in board(1..=7), depth in 0..16u8) {
        let (before, after) = (answer(&board, depth), answer(&board, depth + 1));
        prop_assert!(after == before || after == 2 * before);
    }

    #[test]
    fn an_answer_doubles_with_its_tiles(board in board(1..=9).prop_filter("room", |board| board.largest() < MAX_TILE)) {
        let doubled = board.to_rows().into_iter().map(|row| row.into_iter().map(|tile| 2 * tile).collect::<Vec<_>>());
        prop_assert_eq!(answer(&Board::from_rows(doubled)?, 5), 2 * answer(&board, 5));
    }

    #[test]
    fn the_best_line_reaches_the_answer_with_its_last_move(board in board(1..=8), depth in 0..13u8) {
        let solution = &solutions(Backend::Cpu, depth, std::slice::from_ref(&board))[0];
        prop_assert_eq!(board.play(solution.moves()).largest(), solution.answer());
        if let Some(shorter) = solution.moves().len().checked_sub(1) {
            prop_assert!(answer(&board, shorter as u8) < solution.answer());
        }
    }

    /// The idle-move and seen-boards rules, checked against the solver that uses neither.
    #[test]
    fn a_best_line_is_the_first_line_to_each_board_on_its_way(board in board(1..=4)) {
        let best = solutions(Backend::Reference, 4, std::slice::from_ref(&board))[0].moves();
        let mut lines = vec![Vec::new()];
        for length in 1..=best.len() {
            let shorter = lines.iter().filter(|line| line.len() == length - 1);
            let longer: Vec<_> = shorter.flat_map(|line| Direction::ALL.map(|last| [line, &[last][..]].concat())).collect();
            lines.extend(longer);
            let start: Vec<_> = best.moves().take(length).collect();
            let reached = board.play(start.clone());
            prop_assert_eq!(lines.iter().find(|line| board.play(line.to_vec()) == reached), Some(&start));
        }
    }

    /// The spent-axis rule, for the second side of an axis.
    #[test]
    fn opposite_moves_lead_to_the_same_boards_unless_three_tiles_run(board in board(1..=5)) {
        prop_assume!(!has_run(&board, 3));
        for second in [Left, Right] {
            prop_assert_eq!(board.play([Right, second]), board.play([Left, second]));
        }
    }

    /// The spent-axis rule, for the first side.
    #[test]
    fn a_move_that_leaves_no_pair_is_as_good_as_two_unless_three_tiles_run(board in board(1..=5)) {
        prop_assume!(!has_run(&board, 3) && !has_run(&board.slide(Left), 2));
        for second in [Left, Right] {
            prop_assert_eq!(board.play([Left, second]), board.slide(second));
        }
    }

    /// Why a GPU may pad a board.
    #[test]
    fn empty_rows_and_columns_change_no_solution(board in board(1..=4), margin in 1..4usize) {
        let padded = with_margin(&board, board.size() + margin);
        let solved = solutions(Backend::Reference, 4, &[board, padded]);
        prop_assert_eq!(&solved[0], &solved[1]);
    }

    /// Why one pass of the mass bound serves both moves of an axis.
    #[test]
    fn opposite_moves_leave_the_same_tiles(board in board(1..=8)) {
        let tiles = |direction| {
            let mut tiles: Vec<_> = board.slide(direction).tiles().collect();
            tiles.sort_unstable();
            tiles
        };
        prop_assert_eq!(tiles(Direction::Up), tiles(Direction::Down));
        prop_assert_eq!(tiles(Direction::Left), tiles(Direction::Right));
    }

    /// The mass bound, checked against the solver that does not use it.
    #[test]
    fn an_answer_is_made_of_tiles_near_its_own_size(board in board(1..=6), depth in 0..5u8) {
        let answer = solutions(Backend::Reference, depth, std::slice::from_ref(&board))[0].answer();
        prop_assert!(board.tiles().filter(|&tile| tile << depth >= answer).sum::<u64>() >= answer);
    }

    /// Why the bound two moves ahead need not play the second move.
    #[test]
    fn a_move_adds_to_the_mass_only_where_floor_tiles_meet(board in board(1..=8), below in 0..4u32) {
        let floor = (board.largest() >> below).max(1);
        let pairs = floor_pairs(&board, floor);
        for side in [Left, Right] {
            let added = mass_above(&board.slide(side), floor) - mass_above(&board, floor);
            prop_assert!(added <= 2 * floor * pairs);
            prop_assert_eq!(added == 0, pairs == 0);
        }
    }

    /// The bound two moves ahead, which only a large board uses, and only in well filled vectors.
    #[test]
    fn looking_ahead_changes_no_solution(board in board(3..=8), size in 16..=21usize, depth in 5..9u8) {
        let large = vec![with_margin(&board, size); 8];
        assert_solves(&solver(Backend::Cpu, depth), &large, &vec![solutions(Backend::Cpu, depth, &[board]).remove(0); 8]);
    }
}

#[test]
fn the_judges_sample_gives_16_by_moving_left() {
    let sample = Board::from_rows([[2, 2, 2], [4, 4, 4], [8, 8, 8]]).unwrap();
    for backend in [Backend::Reference, Backend::Cpu, Backend::Auto] {
        let solution = &solutions(backend, 5, std::slice::from_ref(&sample))[0];
        assert_eq!(
            (solution.answer(), solution.moves().to_string()),
            (16, "L".into())
        );
    }
}

#[test]
fn bad_boards_and_settings_are_errors() {
    assert!(matches!(
        Board::from_rows([[0u64; 0]; 0]),
        Err(BoardError::Size { rows: 0, .. })
    ));
    assert!(matches!(
        Board::from_rows([[2; 33]; 33]),
        Err(BoardError::Size { rows: 33, .. })
    ));
    assert!(matches!(
        Board::from_rows([vec![2, 2], vec![2]]),
        Err(BoardError::NotSquare {
            row: 2,
            cells: 1,
            ..
        })
    ));
    assert!(matches!(
        Board::from_rows([[2, 6], [2, 2]]),
        Err(BoardError::Tile {
            row: 1,
            column: 2,
            value: 6,
            ..
        })
    ));
    assert!(matches!(
        Board::from_rows([[2 * MAX_TILE]]),
        Err(BoardError::Tile { .. })
    ));
    assert!(matches!(
        Solver::builder().depth(17).build(),
        Err(SolveError::TooDeep { depth: 17, .. })
    ));
    assert!(matches!(
        Solver::builder().backend(Backend::Gpu).depth(17).build(),
        Err(SolveError::TooDeep { depth: 17, .. })
    ));
}

#[test]
fn each_move_equals_the_reference() {
    let largest = Board::from_rows([[tilemax::MAX_TILE; 4]; 4]).unwrap();
    let mut boards = common::boards((1..=6).cycle().take(90).chain([9, 23]));
    boards.push(largest);
    for backend in [Backend::Auto, Backend::Cpu, Backend::Reference] {
        let solver = common::solver(backend, 5);
        for depth in [1, 2, 5] {
            common::assert_values_each_move(&solver, depth, &boards);
        }
        assert_eq!(solver.progress().boards, 6 * boards.len() as u64);
    }
}
