//! What the test suites share.

#![allow(dead_code, reason = "each suite uses its own part")]

use std::process::{Command, Output, Stdio};

use libtest_mimic::{Arguments, Trial};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use tilemax::{Backend, Batch, Board, Direction, Line, Request, Solved, Solver};

pub const SAMPLE: &str = "3\n2 2 2\n4 4 4\n8 8 8\n";

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(12100),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Boards from nearly empty to full, with one to ten kinds of tile, anywhere in the range.
pub fn board(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    let lowest = prop::sample::select(vec![0u32, 1, 1, 1, 10, 21]);
    let kinds = prop::sample::select(vec![1u32, 2, 3, 5, 10]);
    let density = prop::sample::select(vec![5u32, 30, 70, 90, 100]);
    (sizes, lowest, kinds, density).prop_flat_map(|(size, lowest, kinds, density)| {
        let tile = (0..100u32, 0..kinds)
            .prop_map(move |(roll, kind)| u64::from(roll < density) << (lowest + kind));
        prop::collection::vec(tile, size * size)
            .prop_map(move |tiles| Board::from_rows(tiles.chunks(size)).unwrap())
    })
}

/// Boards of several sizes. In most sets, the cells add up as if all were of one size: as one board
/// that the CPU has padded, as more boards of the first size, or as an equal number of others.
pub fn mixed_boards() -> impl Strategy<Value = Vec<Board>> {
    let deceptive = prop::sample::select(vec![
        vec![26, 6, 6, 6],
        vec![23, 6, 3, 1, 1],
        vec![30, 10, 4, 2, 2],
        vec![4, 2, 2, 2, 2],
        vec![5, 3, 4],
        vec![1, 7, 5],
    ]);
    let sizes = prop_oneof![2 => deceptive, 1 => prop::collection::vec(1..=32usize, 2..6)];
    sizes
        .prop_shuffle()
        .prop_flat_map(|sizes| Vec::from_iter(sizes.into_iter().map(|size| board(size..=size))))
}

/// A board of each of `sizes`.
pub fn boards(sizes: impl IntoIterator<Item = usize>) -> Vec<Board> {
    let mut runner = TestRunner::new(seeded(1));
    sizes
        .into_iter()
        .map(|size| board(size..=size).new_tree(&mut runner).unwrap().current())
        .collect()
}

pub fn judge_text(boards: &[Board]) -> String {
    boards.iter().map(Board::to_string).collect()
}

pub fn solver(backend: Backend, depth: u8) -> Solver {
    Solver::builder()
        .backend(backend)
        .depth(depth)
        .build()
        .unwrap()
}

pub fn solutions(backend: Backend, depth: u8, boards: &[Board]) -> Vec<Solved> {
    solver(backend, depth)
        .solve(&Batch::from_iter(boards))
        .unwrap()
}

/// Checks best lines, and answers by themselves, which are searched for differently.
pub fn assert_solves(solver: &Solver, boards: &[Board], expected: &[Solved]) {
    let batch = Batch::from_iter(boards);
    let (solutions, answers) = (
        solver.solve(&batch).unwrap(),
        solver.answers(&batch).unwrap(),
    );
    assert_eq!(
        (solutions.len(), answers.len()),
        (boards.len(), boards.len())
    );
    for (index, board) in boards.iter().enumerate() {
        assert_eq!(solutions[index], expected[index], "{solver:?} on {board:?}");
        assert_eq!(
            answers[index],
            expected[index].answer(),
            "{solver:?} on {board:?}"
        );
    }
}

/// Each board's result, which must be settled.
pub fn run(solver: &Solver, batch: &Batch, request: &Request) -> Vec<Solved> {
    let results = solver.run(batch, request).unwrap();
    results.iter().map(Result::unwrap).collect()
}

