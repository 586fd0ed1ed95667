//! Tries a solution on the strongest boards first, until one fails.

mod confirm;
mod finding;
mod runner;
mod shrink;

use std::collections::HashSet;
use std::iter::{from_fn, once_with};
use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

pub use finding::Finding;
use runner::Runner;
use web_time::Instant;

use super::case::{Case, Reply};
use super::cases::{CaseMaker, standard};
use super::suite;
use crate::error::SolveError;
use crate::puzzle::{Batch, Board, Depth};

/// Unless a number of runs is set, none starts after this long.
const USUAL_TIME: Duration = Duration::from_secs(40);
/// The caller's own boards are solved this many at a time.
const ROUND: usize = 64;

/// A search for a small board on which a solution fails.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    depth: u8,
    seed: u64,
    runs: Option<NonZeroU64>,
    threads: NonZeroUsize,
    first: Batch,
    /// How many times its usual time each step may take.
    patience: f64,
}

/// What came of a [`Stress`].
#[derive(Clone, Debug)]
pub struct StressOutcome {
    runs: u64,
    is_cut_short: bool,
    slowest: Duration,
    finding: Option<Finding>,
}

impl Stress {
    /// The boards that are tried unless [`Stress::runs`] says otherwise.
    pub const USUAL_RUNS: u64 = 500;

    /// For solutions that search `depth` moves. It fails only if that is too deep.
    pub fn new(depth: impl Into<Depth>) -> Result<Self, SolveError> {
        let depth = depth.into().limit().unwrap_or(u8::MAX);
        SolveError::check_depth(depth).map(|()| Self {
            depth,
            seed: 1,
            runs: None,
            threads: NonZeroUsize::MIN,
            first: Batch::new(),
            patience: 1.0,
        })
    }

    /// The same seed tries the same boards. It is 1 unless set.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many boards to try. Unless set, it is those of [`Stress::first`] and then
    /// [`Stress::USUAL_RUNS`], or as many as start within 40 seconds.
    pub fn runs(self, runs: NonZeroU64) -> Self {
        let runs = Some(runs);
        Self { runs, ..self }
    }

    /// How many runs may be under way at once: 1 unless set. A failure is then tried again alone,
    /// and if it does not recur, so is every later board.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Boards to try before the usual ones, such as earlier failures.
    pub fn first(self, first: Batch) -> Self {
        Self { first, ..self }
    }

    /// Lets each step take `patience` times its usual time, for a solution that is known to be slow.
    pub(crate) fn patience(self, patience: f64) -> Self {
        Self { patience, ..self }
    }

    /// Tries `solution`, which may be called from any thread. An error from it ends the search.
    pub fn run<E: Send>(
        &self,
        solution: impl Fn(&Board) -> Result<Reply, E> + Sync,
    ) -> Result<StressOutcome, E> {
        let maker = CaseMaker::new(self.depth, self.seed);
        let runner = Runner::new(&solution, self.threads);
        let given = self.first.len() as u64;
        let wanted = self.runs.map_or(given + Self::USUAL_RUNS, u64::from);
        let (mut runs, mut passed, mut spent) = (0, Vec::new(), Duration::ZERO);
        let mut finding = None;
        for mut cases in self.rounds(&maker) {
            cases.truncate((wanted - runs).try_into().unwrap_or(usize::MAX));
            let (start, is_timed) = (Instant::now(), self.runs.is_none() && runs >= given);
            let is_late =
                || is_timed && spent + start.elapsed() > USUAL_TIME.mul_f64(self.patience);
            let mut round = runner.run_until(&cases, &|run| !run.is_right() || is_late())?;
            runs += round.len() as u64;
            let failure = round.pop_if(|run| !run.is_right());
            passed.append(&mut round);
            passed.truncate(Self::USUAL_RUNS as usize);
            if let Some(failure) = failure {
                finding = Some(finding::investigate(
                    &runner,
                    &maker,
                    &passed,
                    failure,
                    self.patience,
                )?);
                break;
            } else if runs == wanted || is_late() {
                runner.time_slowest_alone()?;
                break;
            } else if is_timed {
                spent += start.elapsed();
            }
        }
        Ok(StressOutcome {
            runs,
            is_cut_short: finding.is_none() && runs < wanted,
            slowest: runner.slowest(),
            finding,
        })
    }

    /// The cases without end, in rounds that are made only when they are reached.
    fn rounds(&self, maker: &CaseMaker) -> impl Iterator<Item = Vec<Case>> {
        let mut given = self.first.iter();
        let given = from_fn(move || Some(maker.cases(given.by_ref().take(ROUND))));
        let mut seen = HashSet::new();
        let mut is_new = move |case: &Case| {
            seen.len() > Self::USUAL_RUNS as usize || seen.insert(case.board.clone())
        };
        let usual =
            usual_rounds(maker).map(move |cases| cases.into_iter().filter(&mut is_new).collect());
        given.take_while(|cases| !cases.is_empty()).chain(usual)
    }
}

/// A slow solution gets little more than 80 runs, so all that is known to matter comes by then.
fn usual_rounds(maker: &CaseMaker) -> impl Iterator<Item = Vec<Case>> {
    // The first board has a round to itself, so a program that does not work is run only once.
    let mut first = [standard::tiny(maker), standard::heavy(maker)].concat();
    let second = first.split_off(1);
    [first, second]
        .into_iter()
        .chain(once_with(|| suite::strongest(maker)))
        .chain(once_with(|| standard::counterexamples(maker)))
        .chain((0..).map(|round| standard::general(maker, round)))
}

impl StressOutcome {
    /// The boards tried, up to and with the first that failed.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// Whether time ran out before all the usual boards were tried.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// The time of the slowest run.
    pub fn slowest(&self) -> Duration {
        self.slowest
    }

    /// `None` if the solution passed.
    pub fn finding(&self) -> Option<&Finding> {
        self.finding.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnose::Mistake;
    use crate::diagnose::case::Run;

    /// A slow program that fails on a large board has time for about so many.
    #[test]
    fn twelve_small_boards_repeat_most_failures_on_large_ones() {
        let maker = CaseMaker::new(5, 1);
        let mut large = standard::general(&maker, 0);
        large.retain(|case| case.board.size() > 5);
        let repeats = |mistake: Mistake| {
            let case = large
                .iter()
                .find(|case| mistake.is_exposed_by(case))?
                .clone();
            let reply = Reply::Number(mistake.prints(&case)?);
            let telling = standard::telling(&maker, &Run { case, reply });
            assert!(telling.iter().all(|case| case.board.size() <= 4));
            Some(telling[..12].iter().any(|case| mistake.is_exposed_by(case)))
        };
        let mistakes = Mistake::one_of_each(&Mistake::principal());
        let outcomes = Vec::from_iter(mistakes.into_iter().filter_map(repeats));
        let repeated = outcomes.iter().filter(|&&it| it).count();
        assert!(
            outcomes.len() >= 15 && 10 * repeated >= 9 * outcomes.len(),
            "{outcomes:?}"
        );
    }

    #[test]
    fn every_known_mistake_fails_by_run_80() {
        for seed in 1..=3 {
            let (stress, maker) = (Stress::new(5).unwrap(), CaseMaker::new(5, seed));
            let cases = Vec::from_iter(stress.rounds(&maker).flatten().take(80));
            for mistake in Mistake::principal() {
                let is_exposed = cases.iter().any(|case| mistake.is_exposed_by(case));
                assert!(is_exposed, "{mistake:?} with seed {seed}");
            }
        }
    }
}
