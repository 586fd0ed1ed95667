//! The shaders against the reference and the CPU.

use std::iter::repeat_n;

use tilemax::generate::{Family, Generator};
use tilemax::{Backend, Batch, Board, Direction, Kernel, MAX_TILE, Request, Solved, internals};

use crate::common::{
    assert_matches_reference, assert_serves_depths, assert_solves, boards, run, solutions,
};
use crate::solver;

pub fn slides_whole_boards() {
    for (size, planes) in [
        (4, 4),
        (3, 5),
        (4, 6),
        (7, 4),
        (8, 4),
        (8, 5),
        (12, 5),
        (13, 4),
        (16, 4),
        (20, 4),
        (32, 6),
    ] {
        // Every line of one to three moves, since a turn depends on the turns before it.
        let lines = (1..=3).flat_map(|length| {
            (0..1usize << (2 * length)).map(move |number| {
                (0..length)
                    .map(|step| Direction::ALL[number >> (2 * step) & 3])
                    .collect()
            })
        });
        let mut boards = boards(repeat_n(size, 84));
        boards.retain(|board| board.largest() < MAX_TILE >> 3);
        let cases: Vec<(Board, Vec<_>)> = boards.into_iter().cycle().zip(lines).collect();
        for ((board, line), played) in cases
            .iter()
            .zip(internals::shader_play(&cases, planes).unwrap())
        {
            let slide = |board: Board, &direction| {
                Board::from_rows(internals::reference_slide(&board.to_rows(), direction)).unwrap()
            };
            // The shaders pad a board with empty rows and columns.
            let mut padded = board.to_rows();
            padded.resize(played.size(), Vec::new());
            padded
                .iter_mut()
                .for_each(|row| row.resize(played.size(), 0));
            assert_eq!(
                played,
                line.iter().fold(Board::from_rows(padded).unwrap(), slide),
                "{line:?} on {board:?}"
            );
        }
    }
}

/// Every row of eight cells with two kinds of tile, which has every pattern of runs and gaps.
pub fn slides_every_row_of_a_bitboard() {
    let row = |number: u32| {
        Vec::from_iter((0..8).map(|cell| [0, 2, 4][(number / 3u32.pow(cell) % 3) as usize]))
    };
    let rows = Vec::from_iter((0..3u32.pow(8).next_multiple_of(8)).map(row));
    let boards = rows.chunks(8).map(|rows| Board::from_rows(rows).unwrap());
    let cases = Vec::from_iter(boards.flat_map(|board| {
        [Direction::Left, Direction::Right].map(|side| (board.clone(), vec![side]))
    }));
    for ((board, line), played) in cases.iter().zip(internals::shader_play(&cases, 4).unwrap()) {
        assert_eq!(
            played.to_rows(),
            internals::reference_slide(&board.to_rows(), line[0])
        );
    }
}

/// Boards of one size are uploaded unpadded, so that their rows start anywhere in a word.
pub fn solves_unpadded_boards(kernel: Kernel) {
    let solver = solver(kernel, 4);
    for size in [1, 2, 3, 5, 6, 7, 9, 10, 11] {
        assert_matches_reference(&solver, &boards(repeat_n(size, 37)));
    }
}

/// The device finds this out, and the batch starts again with a wider shader.
pub fn solves_a_batch_in_which_one_board_needs_more_planes(kernel: Kernel) {
    let wide = |tile| {
        Board::from_rows([[tile, tile, 1, 0], [0; 4], [tile, 0, tile, 0], [1, 0, 0, 0]]).unwrap()
    };
    // `play` makes tiles that no file may hold.
    let widest =
        Board::from_rows([[MAX_TILE; 4], [MAX_TILE; 4], [MAX_TILE; 4], [0, 0, 0, 1]]).unwrap();
    let solver = solver(kernel, 5);
    for odd_one in [wide(1 << 20), widest.play([Direction::Left]), wide(2)] {
        let mut boards = boards(repeat_n(4, 100));
        boards.insert(77, odd_one);
        assert_matches_reference(&solver, &boards);
    }
}

pub fn solves_every_size(kernel: Kernel) {
    let mut boards = boards(
        (0..30).flat_map(|round| (1..=32).filter(move |size| round < 2 || round * size < 100)),
    );
    boards.extend([0, 1, MAX_TILE].map(|tile| Board::from_rows([[tile; 32]; 32]).unwrap()));
    assert_matches_reference(&solver(kernel, 5), &boards);
}

pub fn solves_every_depth(kernel: Kernel) {
    let solver = solver(kernel, 5);
    for (depth, count) in (0..).zip([9, 70, 70, 70, 70, 70, 24, 12, 4, 2, 1]) {
        let boards = boards([4, 3, 7].into_iter().cycle().take(count));
        assert_serves_depths(&solver, &[depth], &boards);
    }
}

