//! The `tilemax` command line.

mod adapter_test;
mod args;
mod bench;
mod cleanup;
mod commands;
mod destination;
mod failure;
mod machine;
mod messages;
mod output;
mod picture;
mod progress;
mod reading;
mod solvers;
mod stress;
mod text;

use clap::Parser;

use commands::Cli;

fn main() {
    silence_mesa();
    silence_gpu_panics();
    keep_freed_memory();
    let status = Cli::parse().run().unwrap_or_else(failure::Failure::report);
    // A GPU may still be starting in the background. Waiting for it would waste time, and running
    // the drivers' exit handlers under it can crash, so the process ends without them. Every
    // command has flushed its own output.
    signal_hook::low_level::exit(status as i32);
}

/// Without a desktop session, Mesa's device-selection layer prints a complaint at start-up.
#[allow(unsafe_code)]
fn silence_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread exists yet, so nothing can be reading the environment. The
        // layer has no other switch.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// The solver reports a driver's panic as an error, so the hook need not print it too.
fn silence_gpu_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() != Some(tilemax::GPU_THREAD_NAME) {
            usual(panic);
        }
    }));
}

/// glibc would hand each chunk's buffers back to the kernel and fault them in again for the next,
/// which is a fifth of the time on 4×4 boards. Freeing one large block raises its threshold for
/// that, as `mallopt(3)` describes.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
}
