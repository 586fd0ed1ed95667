//! The library as a Rust program meets it. This suite also runs with no feature.

use std::io::Cursor;
use std::num::{NonZeroU64, NonZeroUsize};

use tilemax::bench::{BenchError, Benchmark, Workload};
use tilemax::diagnose::{Reply, Stress};
use tilemax::generate::{Family, GenerateError, Generator};
use tilemax::input::{Format, InputError, Reader, Source};
use tilemax::{
    Backend, Batch, Board, CancelToken, Direction, Kernel, Line, MAX_TILE, Request, SolveError,
    Solver, VectorLevel,
};

fn sample() -> Board {
    Board::from_rows([[2, 2, 2], [4, 4, 4], [8, 8, 8]]).unwrap()
}

#[test]
fn a_flat_slice_of_any_integer_type_is_the_same_batch() {
    let expected = Ok(Batch::from_iter([
        Board::from_rows([[0, 2], [4, 64]]).unwrap()
    ]));
    macro_rules! check {
        ($($type:ty)*) => {$(
            assert_eq!(Batch::from_tiles::<$type>(2, &[0, 2, 4, 64]), expected);
            assert_eq!(Batch::from_exponents::<$type>(2, &[0, 1, 2, 6]), expected);
        )*};
    }
    check!(i8 u8 i16 u16 i32 u32 i64 u64 i128 u128 isize usize);
    assert_eq!(Batch::from_tiles::<u8>(4, &[]), Ok(Batch::new()));

    let tiles = Vec::from_iter((0..=30).map(|exponent| 1u64 << exponent));
    let batch = Batch::from_tiles(1, &tiles).unwrap();
    assert_eq!(
        Vec::from_iter(batch.iter().map(|board| board.largest())),
        tiles
    );
    assert_eq!(
        Batch::from_exponents(1, &[30]),
        Batch::from_tiles(1, &[MAX_TILE])
    );
}

#[test]
fn a_bad_cell_of_a_slice_is_named() {
    for bad in [
        -2,
        3,
        (1 << 30) - 1,
        1 << 31,
        1 << 32,
        (1 << 32) + 2,
        i64::MIN,
    ] {
        let mut tiles = [2; 27];
        (tiles[16], tiles[20]) = (bad, 5);
        assert_eq!(
            Batch::from_tiles(3, &tiles).unwrap_err().to_string(),
            format!("board 2, row 3, column 2: {bad} is not 0 or a power of two up to {MAX_TILE}")
        );
    }
    let refusal = |size, cells: &[i16]| Batch::from_exponents(size, cells).unwrap_err().to_string();
    assert_eq!(
        refusal(1, &[1, 31]),
        "board 2, row 1, column 1: 31 is not an exponent from 0 to 30"
    );
    assert!(refusal(1, &[-1]).contains("-1 is not") && refusal(1, &[257]).contains("257 is not"));
    assert_eq!(
        refusal(2, &[1; 6]),
        "6 cells are not a whole number of 2×2 boards"
    );
    assert!(
        refusal(0, &[]).ends_with("not 0") && refusal(usize::MAX, &[]).contains("1 to 32 rows")
    );
}

#[test]
fn a_board_parses_from_any_format_if_there_is_just_one() {
    for text in [
        &sample().to_string(),
        "2 2 2\r\n4 4 4\r\n8 8 8",
        "\u{feff}[[2,2,2],[4,4,4],[8,8,8]]",
    ] {
        assert_eq!(text.parse(), Ok(sample()));
    }
    let refusal = |text: &str| text.parse::<Board>().unwrap_err().to_string();
    assert_eq!(
        refusal("1\n2\n1\n4\n"),
        "text: expected one board, but there are 2"
    );
    assert!(refusal("2\n2 3\n2 2\n").starts_with("text:2:3:") && refusal("").contains("no boards"));
}

#[test]
fn a_line_parses_as_people_write_it() {
    let line: Line = "l, U r".parse().unwrap();
    assert_eq!(
        Vec::from_iter(&line),
        [Direction::Left, Direction::Up, Direction::Right]
    );
    for text in [
        "LUR",
        "left up right",
        "L → U → R",
        "←↑→",
        "⬅️ ⬆️ ➡️",
        "['L', 'U', 'R']",
        "LeftUpRight.",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&line), "{text}");
    }
    for text in ["", "-", "[]"] {
        assert_eq!(text.parse(), Ok(Line::default()));
    }
    for text in ["RDLU".repeat(4), "RDLU".repeat(4) + "U", "LD".repeat(500)] {
        assert_eq!(text.parse::<Line>().unwrap().to_string(), text);
    }
    for text in ["LX", "2", "...", "go left", "L ↑", "L →"] {
        assert!(text.parse::<Line>().is_err(), "{text}");
    }
}

#[test]
fn every_name_parses_back() {
    macro_rules! check {
        ($($all:expr),*) => {$(
            for choice in $all.iter().copied() {
                assert_eq!(choice.to_string().parse(), Ok(choice));
                assert_eq!(choice.to_string().to_uppercase().parse(), Ok(choice));
            }
        )*};
    }
    check!(
        Backend::ALL,
        Kernel::ALL,
        VectorLevel::ALL,
        Format::ALL,
        Family::ALL,
        Direction::ALL
    );
    assert_eq!(
        "bush".parse::<Kernel>().unwrap_err().to_string(),
        "\"bush\" is not one of sequences, tree"
    );
}

