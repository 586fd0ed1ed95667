//! Runs someone's solution on one board, and leaves nothing of it running.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, bounded};
use tilemax::Board;
use tilemax::diagnose::Reply;

use super::process_group;
use crate::cleanup;
use crate::failure::{Failure, Outcome};

/// The most that is kept of each output. A program that prints more on stdout is stopped.
pub(super) const OUTPUT_CAP: usize = 64 << 10;
/// How long a pipe may stay open after everything that should hold it has been ended.
const GRACE: Duration = Duration::from_millis(500);

pub struct Program {
    /// The executable and its arguments. No shell sees them.
    pub command: Vec<OsString>,
    pub time_limit: Duration,
}

impl Program {
    pub fn run(&self, board: &Board) -> Outcome<Reply> {
        let name = self.command[0].to_string_lossy();
        self.try_run(board)
            .map_err(|error| Failure::Usage(format!("cannot run {name}: {error}")))
    }

    fn try_run(&self, board: &Board) -> io::Result<Reply> {
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        process_group::prepare(&mut command);
        let (mut child, _guard) = cleanup::guarded(
            || command.spawn(),
            |child| {
                let id = child.id();
                Box::new(move || process_group::end(id))
            },
        )?;
        // A board within the judge's limits fits any pipe. The program need not read it.
        let _ = child
            .stdin
            .take()
            .map(|mut stdin| stdin.write_all(board.to_string().as_bytes()));
        let (stdout, stderr) = (
            capture(child.stdout.take(), false),
            capture(child.stderr.take(), true),
        );

        let mut printed = None;
        let status = self.wait(&mut child, &stdout, &mut printed);
        let _ = child.kill();
        child.wait()?;
        process_group::end(child.id());

        let printed = printed
            .or_else(|| stdout.recv_timeout(GRACE).ok())
            .unwrap_or_default();
        let text = String::from_utf8_lossy(&printed);
        Ok(match status? {
            _ if printed.len() > OUTPUT_CAP => Reply::Flood,
            None => Reply::Timeout,
            Some(status) if status.success() => text
                .trim()
                .parse()
                .map_or_else(|_| Reply::Unreadable(text.into_owned()), Reply::Number),
            Some(status) => Reply::Crash {
                status: status.to_string(),
                stderr: String::from_utf8_lossy(&stderr.recv_timeout(GRACE).unwrap_or_default())
                    .into_owned(),
            },
        })
    }

    /// The exit status, unless the program runs out of time or floods its output.
    fn wait(
        &self,
        child: &mut Child,
        stdout: &Receiver<Vec<u8>>,
        printed: &mut Option<Vec<u8>>,
    ) -> io::Result<Option<ExitStatus>> {
        let start = Instant::now();
        loop {
            let status = child.try_wait()?;
            if status.is_some()
                || start.elapsed() > self.time_limit
                || printed
                    .as_ref()
                    .is_some_and(|bytes| bytes.len() > OUTPUT_CAP)
            {
                return Ok(status);
            }
            // The end of its output is nearly always the end of the program.
            match printed {
                None => *printed = stdout.recv_timeout(Duration::from_millis(5)).ok(),
                Some(_) => thread::sleep((start.elapsed() / 32).min(Duration::from_millis(5))),
            }
        }
    }
}

/// Reads a pipe on a thread, up to just past the cap, and then drains it if asked.
fn capture(pipe: Option<impl Read + Send + 'static>, drain: bool) -> Receiver<Vec<u8>> {
    let (sender, receiver) = bounded(1);
    thread::spawn(move || {
        let (mut pipe, mut bytes) = (pipe?, Vec::new());
        let _ = pipe
            .by_ref()
            .take(OUTPUT_CAP as u64 + 1)
            .read_to_end(&mut bytes);
        let _ = sender.send(bytes);
        drain.then(|| io::copy(&mut pipe, &mut io::sink()))
    });
    receiver
}
