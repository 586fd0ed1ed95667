//! Every vector level that this CPU has, against the reference.

mod common;

use std::iter::repeat_n;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use common::{assert_matches_reference, assert_solves, boards, solutions};
use tilemax::internals::reference_slide;
use tilemax::{Backend, Board, Direction, MAX_SIZE, MAX_TILE, Solver, VectorLevel};

fn main() -> ExitCode {
    let tests: [(_, fn(VectorLevel)); 8] = [
        ("slides_whole_boards", slides_whole_boards),
        ("solves_every_size", solves_every_size),
        ("solves_every_depth", solves_every_depth),
        (
            "solves_batches_around_each_boundary",
            solves_batches_around_each_boundary,
        ),
        ("looks_ahead_on_large_boards", looks_ahead_on_large_boards),
        (
            "finds_a_tile_that_ends_its_line",
            finds_a_tile_that_ends_its_line,
        ),
        ("solves_extreme_boards", solves_extreme_boards),
        (
            "splits_deep_boards_without_changing_them",
            splits_deep_boards_without_changing_them,
        ),
    ];
    let trials = |&level: &VectorLevel| {
        tests.map(|(name, test)| common::trial(format!("{level}::{name}"), move || test(level)))
    };
    let levels = VectorLevel::ALL.iter().filter(|level| level.is_available());
    let detection = common::trial("no_level_is_left_out", no_level_is_left_out);
    common::run_trials(levels.flat_map(trials).chain([detection]))
}

/// A fault in detection would otherwise take a level's tests away with it.
fn no_level_is_left_out() {
    assert!(VectorLevel::Portable.is_available());
    assert_eq!(
        VectorLevel::Neon.is_available(),
        cfg!(target_arch = "aarch64")
    );
    #[cfg(target_arch = "x86_64")]
    {
        let is_ice_lake =
            is_x86_feature_detected!("avx512vbmi2") && is_x86_feature_detected!("gfni");
        assert_eq!(VectorLevel::Avx512.is_available(), is_ice_lake);
        assert_eq!(
            VectorLevel::Avx2.is_available(),
            is_x86_feature_detected!("avx2")
        );
    }
}

fn solver(level: VectorLevel, depth: u8) -> Solver {
    let threads = NonZeroUsize::new(3).unwrap();
    Solver::builder()
        .backend(Backend::Cpu)
        .vector_level(level)
        .depth(depth)
        .threads(threads)
        .build()
        .unwrap()
}

fn slides_whole_boards(level: VectorLevel) {
    let mixed = boards((1..=MAX_SIZE).flat_map(|size| repeat_n(size, 1 + 200 / size)));
    for boards in [mixed, boards(repeat_n(4, 150)), boards([21, 21])] {
        for line in ["-", "U", "D", "L", "R", "RD", "DRU", "RRDLU"] {
            let moves = Direction::parse_line(line).unwrap();
            let played = solver(level, 5).play(&boards.iter().collect(), &moves);
            assert_eq!(played.len(), boards.len());
            for (board, played) in boards.iter().zip(played.iter()) {
                assert_eq!(played, board.play(&moves), "{line} on {board:?}");
                if let [direction] = Vec::from_iter(&moves)[..] {
                    assert_eq!(
                        played.to_rows(),
                        reference_slide(&board.to_rows(), direction)
                    );
                }
            }
        }
    }
}

fn solves_every_size(level: VectorLevel) {
    let mixed = (0..60)
        .flat_map(|round| (1..=MAX_SIZE).filter(move |size| round < 2 || round * size < 200));
    assert_matches_reference(&solver(level, 5), &boards(mixed));
}

fn solves_every_depth(level: VectorLevel) {
    for (depth, count) in (0..).zip([20, 60, 60, 60, 60, 60, 24, 12, 4, 2]) {
        assert_matches_reference(
            &solver(level, depth),
            &boards([4, 3, 5, 7].into_iter().cycle().take(count)),
        );
    }
}

