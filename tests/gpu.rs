//! The GPU back end on the best adapter. With none, these tests show as ignored.

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::iter::repeat_n;
use std::process::{ExitCode, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use common::{
    SAMPLE, Sandbox, assert_matches_reference, assert_solves, boards, judge_text, solutions,
};
use tilemax::internals::{self, Faults, GpuFault};
use tilemax::{
    Adapter, Backend, Batch, Board, CancelToken, Direction, Kernel, MAX_TILE, SolveError, Solver,
};

/// Takes the fault's name, and what the error must say.
type FaultTest = fn(&str, &str);

/// Pairs each test with its name.
macro_rules! named {
    ($($test:ident),* $(,)?) => { [$((stringify!($test), $test as _)),*] };
}

fn main() -> ExitCode {
    let can_run = common::tools_are_required() || !Adapter::all().is_empty();
    let for_each_kernel: [(_, fn(Kernel)); _] = named![
        solves_every_size,
        solves_every_depth,
        solves_tiles_at_the_edge_of_each_number_of_planes,
        solves_batches_around_each_boundary,
    ];
    let once: [(_, fn()); _] = named![
        slides_whole_boards,
        tree_shares_deep_boards_between_lanes,
        tree_counts_its_nodes_and_busy_lanes,
        callers_on_many_threads_get_their_own_solutions,
        a_compile_holds_up_no_other_size,
        a_cancelled_batch_frees_the_device,
        auto_hands_work_to_the_gpu_in_a_loop_over_small_batches,
        auto_outlives_a_panic_in_its_warning,
        the_command_line_names_its_adapter,
        bench_has_a_row_for_each_kernel,
        bench_can_require_hardware,
        devices_fails_an_adapter_that_is_wrong,
    ];
    let mut trials = Vec::from(once.map(|(name, test)| common::trial(name, can_run, test)));
    for &kernel in Kernel::ALL {
        trials.extend(for_each_kernel.map(|(name, test)| {
            common::trial(format!("{kernel}::{name}"), can_run, move || test(kernel))
        }));
    }
    let for_each_fault: [(_, FaultTest); _] = named![
        a_failed_gpu_prints_no_wrong_line,
        a_failed_gpu_changes_nothing_under_auto
    ];
    for (fault, cause) in [
        ("lost", "lost"),
        ("hung", "stopped responding"),
        ("panic", "panicked"),
        ("miscompiled", "self-test"),
        ("forgetful", "lost part of its work"),
    ] {
        trials.extend(for_each_fault.map(|(name, test)| {
            common::trial(format!("{name}::{fault}"), can_run, move || {
                test(fault, cause)
            })
        }));
    }
    common::run_trials(trials)
}

/// Repeats `step` until it returns true. Only a test that would never end meets the limit.
fn repeat_until(mut step: impl FnMut() -> bool) {
    let start = Instant::now();
    while !step() {
        assert!(
            start.elapsed() < Duration::from_secs(300),
            "it never happened"
        );
    }
}

fn solver(kernel: Kernel, depth: u8) -> Solver {
    Solver::builder()
        .backend(Backend::Gpu)
        .kernel(kernel)
        .depth(depth)
        .build()
        .unwrap()
}

fn adapter() -> Adapter {
    Adapter::all().remove(0)
}

fn slides_whole_boards() {
    for (size, planes) in [
        (4, 4),
        (4, 6),
        (8, 4),
        (8, 5),
        (12, 5),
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
            let slide = |board, &direction| {
                Board::from_rows(internals::reference_slide(&board, direction)).unwrap()
            };
            assert_eq!(
                played,
                line.iter().fold(board.clone(), slide),
                "{line:?} on {board:?}"
            );
        }
    }
}

fn solves_every_size(kernel: Kernel) {
    let mut boards = boards(
        (0..30).flat_map(|round| (1..=32).filter(move |size| round < 2 || round * size < 100)),
    );
    boards.extend([0, 1, MAX_TILE].map(|tile| Board::from_rows([[tile; 32]; 32]).unwrap()));
    assert_matches_reference(&solver(kernel, 5), &boards);
}

fn solves_every_depth(kernel: Kernel) {
    for (depth, count) in (0..).zip([9, 70, 70, 70, 70, 70, 24, 12, 4, 2, 1]) {
        assert_matches_reference(
            &solver(kernel, depth),
            &boards([4, 3, 7].into_iter().cycle().take(count)),
        );
    }
}

