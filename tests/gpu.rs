//! The GPU back end on the best adapter. With none, these tests show as ignored.

mod common;

use std::iter::repeat_n;
use std::process::ExitCode;
use std::sync::Arc;

use common::{
    Ran, SAMPLE, Sandbox, assert_matches_reference, assert_solves, boards, judge_text, solutions,
};
use tilemax::internals::{self, Rig};
use tilemax::{Adapter, Backend, Board, Direction, Kernel, MAX_TILE, Solver};

fn main() -> ExitCode {
    let can_run = common::tools_are_required() || !Adapter::all().is_empty();
    let for_each_kernel: [(_, fn(Kernel)); 3] = [
        ("solves_every_size", solves_every_size),
        ("solves_every_depth", solves_every_depth),
        (
            "solves_batches_around_each_boundary",
            solves_batches_around_each_boundary,
        ),
    ];
    let once: [(_, fn()); 5] = [
        ("slides_whole_boards", slides_whole_boards),
        (
            "tree_survives_its_longest_loops",
            tree_survives_its_longest_loops,
        ),
        ("auto_shares_the_work", auto_shares_the_work),
        (
            "the_command_line_names_its_adapter",
            the_command_line_names_its_adapter,
        ),
        (
            "bench_has_a_row_for_each_kernel",
            bench_has_a_row_for_each_kernel,
        ),
    ];
    let mut trials = Vec::from(once.map(|(name, test)| common::trial(name, can_run, test)));
    for &kernel in Kernel::ALL {
        trials.extend(for_each_kernel.map(|(name, test)| {
            common::trial(format!("{kernel}::{name}"), can_run, move || test(kernel))
        }));
    }
    for (fault, cause) in [
        ("lost", "lost"),
        ("hung", "stopped responding"),
        ("panic", "panicked"),
        ("self-test", "self-test"),
    ] {
        trials.push(common::trial(
            format!("a_failed_gpu_changes_no_line::{fault}"),
            can_run,
            move || a_failed_gpu_changes_no_line(fault, cause),
        ));
    }
    common::run_trials(trials)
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
    for size in [4, 8, 12, 20] {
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
        for ((board, line), played) in cases.iter().zip(internals::shader_play(&cases).unwrap()) {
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

fn solves_batches_around_each_boundary(kernel: Kernel) {
    let (boards, solver) = (boards(repeat_n(4, 20_000)), solver(kernel, 2));
    let expected = solutions(Backend::Reference, 2, &boards);
    // Four boards fill a workgroup; the buffers grow, and are then reused for less.
    for count in [0, 1, 3, 4, 5, 63, 64, 65, 20_000, 7] {
        assert_solves(&solver, &boards[..count], &expected);
    }
}

/// With this many boards, each invocation is left the most moves that it ever searches.
fn tree_survives_its_longest_loops() {
    let boards = boards(repeat_n(8, 40));
    assert_solves(
        &solver(Kernel::Tree, 10),
        &boards,
        &solutions(Backend::Cpu, 10, &boards),
    );
}

fn auto_shares_the_work() {
    let (rig, boards) = (Arc::new(Rig::new(None)), boards(repeat_n(4, 40_000)));
    let builder = Solver::builder()
        .adapter(adapter().name)
        .on_gpu_failure(|error| panic!("{error}"));
    let solver = internals::rigged(builder, Arc::clone(&rig))
        .build()
        .unwrap();
    assert_solves(&solver, &boards, &solutions(Backend::Cpu, 5, &boards));
    assert!(
        (1..2 * boards.len()).contains(&rig.boards()),
        "the GPU took {} boards",
        rig.boards()
    );
}

fn a_failed_gpu_changes_no_line(fault: &str, cause: &str) {
    let sandbox = Sandbox::new().with("boards", judge_text(&boards(repeat_n(4, 2000))).repeat(60));
    let expected = sandbox
        .run("solve boards --moves --depth 3 --backend cpu")
        .quietly();
    let run = |backend: &str| -> Ran {
        let mut command = sandbox.command(&format!(
            "solve boards --moves --depth 3 --kernel tree --backend {backend}"
        ));
        command
            .args(["--adapter", &adapter().name])
            .env("TILEMAX_RIG", fault)
            .output()
            .unwrap()
            .into()
    };
    let auto = run("auto");
    assert_eq!(auto.stderr.lines().count(), 1, "{}", auto.stderr);
    assert!(auto.stderr.starts_with("warning: the GPU failed"));
    assert!(auto.fails(0, cause) == expected);

    let printed = run("gpu").fails(3, cause);
    assert!(printed.len() < expected.len() && expected.starts_with(&printed));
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
        .run("bench boards --quick --json report.json")
        .quietly();
    assert_eq!(
        table.contains("gpu tree (software)"),
        adapter().is_software()
    );
    let report: serde_json::Value = serde_json::from_str(&sandbox.read("report.json")).unwrap();
    let rows: Vec<_> = report["results"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["backend"] == "gpu")
        .collect();
    assert_eq!(
        rows.iter().map(|row| &row["kernel"]).collect::<Vec<_>>(),
        ["sequences", "tree"]
    );
    assert!(
        rows.iter()
            .all(|row| row["gpu"]["compile_seconds"].as_f64() > Some(0.0)
                && row["gpu"]["kernel_seconds"].is_f64())
    );
}