fn solves_batches_around_each_boundary(level: VectorLevel) {
    let boards = boards(repeat_n(4, 257));
    let expected = solutions(Backend::Reference, 4, &boards);
    for count in [
        0, 1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257,
    ] {
        assert_solves(&solver(level, 4), &boards[..count], &expected);
    }
    // Enough for several pieces, on several threads.
    let many: Vec<_> = boards
        .iter()
        .cycle()
        .take(100 * boards.len())
        .cloned()
        .collect();
    assert_solves(&solver(level, 4), &many, &vec![expected; 100].concat());
}

/// The sizes lie on both sides of the smallest that looks ahead, and of a byte of columns. There
/// are enough of each to fill vectors.
fn looks_ahead_on_large_boards(level: VectorLevel) {
    let of_each =
        |sizes: &[usize], count| boards(sizes.iter().flat_map(|&size| repeat_n(size, count)));
    assert_matches_reference(&solver(level, 5), &of_each(&[15, 16, 17, 24, 32], 8));
    assert_matches_reference(&solver(level, 7), &of_each(&[16], 2));
}

/// Two moves along rows make 512, and no third move merges anything. Looking ahead from there
/// passes the board, but its columns are full, so it has no child in which to notice that tile.
fn finds_a_tile_that_ends_its_line(level: VectorLevel) {
    let row = |row: usize| {
        let (tile, checkered) = (64 << (row % 2), (row..).map(|cell| 2 << (cell % 2)));
        Vec::from_iter([tile, tile, 2 * tile].into_iter().chain(checkered).take(16))
    };
    let boards = vec![Board::from_rows((0..16).map(row)).unwrap(); 64];
    let expected = solutions(Backend::Reference, 5, &boards[..1]);
    assert_eq!(expected[0].answer(), 512);
    assert_solves(
        &solver(level, 5),
        &boards,
        &vec![expected; boards.len()].concat(),
    );
}

fn solves_extreme_boards(level: VectorLevel) {
    let filled = |size, tile| Board::from_rows(vec![vec![tile; size]; size]).unwrap();
    let extremes = [
        filled(1, 0),
        filled(MAX_SIZE, 0),
        filled(MAX_SIZE, 1),
        filled(MAX_SIZE, MAX_TILE),
        filled(20, 1024),
    ];
    assert_matches_reference(&solver(level, 5), &extremes);
    let deepest = solver(level, 16)
        .solve(&[&extremes[3]].into_iter().collect())
        .unwrap()
        .remove(0);
    assert_eq!(
        (deepest.answer(), deepest.moves().to_string()),
        (1 << 40, "UUUUULLLLL".into())
    );
}

/// The reference cannot reach these depths. A small board is searched whole in lanes, and the
/// same board with a margin takes the other path: openings first, on several threads.
fn splits_deep_boards_without_changing_them(level: VectorLevel) {
    let mut small = boards(repeat_n(6, 400));
    let lengths = solutions(Backend::Cpu, 16, &small);
    let mut lengths = lengths.iter().map(|solution| solution.moves().len());
    small.retain(|_| lengths.next() > Some(10));
    assert!(small.len() >= 5, "{}", small.len());
    let with_margin = |board: &Board| {
        let rows = board
            .to_rows()
            .into_iter()
            .map(|row| [row, vec![0; 16]].concat());
        Board::from_rows(rows.chain(repeat_n(vec![0; 22], 16))).unwrap()
    };
    let large: Vec<_> = small.iter().map(with_margin).collect();
    for depth in [11, 12, 16] {
        let expected = solutions(Backend::Cpu, depth, &small);
        assert_solves(&solver(level, depth), &large, &expected);
        for (board, solution) in small.iter().zip(expected) {
            assert_eq!(board.play(solution.moves()).largest(), solution.answer());
        }
    }
}
