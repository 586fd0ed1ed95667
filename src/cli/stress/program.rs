//! Runs someone's solution on one board, and leaves nothing of it running.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use crossbeam_channel::{Receiver, bounded};

use super::habits::Habits;
use super::scratch::Scratch;
use super::{process_group, source};
use crate::Board;
use crate::cli::cleanup;
use crate::cli::failure::{Failure, Outcome};
use crate::diagnose::Reply;

/// The time limit, as it is typed.
pub const DEFAULT_SECONDS: &str = "10";
/// The most that is kept of each output. A program that prints more is stopped, unless only
/// its last line counts.
pub(super) const OUTPUT_CAP: usize = 64 << 10;
/// How long a pipe may stay open after everything that should hold it has been ended.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Program {
    /// The executable and its arguments. No shell sees them.
    pub command: Vec<OsString>,
    /// The file that the user named instead of a command.
    pub source: Option<PathBuf>,
    pub environment: &'static [(&'static str, &'static str)],
    pub habits: Habits,
    pub time_limit: Duration,
}

impl Program {
    pub fn run(&self, board: &Board) -> Outcome<Reply> {
        self.try_run(&self.habits.input(board)).map_err(|error| {
            let name = Path::new(&self.command[0]);
            let cause = match source::language(name) {
                Some(_) => "it is a source file, so leave out the --".into(),
                None => error.to_string(),
            };
            Failure::Usage(format!("cannot run {}: {cause}", name.display()))
        })
    }

    /// How many times their usual time the steps of `stress` may take: more for a longer time limit.
    pub fn patience(&self) -> f64 {
        let usual: f64 = DEFAULT_SECONDS.parse().expect("it is a number");
        (self.time_limit.as_secs_f64() / usual).clamp(1.0, 1e6)
    }

    pub fn needs_folder(&self) -> bool {
        self.source.is_some() || self.habits.input_file.is_some()
    }

    /// The command, and the working folder made for this run, if it needs one.
    fn prepare(&self, input: &str) -> io::Result<(Command, Option<Scratch>)> {
        let file = self.habits.input_file.as_deref();
        let scratch = self.needs_folder().then(Scratch::new).transpose()?;
        // Paths in the command still mean the user's files, when it runs somewhere else.
        let mut words = self.command.iter().map(Path::new).map(|word| {
            match scratch.is_some() && word.is_file() && file != Some(word) {
                true => std::path::absolute(word).unwrap_or(word.into()),
                false => word.into(),
            }
        });
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).envs(self.environment.iter().copied());
        if let Some(scratch) = &scratch {
            let classes = env::var_os("CLASSPATH").unwrap_or(env::current_dir()?.into());
            command
                .current_dir(scratch.path())
                .env("CLASSPATH", classes)
                .env("PYTHONDONTWRITEBYTECODE", "1");
            if let Some(path) = file.map(|name| scratch.path().join(name)) {
                fs::create_dir_all(path.parent().unwrap_or(&path))?;
                fs::write(path, input)?;
            }
        }
        Ok((command, scratch))
    }

    fn try_run(&self, input: &str) -> io::Result<Reply> {
        let (mut command, _scratch) = self.prepare(input)?;
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let (mut child, _guard) = cleanup::guarded(
            || process_group::spawn(&mut command),
            |child| {
                let id = child.id();
                Box::new(move || process_group::end(id))
            },
        )?;
        // A board fits any pipe. The program need not read it.
        if let Some(mut stdin) = child.stdin.take() {
            let _ = stdin.write_all(input.as_bytes());
        }
        let stdout = capture(child.stdout.take(), self.habits.last_line);
        let stderr = capture(child.stderr.take(), true);

        let mut printed = None;
        let status = self.wait(&mut child, &stdout, &mut printed);
        let _ = child.kill();
        child.wait()?;
        process_group::end(child.id());

        let rest_of = |pipe: Receiver<_>| pipe.recv_timeout(GRACE).unwrap_or_default();
        let printed = printed.unwrap_or_else(|| rest_of(stdout));
        Ok(match status? {
            _ if printed.len() > OUTPUT_CAP => Reply::Flood,
            None => Reply::Timeout,
            Some(status) if status.success() => {
                self.habits.reply(&String::from_utf8_lossy(&printed))
            }
            Some(status) => Reply::Crash {
                status: status.to_string(),
                stderr: String::from_utf8_lossy(&rest_of(stderr)).into(),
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
            let is_flooding = printed.as_ref().map_or(0, Vec::len) > OUTPUT_CAP;
            if status.is_some() || is_flooding || start.elapsed() > self.time_limit {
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

/// Reads a pipe on a thread: up to just past the cap, or else all of it, keeping the end.
fn capture(pipe: Option<impl Read + Send + 'static>, keeps_end: bool) -> Receiver<Vec<u8>> {
    let (sender, receiver) = bounded(1);
    thread::spawn(move || {
        let (mut pipe, mut bytes, most) = (pipe?, Vec::new(), OUTPUT_CAP as u64 + 1);
        while let Ok(1..) = pipe.by_ref().take(most).read_to_end(&mut bytes)
            && keeps_end
        {
            bytes.drain(..bytes.len().saturating_sub(OUTPUT_CAP));
        }
        sender.send(bytes).ok()
    });
    receiver
}
