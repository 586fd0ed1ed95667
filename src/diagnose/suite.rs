//! Chooses a small test set, and writes it as the files that judges and their tools read.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::case::Case;
use super::cases::{CaseMaker, standard};
use super::english::joined;
use super::models::Mistake;
use crate::error::SolveError;

/// Files are numbered with two digits.
const MOST_CASES: usize = 99;
/// The rounds of general boards to choose from.
const ROUNDS: u64 = 4;
/// Real programs differ from any model, so each model is exposed several times if there is room.
const EXPOSURES: usize = 3;
/// The most general boards among the first runs of `stress`.
const GENERAL_RUNS: usize = 24;
/// Roughly the share of the time that goes on the first candidates.
const TRYING_SHARE: f64 = 0.9;
/// `oj test` refuses a folder with any other file whose name has a dot.
const TABLE_FILE: &str = "README";

/// A small, strong test set.
#[derive(Clone, Debug)]
pub(crate) struct Suite {
    cases: Vec<SuiteCase>,
    missed: Vec<Mistake>,
    depth: u8,
    seed: u64,
}

/// One case of a [`Suite`].
#[derive(Clone, Debug)]
pub(crate) struct SuiteCase {
    purpose: Purpose,
    case: Case,
    exposes: Vec<Mistake>,
}

/// Why a case is in a suite.
#[derive(Clone, Copy, Debug)]
enum Purpose {
    Tiny,
    Heavy,
    Extreme,
    Edge,
    ForcedLine,
    General,
    Counterexample,
}

impl Suite {
    /// The same seed gives the same cases. It fails only if `depth` is too deep. `progress` is called
    /// with the share that is done.
    pub fn new(depth: u8, seed: u64, progress: &dyn Fn(f64)) -> Result<Self, SolveError> {
        SolveError::check_depth(depth)?;
        let cases = choose(&CaseMaker::new(depth, seed), progress);
        let mut missed = Mistake::for_suite();
        missed.retain(|mistake| exposures(&cases, mistake) == 0);
        Ok(Self {
            cases,
            missed,
            depth,
            seed,
        })
    }

    /// The forms of known mistakes that none of them exposes.
    pub fn missed(&self) -> &[Mistake] {
        &self.missed
    }

    /// The names of [`Suite::missed`], as the table writes them.
    pub fn missed_names(&self) -> String {
        labels(&self.missed)
    }

    /// The name and text of each file: `01.in`, `01.out` and so on, then the table as `README`.
    pub fn files(&self) -> Vec<(String, String)> {
        let mut files = Vec::new();
        for (number, SuiteCase { case, .. }) in (1..).zip(&self.cases) {
            files.push((format!("{number:02}.in"), case.board.to_string()));
            files.push((format!("{number:02}.out"), format!("{}\n", case.answer())));
        }
        files.push((TABLE_FILE.into(), self.table()));
        files
    }

    /// A Markdown table of the cases, and of the mistakes that each exposes.
    pub fn table(&self) -> String {
        let (count, depth, seed) = (self.cases.len(), self.depth, self.seed);
        let mut text = format!(
            "# {count} test cases, depth {depth}, seed {seed}\n\n\
             A mistake with directions, such as `wrong-end:UR`, is exposed even if only one of those moves has it.\n\n\
             | Case | Size | Answer | Best line | Chosen for | Exposes |\n|---|---|---|---|---|---|\n"
        );
        for (number, entry) in (1..).zip(&self.cases) {
            let (size, answer) = (entry.case.board.size(), entry.case.answer());
            let line = entry.case.solution.moves().to_string();
            let line = if line.is_empty() { "-" } else { &line };
            let (purpose, exposes) = (entry.purpose(), labels(&entry.exposes));
            text +=
                &format!("| {number:02} | {size} | {answer} | {line} | {purpose} | {exposes} |\n");
        }
        text
    }
}

impl SuiteCase {
    /// What it was chosen for, in a few words.
    pub fn purpose(&self) -> &'static str {
        match self.purpose {
            Purpose::Tiny => "a smallest size",
            Purpose::Heavy => "the most work",
            Purpose::Extreme => "the largest answers",
            Purpose::Edge => "the edges at the largest size",
            Purpose::ForcedLine => "a forced line",
            Purpose::General => "every move counts",
            Purpose::Counterexample => "a known mistake",
        }
    }
}

/// Each name once, with the directions in which it stands alone, as in `wrong-end:UR`.
fn labels(mistakes: &[Mistake]) -> String {
    let label = |first: Mistake| {
        let forms = mistakes.iter().filter(|form| form.name() == first.name());
        let directions = BTreeSet::from_iter(forms.filter_map(|form| form.direction()));
        let colon = if directions.is_empty() { "" } else { ":" };
        format!("{}{colon}{}", first.name(), joined(directions, ""))
    };
    joined(Mistake::one_of_each(mistakes).into_iter().map(label), ", ")
}

