//! The known mistakes that would give one wrong answer on one board, and how to tell them apart.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::case::Case;
use super::cases::CaseMaker;
use super::models::Mistake;

/// The most mistakes that are named.
const NAMED: usize = 3;
/// The most boards that are tried for a test, at five moves.
const CANDIDATES: usize = 1024;

#[derive(Clone, Debug)]
pub(crate) struct Blame {
    /// One form of each of the likeliest mistakes, the likeliest first.
    pub mistakes: Vec<Mistake>,
    /// How many less likely ones fit too.
    pub others: usize,
    /// Whether every mistake was tried. Some cost too much on a large board at a great depth.
    pub is_complete: bool,
    pub test: Option<Test>,
}

/// A small board on which mistakes give different answers.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub case: Case,
    /// Each answer, with the names of the mistakes that give it.
    pub outcomes: BTreeMap<i64, Vec<&'static str>>,
}

impl Blame {
    /// The right answer has no mistakes.
    pub fn new(case: &Case, got: i64) -> Self {
        let (maker, mut forms) = (CaseMaker::new(case.depth, 1), Mistake::all());
        if got == case.answer() {
            forms.clear();
        }
        let outputs = maker.pool.map(&forms, |form| form.prints(case));
        let fitting = forms.iter().zip(&outputs).filter(|it| *it.1 == Some(got));
        let fitting = Vec::from_iter(fitting.map(|it| *it.0));
        let chance = |mistake: &Mistake| {
            let weight = |forms: &[Mistake]| {
                let own = forms.iter().filter(|form| form.name() == mistake.name());
                own.map(|form| form.weight()).sum::<u32>()
            };
            1000 * mistake.commonness() * weight(&fitting) / weight(&forms)
        };
        let mut mistakes = Mistake::one_of_each(&fitting);
        mistakes.sort_by_cached_key(|mistake| Reverse(chance(mistake)));
        let others = mistakes.drain(NAMED.min(mistakes.len())..).count();
        Self {
            test: Test::find(&maker, &mistakes),
            mistakes,
            others,
            is_complete: !outputs.contains(&None),
        }
    }
}

impl Test {
    /// The simplest of the boards that tell the most of `mistakes` apart.
    fn find(maker: &CaseMaker, mistakes: &[Mistake]) -> Option<Self> {
        let cases = (mistakes.len() > 1).then(|| maker.small_cases())?;
        let step = cases
            .len()
            .div_ceil((CANDIDATES >> maker.extra_moves()).max(32));
        let tests = maker
            .pool
            .map(&Vec::from_iter(cases.iter().step_by(step)), |&case| {
                let mut outcomes = BTreeMap::<_, Vec<_>>::new();
                for mistake in mistakes {
                    outcomes
                        .entry(mistake.prints(case)?)
                        .or_default()
                        .push(mistake.name());
                }
                let case = case.clone();
                (outcomes.len() > 1).then_some(Self { case, outcomes })
            });
        tests
            .into_iter()
            .flatten()
            .min_by_key(|test| Reverse(test.outcomes.len()))
    }
}
