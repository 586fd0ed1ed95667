//! Builds a source file in a scratch folder, with its language's usual tool.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{fs, io, thread};

use walkdir::WalkDir;

use super::scratch::Scratch;
use crate::cli::failure::{Failure, Outcome};
use crate::escape::terminal_text;

pub struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    kind: Kind,
    /// The commands that its tool may have, the likeliest first.
    tools: &'static [&'static str],
    flags: &'static str,
}

#[derive(PartialEq, Eq)]
enum Kind {
    Script,
    C,
    Cpp,
    Rust,
    Java,
}

const PYTHONS: &[&str] = match cfg!(windows) {
    true => &["python", "py -3", "python3"],
    false => &["python3"],
};

/// The judge defines `ONLINE_JUDGE` and `BOJ`, and programs hide their debugging behind them.
#[rustfmt::skip]
const LANGUAGES: [Language; 6] = [
    Language { name: "C", extensions: &["c"], kind: Kind::C, tools: &["cc", "gcc", "clang"], flags: "-O2 -DONLINE_JUDGE -DBOJ" },
    Language { name: "C++", extensions: &["cpp", "cc", "cxx", "c++"], kind: Kind::Cpp, tools: &["c++", "g++", "clang++"], flags: "-O2 -DONLINE_JUDGE -DBOJ" },
    Language { name: "Java", extensions: &["java"], kind: Kind::Java, tools: &["javac"], flags: "-encoding UTF-8" },
    Language { name: "JavaScript", extensions: &["js", "mjs", "cjs"], kind: Kind::Script, tools: &["node"], flags: "" },
    Language { name: "Python", extensions: &["py"], kind: Kind::Script, tools: PYTHONS, flags: "" },
    Language { name: "Rust", extensions: &["rs"], kind: Kind::Rust, tools: &["rustc"], flags: "-O --edition=2021 --crate-name=solution" },
];

/// The newest first. The compilers that come with some Windows editors are ten years old.
const CPP_STANDARDS: [&str; 4] = [
    "-std=gnu++20",
    "-std=gnu++2a",
    "-std=gnu++17",
    "-std=gnu++14",
];

/// The first finding ends the program. libstdc++ checks its indices too, since a vector may have room
/// beyond its end.
const ALL_CHECKS: &str =
    "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";
/// An optimiser may drop a read that it can see is out of range.
const ADDRESS_CHECKS: &str = "-O0 -fsanitize=address";

/// Stands in for libstdc++'s header of everything, which libc++ on a Mac lacks.
const ALL_HEADERS: &str = include_str!("stdc++.h");

pub fn language(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let has_it = |language: &&Language| language.extensions.contains(&&*extension);
    LANGUAGES.iter().find(has_it)
}

pub fn is_source(path: &Path) -> bool {
    language(path).is_some()
}

/// How to run a solution.
pub struct Build {
    pub command: Vec<OsString>,
    /// The same under sanitizers, if it is C or C++ and its compiler has them.
    pub sanitized: Option<Vec<OsString>>,
    /// The words that build a C or C++ source, but for where to.
    compiler: Option<Vec<OsString>>,
    /// It must last as long as the commands are used.
    folder: Option<Scratch>,
}

impl Build {
    /// Builds it with AddressSanitizer alone, so that no lesser finding ends it first.
    pub fn with_address_checks(&self) -> Option<Vec<OsString>> {
        let file = executable(self.folder.as_ref()?.path(), "addresses");
        sanitize(self.compiler.as_ref()?, ADDRESS_CHECKS, file)
    }
}

impl From<Vec<OsString>> for Build {
    fn from(command: Vec<OsString>) -> Self {
        Self {
            command,
            sanitized: None,
            compiler: None,
            folder: None,
        }
    }
}

