//! The threads around the device, and `auto`'s hand-off to it.

use std::iter::repeat_n;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tilemax::generate::{Family, Generator};
use tilemax::internals::{self, Faults, GpuFault};
use tilemax::{Backend, Batch, Board, CancelToken, Kernel, Request, SolveError, Solver};

use crate::common::{self, SAMPLE, assert_matches_reference, assert_solves, boards, solutions};
use crate::{adapter, repeat_until, solver};

pub fn callers_on_many_threads_get_their_own_solutions() {
    let (boards, solver) = (boards(repeat_n(4, 4000)), solver(Kernel::Tree, 5));
    let expected = solutions(Backend::Cpu, 5, &boards);
    std::thread::scope(|scope| {
        for (boards, expected) in boards.chunks(250).zip(expected.chunks(250)) {
            scope.spawn(|| assert_solves(&solver, boards, expected));
        }
    });
}

/// With no kernel named, the shallow depths run `sequences` and the others `tree`.
pub fn one_device_serves_any_depths_in_any_order() {
    let solver = common::solver(Backend::Gpu, 5);
    common::assert_serves_depths(&solver, &[6, 0, 5, 6], &boards([4, 2, 3, 4]));
    let largest = Board::from_rows([[tilemax::MAX_TILE; 4]; 4]).unwrap();
    for depth in [1, 5] {
        let boards = [boards([4, 2, 3, 4, 1]), vec![largest.clone()]].concat();
        common::assert_values_each_move(&solver, depth, &boards);
    }
    let too_deep = solver.run(&Batch::new(), &Request::new(17));
    assert!(matches!(
        too_deep,
        Err(SolveError::TooDeep { depth: 17, .. })
    ));
}

pub fn a_compile_holds_up_no_other_size() {
    let faults = Arc::new(Faults::new(Some(GpuFault::SlowCompile)));
    let builder = Solver::builder().backend(Backend::Gpu).kernel(Kernel::Tree);
    let solver = internals::with_faults(builder, Arc::clone(&faults))
        .build()
        .unwrap();
    std::thread::scope(|scope| {
        scope
            .spawn(|| assert_matches_reference(&solver, &[Board::from_rows([[2; 8]; 8]).unwrap()]));
        faults.meet_compiler();
        assert_matches_reference(&solver, &[Board::from_rows([[2; 4]; 4]).unwrap()]);
        faults.meet_compiler();
    });
}

pub fn boards_that_were_never_packed_get_no_answer(kernel: Kernel) {
    let faults = Arc::new(Faults::new(Some(GpuFault::Unpacked)));
    let builder = Solver::builder().backend(Backend::Gpu).kernel(kernel);
    let solver = internals::with_faults(builder, faults).build().unwrap();
    let error = solver.answers(&Batch::from_iter(boards(repeat_n(4, 200))));
    assert!(
        error
            .unwrap_err()
            .to_string()
            .contains("an impossible score")
    );
}

/// Left to finish, the first batches would take hours.
pub fn a_cancelled_batch_frees_the_device() {
    let faults = Arc::new(Faults::new(None));
    let builder = Solver::builder()
        .backend(Backend::Gpu)
        .kernel(Kernel::Sequences)
        .depth(10);
    let solver = internals::with_faults(builder, Arc::clone(&faults))
        .build()
        .unwrap();
    let endless = Batch::from_tiles(4, &vec![2u8; 16 * 200_000]).unwrap();
    // Once for each feeder, and once more.
    for begun in 1..=3 {
        let token = CancelToken::new();
        std::thread::scope(|scope| {
            let solving = scope.spawn(|| solver.run(&endless, &Request::new(10).cancel_on(&token)));
            repeat_until(|| faults.batches() >= begun);
            token.cancel();
            assert_eq!(solving.join().unwrap().err(), Some(SolveError::Cancelled));
        });
    }
    assert_eq!(
        solver
            .solve_board(&SAMPLE.parse().unwrap())
            .unwrap()
            .answer(),
        16
    );
}

/// Solves a small batch under `auto`, over and over, until `is_enough`.
fn loop_under_auto(builder: tilemax::SolverBuilder, is_enough: impl Fn(&Solver) -> bool) {
    let boards = boards(repeat_n(4, 4000));
    let expected = solutions(Backend::Cpu, 5, &boards);
    let solver = builder.adapter(adapter().name).build().unwrap();
    let batch = Batch::from_iter(&boards);
    repeat_until(|| {
        assert!(solver.solve(&batch).unwrap() == expected);
        is_enough(&solver)
    });
    assert_solves(&solver, &boards, &expected);
}

pub fn auto_hands_work_to_the_gpu_in_a_loop_over_small_batches() {
    let faults = Arc::new(Faults::new(None));
    loop_under_auto(
        internals::with_faults(Solver::builder(), Arc::clone(&faults)),
        |solver| faults.batches() >= 20 && solver.adapter() == Some(&adapter()),
    );
}

pub fn auto_outlives_a_panic_in_its_warning() {
    static WARNINGS: AtomicUsize = AtomicUsize::new(0);
    let builder = Solver::builder().on_gpu_failure(|error| {
        WARNINGS.fetch_add(1, Relaxed);
        panic!("{error}");
    });
    let faults = Arc::new(Faults::new(Some(GpuFault::Lost)));
    loop_under_auto(internals::with_faults(builder, faults), |_| {
        WARNINGS.load(Relaxed) > 0
    });
    assert_eq!(WARNINGS.load(Relaxed), 1);
}

pub fn a_device_that_is_lost_within_a_deep_board_gives_no_wrong_answer() {
    let deep = Generator::new(Family::Dense)
        .sizes(12..=12)
        .boards(40)
        .unwrap();
    let faulty = |builder| {
        internals::with_faults(builder, Arc::new(Faults::new(Some(GpuFault::LostMidway))))
    };
    let alone = faulty(Solver::builder().depth(14).backend(Backend::Gpu))
        .build()
        .unwrap();
    let error = alone.solve_board(&deep.iter().next().unwrap()).unwrap_err();
    assert!(error.to_string().contains("lost"), "{error}");

    let has_failed = Arc::new(AtomicUsize::new(0));
    let warnings = Arc::clone(&has_failed);
    let builder = Solver::builder().depth(14).adapter(adapter().name);
    let auto = faulty(builder.on_gpu_failure(move |_| _ = warnings.fetch_add(1, Relaxed)))
        .build()
        .unwrap();
    let expected = common::solver(Backend::Cpu, 14).solve(&deep).unwrap();
    repeat_until(|| {
        assert_eq!(auto.solve(&deep).unwrap(), expected);
        has_failed.load(Relaxed) > 0
    });
}