/// About 75 cases for `stress`, the smallest size first. Choosing them as a suite's are chosen would
/// keep its user waiting for seconds, so the models only fill the gaps.
pub(super) fn strongest(maker: &CaseMaker) -> Vec<Case> {
    let mut cases = Vec::from_iter(essential(maker).map(|(_, case)| case));
    let general = standard::general(maker, 0);
    let step = general.len().div_ceil(GENERAL_RUNS).max(1);
    cases.extend(general.into_iter().step_by(step));
    cases.sort_by_key(|case| case.board.size());
    // Deeper trees cost the models more time than the runs that they would save.
    if maker.extra_moves() == 0 {
        let is_missed = |mistake: &Mistake| !cases.iter().any(|case| mistake.is_exposed_by(case));
        let mut missed = maker.pool.filter(&Mistake::principal(), &is_missed);
        while let Some(mistake) = missed.pop() {
            if let Some(case) = maker.simplest(&|case| mistake.is_exposed_by(case)) {
                missed.retain(|other| !other.is_exposed_by(case));
                cases.push(case.clone());
            }
        }
        cases.sort_by_key(|case| case.board.size());
    }
    cases
}

/// What any test set needs, whatever mistakes are known.
fn essential(maker: &CaseMaker) -> impl Iterator<Item = (Purpose, Case)> {
    let forced_lines = standard::forced_lines(maker);
    let groups = [
        (Purpose::Tiny, standard::tiny(maker)),
        (Purpose::Heavy, standard::heavy(maker)),
        (Purpose::Extreme, standard::extremes(maker)),
        (Purpose::Edge, standard::edges(maker, &forced_lines)),
        (Purpose::ForcedLine, forced_lines),
    ];
    let each = |(purpose, cases): (_, Vec<_>)| cases.into_iter().map(move |case| (purpose, case));
    groups.into_iter().flat_map(each)
}

/// The smallest size first: the essential cases, a few large ones, and then those that expose the
/// most mistakes.
fn choose(maker: &CaseMaker, progress: &dyn Fn(f64)) -> Vec<SuiteCase> {
    let mistakes = Mistake::for_suite();
    let entry = |(purpose, case)| SuiteCase {
        exposes: maker
            .pool
            .filter(&mistakes, &|one| one.is_exposed_by(&case)),
        purpose,
        case,
    };
    let general = (0..ROUNDS).flat_map(|round| standard::general(maker, round));
    let general = general.map(|case| (Purpose::General, case));
    let (modest, large): (Vec<_>, Vec<_>) = general.partition(|(_, case)| case.board.size() <= 8);
    let mut chosen = Vec::from_iter(essential(maker).take(MOST_CASES * 3 / 5));
    chosen.extend(large.into_iter().rev().take(MOST_CASES / 16));
    let (count, total) = (chosen.len(), chosen.len() + modest.len());
    let tried = |(index, candidate)| {
        progress(TRYING_SHARE * index as f64 / total as f64);
        entry(candidate)
    };
    let mut chosen = Vec::from_iter(chosen.into_iter().chain(modest).enumerate().map(tried));
    let mut spare = chosen.split_off(count);

    for wanted in 1..=EXPOSURES {
        let mut lacking = mistakes.clone();
        lacking.retain(|mistake| exposures(&chosen, mistake) < wanted);
        for mistake in lacking.clone() {
            if chosen.len() == MOST_CASES || !lacking.contains(&mistake) {
                continue;
            }
            let filled = (chosen.len() - count) as f64 / (MOST_CASES - count) as f64;
            progress(TRYING_SHARE + (1.0 - TRYING_SHARE) * filled);
            let gain = |entry: &SuiteCase| {
                lacking
                    .iter()
                    .filter(|one| entry.exposes.contains(one))
                    .count()
            };
            let exposing = (0..spare.len()).filter(|&at| spare[at].exposes.contains(&mistake));
            let is_new = |case: &Case| chosen.iter().all(|entry| entry.case.board != case.board);
            if let Some(best) = exposing.max_by_key(|&at| gain(&spare[at])) {
                chosen.push(spare.remove(best));
            } else if let Some(case) =
                maker.simplest(&|case| is_new(case) && mistake.is_exposed_by(case))
            {
                chosen.push(entry((Purpose::Counterexample, case.clone())));
            }
            lacking.retain(|mistake| exposures(&chosen, mistake) < wanted);
        }
    }
    spare.sort_by_key(|entry| Reverse(entry.exposes.len()));
    chosen.extend(spare.into_iter().take(MOST_CASES - chosen.len()));
    chosen.sort_by_key(|entry| entry.case.board.size());
    chosen
}

/// How many of `cases` expose `mistake`.
fn exposures(cases: &[SuiteCase], mistake: &Mistake) -> usize {
    cases
        .iter()
        .filter(|case| case.exposes.contains(mistake))
        .count()
}
