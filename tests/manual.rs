//! Keeps the manual true: runs each page's examples, and follows its links.
//!
//! In a `console` block, `$ ` starts a shell command, and the lines after it are what that prints.
//! `...` stands for any text within a line or, alone on a line, for any number of lines. A command
//! must succeed, unless it ends in a comment such as `# exit code 1`. A page's examples run in order,
//! in one folder that starts with a copy of `docs` and `tests/solutions`. Those of a page that needs
//! an adapter, a compiler or Python run only under `cargo test -- --ignored`.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> ExitCode {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let pages = docs.map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension() == Some("md".as_ref()));
    let mut trials = Vec::new();
    for page in pages.chain([Path::new(ROOT).join("README.md")]) {
        let (name, text) = (page.file_stem().unwrap().display().to_string(), read(&page));
        let examples = examples(&text);
        let tools = ["gpu", "c++", "python"];
        let needs_tools =
            |(command, _): &(String, _)| tools.iter().any(|tool| command.contains(tool));
        if cfg!(unix) && !examples.is_empty() {
            let is_ignored = examples.iter().any(needs_tools);
            let trial = common::trial(format!("{name}::examples"), move || run(&examples));
            trials.push(trial.with_ignored_flag(is_ignored));
        }
        trials.push(common::trial(format!("{name}::links"), move || {
            check_links(&page, &text)
        }));
    }
    common::run_trials(trials)
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Each command, and the lines that it should print.
fn examples(page: &str) -> Vec<(String, Vec<String>)> {
    let mut examples = Vec::<(String, Vec<_>)>::new();
    for block in page.split("```console\n").skip(1) {
        let mut lines = block.lines().take_while(|&line| line != "```");
        while let Some(line) = lines.next() {
            let Some(command) = line.strip_prefix("$ ") else {
                examples.last_mut().unwrap().1.push(line.into());
                continue;
            };
            let mut command = command.to_owned();
            let has_heredoc = command.contains("<<");
            while command.ends_with('\\') || has_heredoc && !command.ends_with("\nEOF") {
                command = command + "\n" + lines.next().expect("the command has an end");
            }
            examples.push((command, Vec::new()));
        }
    }
    examples
}

fn run(examples: &[(String, Vec<String>)]) {
    let folder = tempfile::tempdir().unwrap();
    for name in ["docs", "tests/solutions"] {
        fs::create_dir_all(folder.path().join(name)).unwrap();
        for file in fs::read_dir(Path::new(ROOT).join(name)).unwrap().flatten() {
            fs::copy(file.path(), folder.path().join(name).join(file.file_name())).unwrap();
        }
    }
    let binary_folder = Path::new(env!("CARGO_BIN_EXE_tilemax")).parent().unwrap();
    let path = format!(
        "{}:{}",
        binary_folder.display(),
        std::env::var("PATH").unwrap()
    );
    for (command, expected) in examples {
        let mut shell = Command::new("sh");
        shell
            .arg("-c")
            .arg(format!("exec 2>&1\n{command}"))
            .current_dir(&folder);
        shell
            .env("PATH", &path)
            .env_remove("CLICOLOR_FORCE")
            .env_remove("RUST_LOG");
        let output = shell.stdin(Stdio::null()).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(
            lines_match(expected, &Vec::from_iter(printed.lines())),
            "$ {command}\n--- should print\n{}\n--- but prints\n{printed}",
            expected.join("\n")
        );
        let code = command
            .rsplit_once("# exit code ")
            .map_or("0", |(_, code)| code);
        assert_eq!(output.status.code(), code.parse().ok(), "$ {command}");
    }
}

fn lines_match(expected: &[String], printed: &[&str]) -> bool {
    match (expected, printed) {
        ([any, rest @ ..], _) if any.trim() == "..." => {
            (0..=printed.len()).any(|skipped| lines_match(rest, &printed[skipped..]))
        }
        ([pattern, rest @ ..], [line, later @ ..]) => {
            line_matches(pattern, line.trim_end()) && lines_match(rest, later)
        }
        _ => expected.is_empty() && printed.is_empty(),
    }
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else {
        return pattern == line;
    };
    line.strip_prefix(start).is_some_and(|line| {
        let mut tails = (0..=line.len()).filter_map(|skipped| line.get(skipped..));
        tails.any(|tail| line_matches(rest, tail))
    })
}

/// Every link within the project leads to a file, and to a heading if it names one. Every path in
/// backticks that starts at the project's root exists.
fn check_links(page: &Path, text: &str) {
    let targets = text
        .split("](")
        .skip(1)
        .filter_map(|rest| rest.split(')').next());
    for target in targets.filter(|target| !target.starts_with("http")) {
        let (file, heading) = target.split_once('#').unwrap_or((target, ""));
        let file = match file {
            "" => PathBuf::from(page),
            _ => page.with_file_name(file),
        };
        assert!(file.exists(), "{target}: no such file");
        let has_heading = || {
            read(&file)
                .lines()
                .any(|line| anchor(line).as_deref() == Some(heading))
        };
        assert!(
            heading.is_empty() || has_heading(),
            "{target}: no such heading"
        );
    }
    let is_path = |code: &&str| {
        let roots = ["src/", "shaders/", "tests/", "benches/", "docs/", ".ci/"];
        roots.iter().any(|root| code.starts_with(root)) && !code.contains([' ', '*', '{'])
    };
    for path in text.split('`').filter(is_path) {
        assert!(Path::new(ROOT).join(path).exists(), "{path}: no such file");
    }
}

/// The name by which GitHub links to a heading.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim();
    let is_kept = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    Some(
        title
            .to_lowercase()
            .replace(|letter| !is_kept(letter), "")
            .replace(' ', "-"),
    )
}
