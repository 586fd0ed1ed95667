//! Chooses a small test set.

use super::case::Case;
use super::case_maker::CaseMaker;
use super::mistake::Mistake;
use super::model::Model;
use super::probes::{self, Probe, Purpose};
use super::small_cases::SmallCases;
use crate::error::SolveError;
use crate::puzzle::{DEFAULT_DEPTH, MAX_DEPTH};

const MOST_CASES: usize = 99;
/// The rounds of general boards to choose from.
const ROUNDS: u64 = 4;
/// Real programs differ from any model, so each model is exposed several times if there is room.
const EXPOSURES: usize = 3;

/// A small, strong test set.
#[derive(Clone, Debug)]
pub struct Suite {
    cases: Vec<SuiteCase>,
    missed: Vec<Mistake>,
    pub(super) depth: u8,
    pub(super) seed: u64,
}

/// One case of a [`Suite`].
#[derive(Clone, Debug)]
pub struct SuiteCase {
    purpose: Purpose,
    case: Case,
    exposes: Vec<Mistake>,
}

impl Suite {
    /// The same seed gives the same cases. It fails only if `depth` is too deep.
    pub fn new(depth: u8, seed: u64) -> Result<Self, SolveError> {
        SolveError::check_depth(depth, MAX_DEPTH)?;
        let maker = CaseMaker::new(depth, seed);
        Ok(choose(&maker, &SmallCases::new(&maker), MOST_CASES))
    }

    /// The cases, the smallest size first.
    pub fn cases(&self) -> &[SuiteCase] {
        &self.cases
    }

    /// The forms of known mistakes that none of them exposes.
    pub fn missed(&self) -> &[Mistake] {
        &self.missed
    }
}

impl SuiteCase {
    /// The board and its solution.
    pub fn case(&self) -> &Case {
        &self.case
    }

    /// What it was chosen for, in a few words.
    pub fn purpose(&self) -> &'static str {
        self.purpose.description()
    }

    /// The forms of known mistakes that get it wrong.
    pub fn exposes(&self) -> &[Mistake] {
        &self.exposes
    }
}

/// About `count` boards for `stress`, the smallest size first.
pub(super) fn telling(maker: &CaseMaker, small: &SmallCases<'_>, count: usize) -> Vec<Probe> {
    // Deeper trees cost the models more time than the runs that they would save.
    if maker.depth > DEFAULT_DEPTH {
        let mut probes = [probes::essential(maker), probes::general(maker, 0)].concat();
        probes.sort_by_key(|(_, case)| case.board.size());
        return probes;
    }
    let cases = choose(maker, small, count).cases.into_iter();
    cases.map(|entry| (entry.purpose, entry.case)).collect()
}

fn choose(maker: &CaseMaker, small: &SmallCases<'_>, most: usize) -> Suite {
    let principal = Model::all()
        .into_iter()
        .filter(|model| model.is_principal());
    let mistakes = Vec::from_iter(principal.map(Mistake));
    let entry = |(purpose, case): Probe| SuiteCase {
        exposes: maker
            .pool
            .filter(&mistakes, &|mistake| mistake.0.is_exposed_by(&case)),
        purpose,
        case,
    };
    let exposures = |chosen: &[SuiteCase], mistake: &Mistake| {
        chosen
            .iter()
            .filter(|entry| entry.exposes.contains(mistake))
            .count()
    };

    let mut chosen: Vec<_> = probes::essential(maker)
        .into_iter()
        .take(most * 3 / 5)
        .map(entry)
        .collect();
    let general = (0..ROUNDS).flat_map(|round| probes::general(maker, round));
    let (modest, large): (Vec<_>, Vec<_>) = general.partition(|(_, case)| case.board.size() <= 8);
    chosen.extend(large.into_iter().rev().take(most / 16).map(entry));

    let mut spare = Vec::from_iter(modest.into_iter().map(entry));
    for wanted in 1..=EXPOSURES {
        for mistake in &mistakes {
            if chosen.len() == most || exposures(&chosen, mistake) >= wanted {
                continue;
            }
            let shortfalls = |entry: &SuiteCase| {
                entry
                    .exposes
                    .iter()
                    .filter(|other| exposures(&chosen, other) < wanted)
                    .count()
            };
            let best = (0..spare.len())
                .filter(|&index| spare[index].exposes.contains(mistake))
                .max_by_key(|&index| shortfalls(&spare[index]));
            let is_new = |case: &Case| chosen.iter().all(|entry| entry.case.board != case.board);
            let witness = || {
                small
                    .find(&|case| is_new(case) && mistake.0.is_exposed_by(case))
                    .map(|case| entry((Purpose::Witness, case.clone())))
            };
            chosen.extend(best.map(|index| spare.remove(index)).or_else(witness));
        }
    }
    spare.sort_by_key(|entry| std::cmp::Reverse(entry.exposes.len()));
    chosen.extend(spare.into_iter().take(most - chosen.len()));
    chosen.sort_by_key(|entry| entry.case.board.size());
    let missed = mistakes
        .iter()
        .copied()
        .filter(|mistake| exposures(&chosen, mistake) == 0)
        .collect();
    Suite {
        cases: chosen,
        missed,
        depth: maker.depth,
        seed: maker.seed,
    }
}