/// Each board holds the tile 1, and reaches the highest rank that its planes serve, or one more.
/// Some depth has it do so with exactly one move left.
pub fn solves_tiles_at_the_edge_of_each_number_of_planes(kernel: Kernel) {
    let solver = solver(kernel, 5);
    for tile in [11, 12, 13, 14, 15, 28, 29, 30].map(|exponent| 1 << exponent) {
        let lone = [[tile, 0, 0, 1], [0, 1, 0, 0], [0; 4], [1, 0, 0, 0]];
        let four = [
            [tile, tile, 0, 1],
            [0, 1, 0, 0],
            [tile, 0, tile, 0],
            [1, 0, 0, 0],
        ];
        for rows in [lone, four, [[tile, tile, tile, 1]; 4]] {
            assert_serves_depths(&solver, &[2, 3, 4, 5], &[Board::from_rows(rows).unwrap()]);
        }
    }
}

pub fn solves_batches_around_each_boundary(kernel: Kernel) {
    let (boards, solver) = (boards(repeat_n(4, 40_000)), solver(kernel, 2));
    let expected = solutions(Backend::Reference, 2, &boards);
    // A workgroup of either kernel, the fewest lanes, and the boards that one thread uploads.
    // The buffers grow, and are then reused for less.
    for count in [
        0, 1, 3, 4, 5, 63, 64, 65, 255, 256, 257, 32_767, 32_768, 32_769, 40_000, 7,
    ] {
        assert_solves(&solver, &boards[..count], &expected);
    }
}

/// There are far fewer boards than lanes, so nearly every node is visited by a lane that was given it.
pub fn tree_shares_deep_boards_between_lanes() {
    let boards = boards([8, 8, 8, 7, 6, 5].repeat(8).into_iter().chain([12; 4]));
    assert_solves(
        &solver(Kernel::Tree, 10),
        &boards,
        &solutions(Backend::Cpu, 10, &boards),
    );
}

pub fn tree_counts_its_nodes_and_busy_lanes() {
    let phases = |boards: Vec<Board>| {
        tilemax::internals::gpu_phases(&solver(Kernel::Tree, 5), &Batch::from_iter(boards), 5)
            .unwrap()
    };
    // No move changes this board, so the root's four are all. One lane of a group visits them.
    let (nodes, steps, _) = phases(vec![
        Board::from_rows([[2, 4, 2, 4], [4, 2, 4, 2]].repeat(2)).unwrap(),
    ]);
    assert_eq!((nodes, steps), (4, 4 * 32));
    let (nodes, steps, times) = phases(vec![boards(repeat_n(4, 2000)); 150].concat());
    assert!(
        nodes * 10 >= steps * 8 && nodes <= steps,
        "{nodes} of {steps}"
    );
    assert!(times.iter().all(|time| !time.is_zero()));
}

/// Many of these boards need more than the 12 moves that a score holds. The reference cannot reach them.
pub fn solves_up_to_sixteen_moves() {
    let dense = |sizes, count| {
        Generator::new(Family::Dense)
            .sizes(sizes)
            .boards(count)
            .unwrap()
    };
    let mut mixed = boards([4, 3, 2, 1, 6, 7].repeat(20));
    mixed.extend(dense(4..=8, 150).iter().chain(dense(9..=12, 3).iter()));
    // Above depth 10, `tree` runs in its place.
    let solver = solver(Kernel::Sequences, 16);
    for depth in 11..=16 {
        let expected = solutions(Backend::Cpu, depth, &mixed);
        assert!(
            expected
                .iter()
                .any(|best| best.moves().len() == usize::from(depth))
        );
        let request = Request::new(depth);
        let batch = Batch::from_iter(&mixed);
        assert_eq!(run(&solver, &batch, &request.clone().lines(true)), expected);
        let answers = solver.run(&batch, &request).unwrap().into_answers();
        assert_eq!(answers, Ok(expected.iter().map(Solved::answer).collect()));
    }
}

/// The reference is too slow for the many boards that it takes to meet each kind of row.
pub fn the_two_move_bound_drops_no_best_line() {
    let mut mixed = boards([12, 16, 17, 20, 32].repeat(300));
    for &family in Family::ALL {
        mixed.extend(
            Generator::new(family)
                .sizes(9..=20)
                .boards(600)
                .unwrap()
                .iter(),
        );
    }
    for (depth, count) in [(3, 3300), (5, 3300), (7, 300)] {
        let boards = &mixed[mixed.len() - count..];
        assert_solves(
            &solver(Kernel::Tree, depth),
            boards,
            &solutions(Backend::Cpu, depth, boards),
        );
    }
}
