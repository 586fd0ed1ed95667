//! Tries a solution on the most telling boards, until one fails.

use std::collections::HashSet;
use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use web_time::Instant;

use super::case::Case;
use super::case_maker::CaseMaker;
use super::finding::{Finding, investigate};
use super::probes;
use super::reply::Reply;
use super::shrink::Failing;
use super::small_cases::SmallCases;
use super::subject::Subject;
use super::suite;
use crate::error::SolveError;
use crate::puzzle::{Batch, Board, MAX_DEPTH};

/// Unless a number of runs is set, none starts after this long.
const USUAL_TIME: Duration = Duration::from_secs(40);
/// A slow solution gets little more than this many runs, so they are chosen as a suite is.
const TELLING_RUNS: usize = 80;
/// Boards are made this many at a time.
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
    pub fn new(depth: u8) -> Result<Self, SolveError> {
        SolveError::check_depth(depth, MAX_DEPTH).map(|()| Self {
            depth,
            seed: 1,
            runs: None,
            threads: NonZeroUsize::MIN,
            first: Batch::new(),
        })
    }

    /// The same seed tries the same boards. It is 1 unless set.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many boards to try. Unless set, it is those of [`Stress::first`] and then
    /// [`Stress::USUAL_RUNS`], or as many as start within 40 seconds.
    pub fn runs(self, runs: NonZeroU64) -> Self {
        Self {
            runs: Some(runs),
            ..self
        }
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

    /// Tries `solution`, which may be called from any thread. An error from it ends the search.
    pub fn run<E: Send>(
        &self,
        solution: impl Fn(&Board) -> Result<Reply, E> + Sync,
    ) -> Result<StressOutcome, E> {
        let (maker, subject) = (
            CaseMaker::new(self.depth, self.seed),
            Subject::new(&solution, self.threads),
        );
        let small = SmallCases::new(&maker);
        let given = self.first.len() as u64;
        let wanted = self.runs.map_or(given + Self::USUAL_RUNS, u64::from);
        let (mut runs, mut passed, mut spent) = (0, Vec::new(), Duration::ZERO);
        let mut finding = None;
        for mut cases in self.rounds(&maker, &small) {
            cases.truncate((wanted - runs).try_into().unwrap_or(usize::MAX));
            let (start, is_usual) = (Instant::now(), self.runs.is_none() && runs >= given);
            let is_late = || is_usual && spent + start.elapsed() > USUAL_TIME;
            let replies =
                subject.ask_until(&cases, &|case, reply| !case.is_met_by(reply) || is_late())?;
            let is_over = is_late();
            spent += start.elapsed() * u32::from(is_usual);
            runs += replies.len() as u64;
            for (case, reply) in cases.into_iter().zip(replies) {
                if !case.is_met_by(&reply) {
                    finding = Some(investigate(
                        &subject,
                        &maker,
                        &small,
                        &passed,
                        Failing { case, reply },
                    )?);
                } else if passed.len() < Self::USUAL_RUNS as usize {
                    passed.push((case, reply));
                }
            }
            if finding.is_some() || is_over || runs == wanted {
                break;
            }
        }
        if finding.is_none() {
            subject.time_slowest_alone()?;
        }
        Ok(StressOutcome {
            runs,
            is_cut_short: finding.is_none() && runs < wanted,
            slowest: subject.slowest(),
            finding,
        })
    }

    /// The boards without end, in groups that are made only when they are reached.
    fn rounds<'a>(
        &'a self,
        maker: &'a CaseMaker,
        small: &'a SmallCases<'_>,
    ) -> impl Iterator<Item = Vec<Case>> {
        let mut given = self.first.iter();
        let given = std::iter::from_fn(move || {
            Some(maker.cases(given.by_ref().take(ROUND))).filter(|cases| !cases.is_empty())
        });
        // A program that does not work at all is run only once.
        let mut opening = Vec::from_iter(probes::opening(maker).into_iter().map(|(_, case)| case));
        let rest = opening.split_off(1);
        let telling = std::iter::once_with(|| suite::telling(maker, small, TELLING_RUNS));
        let witnesses = std::iter::once_with(|| probes::witnesses(maker, small));
        let general = (0..).map(|round| probes::general(maker, round));
        let probes = telling.chain(witnesses).chain(general);
        let later = probes.map(|probes| Vec::from_iter(probes.into_iter().map(|(_, case)| case)));
        let mut seen = HashSet::new();
        let usual = [opening, rest]
            .into_iter()
            .chain(later)
            .map(move |mut cases| {
                cases.retain(|case| {
                    seen.len() > Self::USUAL_RUNS as usize || seen.insert(case.board.clone())
                });
                cases
            });
        given.chain(usual)
    }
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