/// Each board holds the tile 1, and reaches the highest rank that its planes serve, or one more.
/// Some depth has it do so with exactly one move left.
fn solves_tiles_at_the_edge_of_each_number_of_planes(kernel: Kernel) {
    for solver in [2, 3, 4, 5].map(|depth| solver(kernel, depth)) {
        for tile in [11, 12, 13, 14, 15, 28, 29, 30].map(|exponent| 1 << exponent) {
            let lone = [[tile, 0, 0, 1], [0, 1, 0, 0], [0; 4], [1, 0, 0, 0]];
            let four = [
                [tile, tile, 0, 1],
                [0, 1, 0, 0],
                [tile, 0, tile, 0],
                [1, 0, 0, 0],
            ];
            for rows in [lone, four, [[tile, tile, tile, 1]; 4]] {
                assert_matches_reference(&solver, &[Board::from_rows(rows).unwrap()]);
            }
        }
    }
}

fn solves_batches_around_each_boundary(kernel: Kernel) {
    let (boards, solver) = (boards(repeat_n(4, 20_000)), solver(kernel, 2));
    let expected = solutions(Backend::Reference, 2, &boards);
    // A workgroup of either kernel, the fewest lanes, and the boards that a worker packs at once.
    // The buffers grow, and are then reused for less.
    for count in [
        0, 1, 3, 4, 5, 63, 64, 65, 255, 256, 257, 8191, 8192, 8193, 20_000, 7,
    ] {
        assert_solves(&solver, &boards[..count], &expected);
    }
}

/// There are far fewer boards than lanes, so nearly every node is visited by a lane that was given it.
fn tree_shares_deep_boards_between_lanes() {
    let boards = boards([8, 8, 8, 7, 6, 5].repeat(8).into_iter().chain([12; 4]));
    assert_solves(
        &solver(Kernel::Tree, 10),
        &boards,
        &solutions(Backend::Cpu, 10, &boards),
    );
}

fn tree_counts_its_nodes_and_busy_lanes() {
    let phases = |boards: Vec<Board>| {
        let batch = Batch::from_iter(boards);
        solver(Kernel::Tree, 5)
            .time_gpu_phases(&batch)
            .unwrap()
            .unwrap()
    };
    // No move changes this board, so the root's four are all. One lane of a group visits them.
    let stuck = phases(vec![
        Board::from_rows([[2, 4, 2, 4], [4, 2, 4, 2]].repeat(2)).unwrap(),
    ]);
    assert_eq!((stuck.nodes, stuck.lane_steps), (4, 4 * 32));
    let many = phases(vec![boards(repeat_n(4, 2000)); 150].concat());
    assert!(
        many.nodes * 10 >= many.lane_steps * 8 && many.nodes <= many.lane_steps,
        "{many:?}"
    );
    assert!(!many.kernel.is_zero());
}

fn callers_on_many_threads_get_their_own_solutions() {
    let (boards, solver) = (boards(repeat_n(4, 4000)), solver(Kernel::Tree, 5));
    let expected = solutions(Backend::Cpu, 5, &boards);
    std::thread::scope(|scope| {
        for (boards, expected) in boards.chunks(250).zip(expected.chunks(250)) {
            scope.spawn(|| assert_solves(&solver, boards, expected));
        }
    });
}

