//! The GPU back end on the best adapter. `cargo test -- --ignored` runs these.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod host;
mod kernels;
mod mixed;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use commands::*;
use common::trial_with_tools;
use host::*;
use kernels::*;
use mixed::*;
use tilemax::{Adapter, Backend, Kernel, Solver};

/// Takes the fault's name, and what the error must say.
type FaultTest = fn(&str, &str);

/// Pairs each test with its name.
macro_rules! named {
    ($($test:ident),* $(,)?) => { [$((stringify!($test), $test as _)),*] };
}

fn main() -> ExitCode {
    let for_each_kernel: [(_, fn(Kernel)); _] = named![
        solves_every_size,
        solves_every_depth,
        solves_unpadded_boards,
        boards_that_were_never_packed_get_no_answer,
        solves_a_batch_in_which_one_board_needs_more_planes,
        solves_tiles_at_the_edge_of_each_number_of_planes,
        solves_batches_around_each_boundary,
        a_mixed_batch_equals_its_boards_one_at_a_time,
        a_record_that_is_too_deep_spoils_no_other,
    ];
    let once: [(_, fn()); _] = named![
        one_device_serves_any_depths_in_any_order,
        slides_whole_boards,
        slides_every_row_of_a_bitboard,
        verbose_says_what_was_chosen_and_why,
        a_bad_board_gets_its_place_and_cause,
        tree_shares_deep_boards_between_lanes,
        solves_up_to_sixteen_moves,
        the_two_move_bound_drops_no_best_line,
        a_device_that_is_lost_within_a_deep_board_gives_no_wrong_answer,
        a_jobs_steps_run_on_its_own_kernel,
        gen_makes_the_same_bytes_on_any_back_end,
        tree_counts_its_nodes_and_busy_lanes,
        callers_on_many_threads_get_their_own_solutions,
        a_compile_holds_up_no_other_size,
        a_cancelled_batch_frees_the_device,
        auto_hands_work_to_the_gpu_in_a_loop_over_small_batches,
        auto_outlives_a_panic_in_its_warning,
        the_command_line_names_its_adapter,
        bench_has_a_row_for_each_kernel,
        a_missing_driver_is_named,
        bench_can_require_hardware,
        devices_fails_an_adapter_that_is_wrong,
    ];
    let mut trials = Vec::from(once.map(|(name, test)| trial_with_tools(name, test)));
    for &kernel in Kernel::ALL {
        trials.extend(for_each_kernel.map(|(name, test)| {
            trial_with_tools(format!("{kernel}::{name}"), move || test(kernel))
        }));
    }
    let for_each_fault: [(_, FaultTest); _] = named![
        a_failed_gpu_prints_no_wrong_line,
        a_failed_gpu_changes_nothing_under_auto
    ];
    for (fault, cause) in [
        ("lost", "lost"),
        ("dropped", "dropped a submission"),
        ("hung", "stopped responding"),
        ("panic", "panicked"),
        ("miscompiled", "self-test"),
        ("forgetful", "lost part of its work"),
    ] {
        trials.extend(for_each_fault.map(|(name, test)| {
            trial_with_tools(format!("{name}::{fault}"), move || test(fault, cause))
        }));
    }
    trials.push(trial_with_tools(
        "adapters_of_one_name_are_told_apart_by_number",
        adapters_of_one_name_are_told_apart_by_number,
    ));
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