pub fn build(path: &Path) -> Outcome<Build> {
    let shown = path.display();
    let Some(language) = language(path) else {
        return Err(Failure::Usage(format!(
            "{shown} is not a C, C++, Java, JavaScript, Python or Rust source: put a command after --, as in `tilemax stress -- ./solution`"
        )));
    };
    let unreadable = |error| Failure::Usage(format!("cannot read {shown}: {error}"));
    let text = fs::read(path).map_err(unreadable)?;
    let source = std::path::absolute(path).map_err(unreadable)?;
    let mut tool = language.find_tool()?;
    if language.kind == Kind::Script {
        tool.push(source.into());
        return Ok(tool.into());
    }
    tool.extend(language.flags.split(' ').map(OsString::from));
    let unwritable = |error| Failure::Broken(format!("cannot write a scratch folder: {error}"));
    let scratch = Scratch::new().map_err(unwritable)?;
    let folder = scratch.path();
    let (mut compiler, mut sanitized) = (None, None);
    let command = if language.kind == Kind::Java {
        // javac wants the file named after its public class, and refuses a byte-order mark.
        let text = String::from_utf8_lossy(&text).replace('\u{feff}', "");
        let copy = folder.join(format!("{}.java", public_class(&text).unwrap_or("Main")));
        fs::write(&copy, &text).map_err(unwritable)?;
        tool.extend(["-d".into(), folder.into(), copy.into()]);
        compile(&tool, path)?;
        let class = main_class(folder)
            .ok_or_else(|| Failure::Usage(format!("{shown} has no main method")))?;
        vec!["java".into(), "-cp".into(), folder.into(), class.into()]
    } else {
        let program = executable(folder, "solution");
        if language.kind == Kind::Cpp {
            let is_known = |flag: &&str| succeeds(&tool, &[flag, "-E", "-xc++", "-"]);
            let standard = CPP_STANDARDS.into_iter().find(is_known);
            tool.extend(standard.map(OsString::from));
            fs::create_dir(folder.join("bits")).map_err(unwritable)?;
            fs::write(folder.join("bits/stdc++.h"), ALL_HEADERS).map_err(unwritable)?;
            tool.extend(["-idirafter".into(), folder.into()]);
        }
        tool.push(source.into());
        // Windows has its maths in the C library, and MSVC's linker would look for an `m.lib`.
        if language.kind != Kind::Rust && cfg!(unix) {
            tool.push("-lm".into());
        }
        compiler = (language.kind != Kind::Rust).then(|| tool.clone());
        tool.extend(["-o".into(), program.clone().into()]);
        thread::scope(|scope| {
            if let Some(compiler) = &compiler {
                let file = executable(folder, "sanitized");
                scope.spawn(|| sanitized = sanitize(compiler, ALL_CHECKS, file));
            }
            compile(&tool, path)
        })?;
        vec![program.into()]
    };
    Ok(Build {
        command,
        sanitized,
        compiler,
        folder: Some(scratch),
    })
}

fn executable(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX))
}

/// Builds `file`, and returns its command, unless the compiler lacks these `checks`.
fn sanitize(compiler: &[OsString], checks: &str, file: PathBuf) -> Option<Vec<OsString>> {
    let words = [compiler, &["-o".into(), file.clone().into()]].concat();
    let mut flags = Vec::from_iter(checks.split(' ').chain(["-g"]));
    // Older sanitizers clash at random with where a new kernel loads a PIE.
    flags.extend(cfg!(target_os = "linux").then_some("-no-pie"));
    succeeds(&words, &flags).then(|| vec![file.into()])
}

impl Language {
    /// The first of its tools that runs. Windows has a `python` that only points to its store.
    fn find_tool(&self) -> Outcome<Vec<OsString>> {
        let words = |tool: &&str| Vec::from_iter(tool.split(' ').map(OsString::from));
        let version = match self.kind {
            Kind::Java => "-version",
            _ => "--version",
        };
        let mut tools = self.tools.iter().map(words);
        tools.find(|tool| succeeds(tool, &[version])).ok_or_else(|| {
            Failure::Usage(format!(
                "{} needs {}, which was not found: install it, or give your own command after --",
                self.name, self.tools[0]
            ))
        })
    }
}

fn run(words: &[OsString], more: &[&str]) -> io::Result<Output> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).args(more);
    command.stdin(Stdio::null()).output()
}

fn succeeds(words: &[OsString], more: &[&str]) -> bool {
    run(words, more).is_ok_and(|output| output.status.success())
}

/// Runs a compiler on the source at `path`, and shows its complaints if it fails.
fn compile(words: &[OsString], path: &Path) -> Outcome<()> {
    let tool = words[0].display();
    let output =
        run(words, &[]).map_err(|error| Failure::Usage(format!("cannot run {tool}: {error}")))?;
    if output.status.success() {
        return Ok(());
    }
    for line in String::from_utf8_lossy(&output.stderr).lines() {
        anstream::eprintln!("{}", terminal_text(&line.replace('\t', " ")));
    }
    let shown = path.display();
    Err(Failure::Usage(format!("{tool} could not build {shown}")))
}

/// The name of the public class that no braces enclose.
fn public_class(text: &str) -> Option<&str> {
    let mut depth = 0;
    text.split_inclusive(['{', '}']).find_map(|part| {
        let is_outermost = depth == 0;
        depth += i32::from(part.ends_with('{')) - i32::from(part.ends_with('}'));
        let words = part.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let words = Vec::from_iter(words.filter(|word| !matches!(*word, "" | "final")));
        let found = words
            .windows(3)
            .rfind(|three| three[..2] == ["public", "class"]);
        Some(found.filter(|_| is_outermost)?[2])
    })
}

/// The full name of the compiled class that has `main`.
fn main_class(folder: &Path) -> Option<String> {
    let has_main = |class: Vec<u8>| {
        let has = |name: &[u8]| memchr::memmem::find(&class, name).is_some();
        has(b"\0\x04main") && has(b"([Ljava/lang/String;)V")
    };
    let mut files = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let file = files.find(|file| fs::read(file.path()).is_ok_and(has_main))?;
    let name = file.path().strip_prefix(folder).ok()?.with_extension("");
    Some(name.to_str()?.replace(std::path::MAIN_SEPARATOR, "."))
}