fn a_compile_holds_up_no_other_size() {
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

/// Left to finish, the first batches would take hours.
fn a_cancelled_batch_frees_the_device() {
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
            let solving = scope.spawn(|| solver.answers_cancellable(&endless, &token));
            repeat_until(|| faults.batches() >= begun);
            token.cancel();
            assert_eq!(solving.join().unwrap(), Err(SolveError::Cancelled));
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

fn auto_hands_work_to_the_gpu_in_a_loop_over_small_batches() {
    let faults = Arc::new(Faults::new(None));
    loop_under_auto(
        internals::with_faults(Solver::builder(), Arc::clone(&faults)),
        |solver| faults.batches() >= 20 && solver.adapter() == Some(&adapter()),
    );
}

fn auto_outlives_a_panic_in_its_warning() {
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

fn faulty_command(sandbox: &Sandbox, arguments: &str, fault: &str) -> std::process::Command {
    let mut command = sandbox.command(&format!("solve --moves --kernel tree {arguments}"));
    command
        .args(["--adapter", &adapter().name])
        .env("TILEMAX_GPU_FAULT", fault);
    command
}

fn a_failed_gpu_prints_no_wrong_line(fault: &str, cause: &str) {
    let sandbox = Sandbox::new().with("boards", judge_text(&boards(repeat_n(4, 2000))).repeat(120));
    let expected = sandbox.run("solve boards --moves --backend cpu").quietly();
    let output = faulty_command(&sandbox, "boards --backend gpu --threads 1", fault).output();
    let printed = common::Ran::from(output.unwrap()).fails(3, cause);
    assert!(printed.len() < expected.len() && expected.starts_with(&printed));
}

/// The input goes on until the GPU has started, been given work, and failed.
fn a_failed_gpu_changes_nothing_under_auto(fault: &str, cause: &str) {
    let (sandbox, text) = (Sandbox::new(), judge_text(&boards(repeat_n(4, 2000))));
    let expected = sandbox.pipe("solve --moves --backend cpu", &text).quietly();
    let mut child = faulty_command(&sandbox, "--output answers", fault)
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, mut stderr) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stderr.take().unwrap()),
    );
    let (mut copies, mut warnings) = (0, String::new());
    std::thread::scope(|scope| {
        let warned = scope.spawn(|| stderr.read_line(&mut warnings));
        let feed = || {
            stdin.write_all(text.as_bytes()).unwrap();
            copies += 1;
            warned.is_finished()
        };
        let fed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| repeat_until(feed)));
        drop(stdin);
        fed.unwrap();
    });
    stderr.read_to_string(&mut warnings).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(warnings.starts_with("warning: the GPU failed") && warnings.contains(cause));
    assert_eq!(warnings.lines().count(), 1, "{warnings}");
    assert!(sandbox.read("answers") == expected.repeat(copies));
}

fn the_command_line_names_its_adapter() {
    let (sandbox, adapter) = (Sandbox::new(), adapter());
    let ran = sandbox.pipe("solve --backend gpu --moves", SAMPLE);
    assert_eq!(
        ran.stderr.contains("software adapter"),
        adapter.is_software()
    );
    assert_eq!(ran.fails(0, ""), "16 L\n");
    assert!(sandbox.run("devices").quietly().contains(&adapter.name));
    sandbox
        .pipe("solve --backend gpu --adapter no-such-card", SAMPLE)
        .fails(3, &adapter.name);
}

fn bench_has_a_row_for_each_kernel() {
    let sandbox = Sandbox::new().with("boards", judge_text(&boards(repeat_n(4, 50))));
    let table = sandbox
        .run("bench boards --quick --json report.json --svg chart.svg")
        .fails(0, "");
    assert_eq!(
        table.contains("gpu tree (software)"),
        adapter().is_software()
    );
    assert_eq!(
        table.starts_with("There is no GPU here"),
        adapter().is_software()
    );
    assert!(
        table.contains("nodes a board") && table.lines().all(|line| line.chars().count() <= 80)
    );
    assert!(sandbox.read("chart.svg").contains("sequences"));

    let report: serde_json::Value = serde_json::from_str(&sandbox.read("report.json")).unwrap();
    let mut rows = report["results"].as_array().unwrap().clone();
    rows.retain(|row| row["backend"] == "gpu");
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row["kernel"])),
        ["sequences", "tree"]
    );
    for row in &rows {
        for figure in [
            &row["gpu"]["compile_seconds"],
            &row["gpu"]["kernel_seconds"],
            &row["speed_up"]["low"],
        ] {
            assert!(figure.as_f64() > Some(0.0), "{row}");
        }
        assert_eq!(row["gpu"]["busy_lanes"].is_f64(), row["kernel"] == "tree");
    }
}

fn bench_can_require_hardware() {
    let sandbox = Sandbox::new().with("boards", SAMPLE);
    let ran = sandbox.run("bench boards --quick --require-hardware --json report.json");
    if adapter().is_software() {
        assert_eq!(ran.fails(3, "is a software adapter"), "");
        assert_eq!(sandbox.files(), ["boards"]);
    } else {
        assert!(ran.fails(0, "").starts_with("The GPU"));
    }
}

fn devices_fails_an_adapter_that_is_wrong() {
    let mut command = Sandbox::new().command("devices --test --adapter");
    command
        .current_dir("/")
        .arg(adapter().name)
        .env("TILEMAX_GPU_FAULT", "miscompiled");
    let printed = common::Ran::from(command.output().unwrap()).fails(3, "self-test");
    assert_eq!(printed.matches("FAILED").count(), 2, "{printed}");
}
