//! Finds what gets a program past its first failure, mostly by trying flags.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::habits::{Habit, Habits, inside_folder};
use super::program::Program;
use crate::cli::failure::Outcome;
use crate::diagnose::{Case, Finding, Reply};

/// Boards that nearly any attempt at the puzzle gets right.
const SAMPLES: [&str; 2] = ["2 2 2\n4 4 4\n8 8 8", "32 32\n4 2"];
/// The time limit of a trial. A program that waits for input that never comes is not waited for.
const TRIAL_TIME: Duration = Duration::from_secs(3);
/// How much of a program is searched for the name of its input, and how many names are tried.
const MOST_BYTES: u64 = 4 << 20;
const MOST_NAMES: usize = 3;

/// Why a program that may well be right has failed.
pub enum Hint {
    /// It searches ten moves.
    Depth10,
    /// It prints more after its answer, which no flag allows.
    OutputAfterAnswer,
    /// It works with `all` these habits, of which the user has not given the `missing` ones.
    Habits { missing: Vec<Habit>, all: Habits },
}

impl Hint {
    pub fn find(program: &Program, finding: &Finding) -> Outcome<Option<Self>> {
        if finding.searched_depth() == Some(10) {
            return Ok(Some(Self::Depth10));
        }
        let mut trial = program.clone();
        let brief = program
            .time_limit
            .min(TRIAL_TIME.mul_f64(program.patience()));
        // Unless it hangs, it first gets its full time, so that one slow run is not taken for a habit.
        if *finding.reply() == Reply::Timeout {
            trial.time_limit = brief;
        }
        if works(&trial, finding)? {
            return Ok(None);
        }
        trial.time_limit = brief;
        for all in variations(&program.habits, input_names(program, finding.reply())) {
            trial.habits = all.clone();
            if works(&trial, finding)? {
                let mut missing = all.list();
                missing.retain(|habit| !program.habits.list().contains(habit));
                return Ok(Some(Self::Habits { missing, all }));
            }
        }
        trial.habits = program.habits.clone();
        trial.habits.last_line = false;
        // A program that is wrong on the samples may still begin with the right answer here.
        let answer = finding.case().answer().to_string();
        let goes_on = matches!(finding.reply(), Reply::Unreadable(output) if first_word(output) == Some(&answer))
            || holds_on_samples(&trial, finding, goes_on_after)?;
        Ok(goes_on.then_some(Self::OutputAfterAnswer))
    }

    /// `program`, with the habits that let it read its board.
    pub fn applied(hint: Option<&Self>, program: &Program) -> Program {
        let mut program = program.clone();
        if let Some(Self::Habits { all, .. }) = hint {
            program.habits = all.clone();
        }
        program
    }

    /// The first flag that would help, as the JSON report names it.
    pub fn flag(&self) -> Option<&'static str> {
        match self {
            Self::Depth10 => Some("depth-10"),
            Self::OutputAfterAnswer => None,
            Self::Habits { missing, .. } => Some(missing[0].name()),
        }
    }
}

/// Whether `answer` is the first word of the output, or one of its lines, and is not the end of it.
fn goes_on_after(reply: Reply, answer: i64) -> bool {
    let Reply::Unreadable(output) = reply else {
        return false;
    };
    let places = output.trim().lines().rev().skip(1);
    let mut places = places.chain(first_word(&output));
    places.any(|text| text.trim().parse() == Ok(answer))
}

fn first_word(text: &str) -> Option<&str> {
    text.split_whitespace().next()
}

/// `holds` is given each reply, and the right answer.
fn holds_on_samples(
    program: &Program,
    finding: &Finding,
    holds: fn(Reply, i64) -> bool,
) -> Outcome<bool> {
    for sample in SAMPLES {
        let case = Case::new(sample.parse()?, finding.case().depth())?;
        if !holds(program.run(case.board())?, case.answer()) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn works(program: &Program, finding: &Finding) -> Outcome<bool> {
    if !holds_on_samples(program, finding, |reply, answer| {
        reply == Reply::Number(answer)
    })? {
        return Ok(false);
    }
    // It may print more only on some boards.
    let is_unreadable = matches!(finding.reply(), Reply::Unreadable(_) | Reply::Flood);
    Ok(!is_unreadable || matches!(program.run(finding.case().board())?, Reply::Number(_)))
}

/// What could be added to `old`, the fewest habits first.
fn variations(old: &Habits, names: Vec<PathBuf>) -> Vec<Habits> {
    let (mut all, files) = (Vec::new(), names.into_iter().map(Some));
    for input_file in [old.input_file.clone()].into_iter().chain(files) {
        for (last, count) in [(false, false), (true, false), (false, true), (true, true)] {
            let new = Habits {
                last_line: last || old.last_line,
                count_first: count || old.count_first,
                input_file: input_file.clone(),
            };
            all.extend((new != *old && !all.contains(&new)).then_some(new));
        }
    }
    all.sort_by_key(|habits| habits.list().len());
    all
}

/// The names like `input.txt` in what the program said, and in the files that it is made of.
fn input_names(program: &Program, reply: &Reply) -> Vec<PathBuf> {
    let mut bytes = Vec::new();
    if let Reply::Crash { stderr, .. } = reply {
        bytes.extend(stderr.bytes().chain([0]));
    }
    let command = program.command.iter().map(Path::new);
    let paths = program.source.as_deref().into_iter().chain(command);
    for file in paths.filter(|path| path.is_file()).flat_map(File::open) {
        let _ = file.take(MOST_BYTES).read_to_end(&mut bytes);
    }
    let (text, mut names) = (String::from_utf8_lossy(&bytes), Vec::new());
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"./_-".contains(letter));
    let is_input = |word: &&str| matches!(word.rsplit_once('.'), Some((_, "txt" | "in" | "inp")));
    let candidates = words.filter(is_input).chain(["input.txt"]);
    for name in candidates.flat_map(|word| inside_folder(word.into())) {
        names.extend((names.len() < MOST_NAMES && !names.contains(&name)).then_some(name));
    }
    names
}
