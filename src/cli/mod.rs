//! The command line. The binary runs it, and so does the Python package, whose extension has it too.

mod args;
mod boards;
mod cleanup;
mod commands;
mod destination;
mod failure;
mod formats;
mod logging;
mod messages;
mod output_file;
mod picture;
mod progress;
mod reading;
mod solving;
mod stress;
mod text;
mod vulkan;

use std::ffi::OsString;

use commands::Cli;

/// `arguments` start with the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ! {
    silence_gpu_panics();
    keep_freed_memory();
    let status = Cli::read(arguments)
        .run()
        .unwrap_or_else(failure::Failure::report);
    // A GPU may still be starting in the background. Waiting for it would waste time, and running
    // the drivers' exit handlers under it can crash, so the process ends without them. Every
    // command has flushed its own output.
    signal_hook::low_level::exit(status as i32);
}

/// The solver reports a driver's panic as an error, so the hook need not print it too.
fn silence_gpu_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() != Some(crate::GPU_THREAD_NAME) {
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