#[test]
fn a_reader_is_read_once_and_each_record_has_its_board() {
    let source = Source::from_reader("pipe", Cursor::new("1\n2\n1\n3\n1\n8\n"));
    let mut tiles = Vec::new();
    Reader::new([source.clone()])
        .keep_going(true)
        .for_each(|chunk| {
            tiles.extend(
                chunk
                    .records()
                    .map(|record| Some(record.board()?.largest())),
            );
            Ok::<_, InputError>(())
        })
        .unwrap();
    assert_eq!(tiles, [Some(2), None, Some(8)]);
    let again = Reader::new([source]).read_batch().unwrap_err();
    assert_eq!(again.to_string(), "pipe: this reader has been read already");
}

/// Each of these would take minutes or hours. It is cancelled once its first board is solved.
#[test]
fn a_cancelled_call_ends_and_leaves_the_solver_whole() {
    let large = Generator::new(Family::Dense)
        .sizes(32..=32)
        .boards(20_000)
        .unwrap();
    let hard: Batch = [Board::from_rows([[2]]).unwrap()]
        .into_iter()
        .chain(large.iter())
        .collect();
    let two = NonZeroUsize::new(2).unwrap();
    for (backend, depth) in [
        (Backend::Cpu, 16),
        (Backend::Cpu, 10),
        (Backend::Auto, 10),
        (Backend::Reference, 9),
    ] {
        let solver = Solver::builder()
            .backend(backend)
            .depth(depth)
            .threads(two)
            .build()
            .unwrap();
        let token = CancelToken::new();
        std::thread::scope(|scope| {
            let solving = scope.spawn(|| solver.run(&hard, &Request::new(depth).cancel_on(&token)));
            while solver.progress().boards == 0 {
                std::thread::yield_now();
            }
            token.cancel();
            assert_eq!(solving.join().unwrap().err(), Some(SolveError::Cancelled));
        });
        assert_eq!(
            solver
                .solve_board(&"2 2\n4 0".parse().unwrap())
                .unwrap()
                .answer(),
            8
        );
    }
}

#[test]
fn a_generator_refuses_what_it_cannot_make() {
    let dense = || Generator::new(Family::Dense);
    for (generator, error) in [
        (dense().sizes(0..=4), GenerateError::Sizes),
        (dense().sizes(4..=33), GenerateError::Sizes),
        (dense().tiles(0..=8), GenerateError::Tiles),
        (dense().tiles(2..=2 * MAX_TILE), GenerateError::Tiles),
        (dense().density(f64::NAN), GenerateError::Density),
        (dense().depth(17), GenerateError::Depth),
    ] {
        assert_eq!(generator.boards(1), Err(error));
    }
    assert_eq!(dense().boards(0), Ok(Batch::new()));
}

#[test]
fn a_solution_is_diagnosed_with_no_child_process() {
    let solver = Solver::new();
    let right = |board: &Board| {
        solver
            .solve_board(board)
            .map(|best| Reply::Number(best.answer() as i64))
    };
    let stress = Stress::new(5).unwrap().runs(NonZeroU64::new(30).unwrap());
    let outcome = stress.run(right).unwrap();
    assert!(outcome.runs() == 30 && outcome.finding().is_none());
    assert_eq!(stress.run(|_| Err("cannot run")).unwrap_err(), "cannot run");

    let four_moves = Solver::builder().depth(4).build().unwrap();
    let short = |board: &Board| {
        four_moves
            .solve_board(board)
            .map(|best| Reply::Number(best.answer() as i64))
    };
    let outcome = Stress::new(5).unwrap().run(short).unwrap();
    assert_eq!(outcome.finding().unwrap().case().solved().moves().len(), 5);
    assert!(Stress::new(17).is_err());
}

#[test]
fn a_benchmark_times_your_own_boards() {
    let benchmark = Benchmark::new().quick(true).threads(NonZeroUsize::MIN);
    let report = benchmark
        .run([Workload::new("mine", 2, Batch::from_iter([sample()]))])
        .unwrap();
    assert_eq!(
        Vec::from_iter(report.results.iter().map(|row| &row.backend)),
        ["reference", "cpu"]
    );
    let nothing = benchmark.run([Workload::new("none", 2, Batch::new())]);
    assert_eq!(nothing, Err(BenchError::NoBoards("none".into())));
}

#[test]
#[cfg(not(feature = "gpu"))]
fn without_its_feature_there_is_no_gpu() {
    assert_eq!(
        Solver::builder().backend(Backend::Gpu).build().unwrap_err(),
        SolveError::NoAdapter
    );
    assert_eq!(tilemax::Adapter::all(), []);
}

#[test]
#[cfg(feature = "serde")]
fn serde_keeps_the_shapes_of_the_command_line_and_checks_what_it_reads() {
    use tilemax::Solved;

    let (batch, solution) = (
        Batch::from_iter([sample()]),
        Solver::new().solve_board(&sample()).unwrap(),
    );
    let all = (batch, solution, Direction::Up, Backend::Cpu);
    let json = serde_json::to_string(&all).unwrap();
    assert_eq!(
        json,
        r#"[[[[2,2,2],[4,4,4],[8,8,8]]],{"answer":16,"moves":"L","depth":5,"unproved":false},"U","cpu"]"#
    );
    assert!(all == serde_json::from_str(&json).unwrap());

    let first_release = r#"{"answer":16,"moves":"L"}"#;
    assert_eq!(
        serde_json::from_str::<Solved>(first_release).unwrap(),
        all.1
    );

    assert!(serde_json::from_str::<Board>("[[3]]").is_err());
    for (answer, moves) in [(12, "L"), (1u64 << 41, "L"), (u64::MAX, "L"), (16, "X")] {
        let json = serde_json::json!({ "answer": answer, "moves": moves });
        assert!(serde_json::from_value::<Solved>(json).is_err());
    }
}
