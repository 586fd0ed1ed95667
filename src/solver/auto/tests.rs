//! The hand-off itself, between a CPU and a GPU of set speeds, on a simulated clock.

use super::simulation::{Job, Simulation};

/// The two speeds' sum is the most that could be had. Reading takes the CPU's time too.
#[test]
fn a_gpu_adds_nearly_all_of_its_speed() {
    for gpu in [1.0, 5.0, 20.0] {
        for (workers, reading) in [(1, 0.0), (8, 0.0), (8, 0.1), (8, 1.0)] {
            // The time for each second of the CPU's own work. The job should take about 12 s.
            let ideal = f64::max((1.0 + reading) / (1.0 + gpu), reading);
            let (seconds, calls) = (
                12.0 / ideal,
                if workers == 1 {
                    1
                } else {
                    (120.0 / ideal) as usize
                },
            );
            let job = Job {
                workers,
                reading,
                ..Job::of(calls, seconds / calls as f64)
            };
            // The first quarter has the start-up, which is paid once however long the job.
            let run = Simulation::with_gpu(gpu).run(job);
            let share = 0.75 * 12.0 / (run.now - run.quarter_at);
            println!("{gpu} times the CPU, {workers} workers, reading {reading}: {share:.2}");
            assert!((0.8..1.02).contains(&share));
        }
    }
}

#[test]
fn a_short_job_starts_no_gpu() {
    assert_eq!(
        Simulation::with_gpu(10.0).run(Job::of(1, 1.5)).started_at,
        None
    );
}

#[test]
fn a_small_but_slow_input_starts_the_gpu_early() {
    let state = Simulation::with_gpu(10.0).run(Job::of(1, 4.0));
    assert!(state.started_at.unwrap() < 0.5 && state.now < 1.5);
}

#[test]
fn a_loop_over_small_batches_starts_the_gpu_and_gains_from_it() {
    let state = Simulation::with_gpu(10.0).run(Job::of(2000, 0.01));
    assert!(
        (2.0..2.1).contains(&state.started_at.unwrap()) && state.now < 8.0,
        "{}",
        state.now
    );
}

#[test]
fn a_gpu_that_slows_the_job_is_dropped() {
    let costly = Simulation {
        overhead: 3.0,
        ..Simulation::with_gpu(1.0)
    };
    let state = costly.run(Job::of(1, 200.0));
    // Kept, it would nearly double the time.
    assert!(
        !state.offers.is_empty() && state.now < 206.0,
        "{}",
        state.now
    );
}

#[test]
fn a_gpu_that_stalls_once_is_given_work_again() {
    let stalling = Simulation {
        stall: 3.0..6.0,
        overhead: 0.01,
        ..Simulation::with_gpu(4.0)
    };
    let state = stalling.run(Job::of(1, 200.0));
    assert!(
        state.now < 55.0 && state.offers.last().unwrap() + 0.5 > state.now,
        "{}",
        state.now
    );
}

#[test]
fn a_gpu_that_never_answers_costs_no_time() {
    let hung = Simulation {
        stall: 0.0..f64::INFINITY,
        ..Simulation::with_gpu(4.0)
    };
    let state = hung.run(Job::of(1, 20.0));
    assert!(!state.offers.is_empty() && state.now < 20.001);
}