/// Asks one solver for each of `depths` in turn, with lines and without.
pub fn assert_serves_depths(solver: &Solver, depths: &[u8], boards: &[Board]) {
    let batch = Batch::from_iter(boards);
    for &depth in depths {
        let expected = solutions(Backend::Reference, depth, boards);
        for lines in [true, false] {
            let solved = run(solver, &batch, &Request::new(depth).lines(lines));
            let got = solved
                .iter()
                .map(|got| (got.depth(), got.answer(), got.line().map(Line::to_string)));
            let wanted = expected.iter().map(|best| {
                (
                    depth.into(),
                    best.answer(),
                    lines.then(|| best.moves().to_string()),
                )
            });
            assert_eq!(Vec::from_iter(got), Vec::from_iter(wanted));
        }
    }
}

/// Checks each first move's value and line, and the board's own, against the reference solver.
pub fn assert_values_each_move(solver: &Solver, depth: u8, boards: &[Board]) {
    let own = solutions(Backend::Reference, depth, boards);
    let after = Direction::ALL.map(|first| {
        let slid = Vec::from_iter(boards.iter().map(|board| board.slide(first)));
        solutions(Backend::Reference, depth - 1, &slid)
    });
    for lines in [false, true] {
        let request = Request::new(depth).lines(lines).each_move(true);
        let told = |solved: &Solved| (solved.answer(), solved.line().map(Line::to_string));
        let solved = run(solver, &Batch::from_iter(boards), &request);
        assert_eq!(solved.len(), boards.len());
        for (index, (board, solved)) in boards.iter().zip(solved).enumerate() {
            let line = lines.then(|| own[index].moves().to_string());
            assert_eq!(told(&solved), (own[index].answer(), line), "{board:?}");
            for (first, rest) in Direction::ALL.into_iter().zip(&after) {
                let line = lines.then(|| format!("{first}{}", rest[index].moves()));
                let expected =
                    (board.slide(first) != *board).then_some((rest[index].answer(), line));
                assert_eq!(
                    solved.starting_with(first).map(told),
                    expected,
                    "{first} on {board:?}"
                );
            }
        }
    }
}

pub fn assert_matches_reference(solver: &Solver, boards: &[Board]) {
    assert_solves(
        solver,
        boards,
        &solutions(Backend::Reference, solver.depth().limit().unwrap(), boards),
    );
}

/// The binary. Under an emulator, `TILEMAX_LAUNCHER` names a script that starts it.
pub fn tilemax() -> String {
    std::env::var("TILEMAX_LAUNCHER").unwrap_or(env!("CARGO_BIN_EXE_tilemax").into())
}

/// The binary, in a scratch folder.
pub struct Sandbox(pub tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(tilemax());
        // The time that `stress` gives each of its steps grows with this, so load cuts none short.
        let arguments = match arguments.strip_prefix("stress ") {
            Some(rest) if !rest.contains("--time-limit") => {
                &format!("stress --time-limit 300 {rest}")
            }
            _ => arguments,
        };
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        command.env_remove("CLICOLOR_FORCE").env_remove("RUST_LOG");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// As on a machine with no adapter: the only API allowed is one that is not compiled in.
    pub fn run_without_gpu(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).env("WGPU_BACKEND", "noop").output();
        output.unwrap().into()
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        use std::io::Write;
        let mut child = self
            .command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap().into()
        })
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    /// Stdout, after a run that succeeded with nothing on stderr.
    #[track_caller]
    pub fn quietly(self) -> String {
        assert_eq!(
            (self.code, self.stderr.as_str()),
            (Some(0), ""),
            "{}",
            self.stdout
        );
        self.stdout
    }

    /// Stdout, after a run that exited with `code` and said `message`.
    #[track_caller]
    pub fn fails(self, code: i32, message: &str) -> String {
        assert!(
            self.code == Some(code) && self.stderr.contains(message),
            "{:?}: {}{:.500}",
            self.code,
            self.stderr,
            self.stdout
        );
        self.stdout
    }
}

pub fn run_trials(trials: impl IntoIterator<Item = Trial>) -> std::process::ExitCode {
    libtest_mimic::run(&Arguments::from_args(), trials.into_iter().collect()).exit_code()
}

pub fn trial(name: impl Into<String>, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

/// A test that needs a driver or another language's tools, and fails without them. It runs only
/// under `cargo test -- --ignored`.
pub fn trial_with_tools(name: impl Into<String>, test: impl FnOnce() + Send + 'static) -> Trial {
    trial(name, test).with_ignored_flag(true)
}
