//! Tries a solution on the most telling boards, and looks into its first failure.

use std::num::NonZeroU64;
use std::time::Duration;

use web_time::Instant;

use super::case::Case;
use super::case_maker::CaseMaker;
use super::confirm::confirm;
use super::mistake::Mistake;
use super::model::Model;
use super::probes;
use super::reply::{Ask, Reply};
use super::shrink::{Failing, shrink};
use super::small_cases::{SmallCases, complexity};
use crate::error::SolveError;
use crate::puzzle::{Board, MAX_DEPTH};

/// Unless a number of runs is set, none starts after this long.
const USUAL_TIME: Duration = Duration::from_secs(40);

/// A search for a small board on which a solution fails.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    depth: u8,
    seed: u64,
    runs: Option<NonZeroU64>,
}

/// What came of a [`Stress`].
#[derive(Clone, Debug)]
pub struct StressOutcome {
    runs: u64,
    finding: Option<Finding>,
}

/// A board on which the solution fails.
#[derive(Clone, Debug)]
pub struct Finding {
    failing: Failing,
    mistakes: Vec<Mistake>,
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
        })
    }

    /// The same seed tries the same boards. It is 1 unless set.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many boards to try. Unless set, it is [`Stress::USUAL_RUNS`], or as many as start
    /// within 40 seconds.
    pub fn runs(self, runs: NonZeroU64) -> Self {
        Self {
            runs: Some(runs),
            ..self
        }
    }

    /// Tries `solution`, which may be called from any thread. An error from it ends the search.
    pub fn run<E: Send>(
        &self,
        solution: impl Fn(&Board) -> Result<Reply, E> + Sync,
    ) -> Result<StressOutcome, E> {
        let maker = CaseMaker::new(self.depth, self.seed);
        let (small, mut passed) = (SmallCases::new(&maker), Vec::new());
        let (probes, start, mut runs) = (probes::all(&maker, &small), Instant::now(), 0);
        for (_, case) in probes {
            let reply = solution(&case.board)?;
            runs += 1;
            if reply != Reply::Number(case.answer()) {
                let finding =
                    investigate(&solution, &maker, &small, &passed, Failing { case, reply })?;
                return Ok(StressOutcome {
                    runs,
                    finding: Some(finding),
                });
            }
            let is_usual_end = || runs == Self::USUAL_RUNS || start.elapsed() > USUAL_TIME;
            if self
                .runs
                .map_or_else(is_usual_end, |wanted| runs == wanted.get())
            {
                break;
            } else if runs <= Self::USUAL_RUNS {
                passed.push(case);
            }
        }
        Ok(StressOutcome {
            runs,
            finding: None,
        })
    }
}

/// Makes the board small, and finds the mistakes that explain it. `passed` is what came before.
fn investigate<E>(
    ask: Ask<'_, E>,
    maker: &CaseMaker,
    small: &SmallCases<'_>,
    passed: &[Case],
    mut failing: Failing,
) -> Result<Finding, E> {
    // Each further try of a program that hangs would cost its whole time limit.
    if failing.reply != Reply::Timeout {
        shrink(ask, maker, small, &mut failing)?;
    }
    let Reply::Number(got) = failing.reply else {
        return Ok(Finding {
            failing,
            mistakes: Vec::new(),
        });
    };
    let suspects = confirm(ask, maker, small, passed, &failing.case, got)?;
    let smallest = suspects
        .first()
        .and_then(|suspect| small.find(&|case| suspect.is_exposed_by(case)));
    if let Some(case) =
        smallest.filter(|case| complexity(&case.board) < complexity(&failing.case.board))
    {
        failing.move_to(ask, case)?;
    }
    let explains = |suspect: &Model| {
        suspect.prints(&failing.case).map(Reply::Number).as_ref() == Some(&failing.reply)
    };
    let mistakes = Mistake::one_of_each(suspects.into_iter().filter(explains));
    Ok(Finding { failing, mistakes })
}

impl StressOutcome {
    /// The boards tried, up to and with the first that failed.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// `None` if the solution passed.
    pub fn finding(&self) -> Option<&Finding> {
        self.finding.as_ref()
    }
}

impl Finding {
    /// The smallest failing case that was found.
    pub fn case(&self) -> &Case {
        &self.failing.case
    }

    /// What the solution did with it.
    pub fn reply(&self) -> &Reply {
        &self.failing.reply
    }

    /// One form of each known mistake that foretold every reply.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }
}
