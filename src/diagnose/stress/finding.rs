//! Looks into a failure: makes its board small, and works out its cause.

use std::time::Duration;

use web_time::Instant;

use super::confirm::{confirm, explains, prediction};
use super::runner::Runner;
use super::shrink::{Shrinker, difficulty, is_simpler, simpler_cases};
use crate::diagnose::case::{Case, Reply, Run};
use crate::diagnose::cases::CaseMaker;
use crate::diagnose::clues::{self, Clue, Probe};
use crate::diagnose::models::{Area, Mistake};

/// The times after which the clues are drawn from the replies so far: to the probes, and to twins.
const PROBING_TIME: Duration = Duration::from_secs(18);
const TWINS_TIME: Duration = Duration::from_secs(7);

/// A board on which the solution fails.
#[derive(Clone, Debug)]
pub struct Finding {
    failure: Run,
    mistakes: Vec<Mistake>,
    clues: Vec<Clue>,
    area: Option<Area>,
    /// The clues in English, for [`Finding::clues`] to lend.
    clue_texts: Vec<String>,
}

impl Finding {
    /// The simplest failing case that was found: of the small boards, one that takes the fewest moves.
    pub fn case(&self) -> &Case {
        &self.failure.case
    }

    /// What the solution did with it.
    pub fn reply(&self) -> &Reply {
        &self.failure.reply
    }

    /// One form of each known mistake that predicted every reply.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// Where the fault is: the area that those mistakes share, or else the one that the clues point
    /// to. It is `None` if the evidence leaves that open.
    pub(crate) fn area(&self) -> Option<Area> {
        self.area
    }

    /// What its replies to boards made for the purpose show, as clauses with their counts.
    pub fn clues(&self) -> &[String] {
        &self.clue_texts
    }

    /// The number of moves that the solution searches, if it is right for another depth.
    pub(crate) fn searched_depth(&self) -> Option<u8> {
        self.clues.iter().find_map(|clue| match *clue {
            Clue::OtherDepth(_, moves, _) => Some(moves as u8),
            _ => None,
        })
    }
}

/// `passed` is what came before the failure.
pub(super) fn investigate<E: Send>(
    runner: &Runner<'_, E>,
    maker: &CaseMaker,
    passed: &[Run],
    mut failure: Run,
    patience: f64,
) -> Result<Finding, E> {
    let mut shrinker = Shrinker::new(runner, maker, patience);
    // Each further try of a program that hangs would cost its whole time limit.
    if failure.reply != Reply::Timeout {
        shrinker.shrink(&mut failure)?;
    }
    let mut probed = Vec::new();
    if failure.number().is_some() {
        probed = run_probes(
            runner,
            clues::probes(maker, &failure.case.board),
            PROBING_TIME.mul_f64(patience),
        )?;
        probed.extend(run_probes(
            runner,
            clues::twins(maker, &probed),
            TWINS_TIME.mul_f64(patience),
        )?);
    }
    let earlier = Vec::from_iter(probed.iter().map(|(_, run)| run).chain(passed));
    let mut others = earlier.clone();
    others.retain(|run| run.fails_like(&failure));
    others.sort_by_key(|run| difficulty(run));
    if let Some(&run) = others.first()
        && difficulty(run) < difficulty(&failure)
    {
        failure = run.clone();
        shrinker.trim(&mut failure)?;
    }

    // A wrong special case for size 1 may stand in front of another mistake.
    let larger = others.into_iter().find(|run| run.case.board.size() > 1);
    let larger = larger.filter(|_| failure.case.board.size() == 1);
    let mut mistakes = Vec::new();
    if !probed.is_empty() {
        for run in [&failure.clone()].into_iter().chain(larger) {
            if let Some(found) = identify(runner, maker, run, &earlier)? {
                (failure, mistakes) = found;
                break;
            }
        }
    }
    let (mut clues, mut area) = clues::find(&probed);
    if let Some(first) = mistakes.first() {
        let known =
            (first.area()).filter(|_| mistakes.iter().all(|one| one.area() == first.area()));
        // A model that predicts every reply outweighs a clue.
        clues.retain(|_| area.is_none() || area == known);
        area = known;
    } else if let (Some(run), Some(Area::Slide | Area::Search)) = (larger, area) {
        failure = run.clone();
    }
    Ok(Finding {
        failure,
        mistakes,
        clue_texts: clues.iter().map(Clue::to_string).collect(),
        clues,
        area,
    })
}

/// The known mistakes behind `failure`, if any, after the simplest failure that they lead to.
fn identify<E: Send>(
    runner: &Runner<'_, E>,
    maker: &CaseMaker,
    failure: &Run,
    earlier: &[&Run],
) -> Result<Option<(Run, Vec<Mistake>)>, E> {
    let (mut suspects, mut failure) = (confirm(runner, maker, failure, earlier)?, failure.clone());
    let simpler = simpler_cases(maker, &failure);
    let exposing = |&case: &&Case| {
        let reply = Reply::Number(prediction(suspects.first()?, case)?);
        let case = case.clone();
        Some(Run { case, reply }).filter(|run| is_simpler(run, &failure))
    };
    if let Some(predicted) = maker.pool.find_first(&simpler, exposing)
        && let run = runner.run(&predicted.case)?
        && is_simpler(&run, &failure)
    {
        failure = run;
    }
    suspects.retain(|suspect| explains(suspect, &failure));
    Ok((!suspects.is_empty()).then(|| (failure, Mistake::one_of_each(&suspects))))
}

/// The probes that the program finishes in time.
fn run_probes<E: Send>(
    runner: &Runner<'_, E>,
    probes: Vec<(Probe, Case)>,
    time: Duration,
) -> Result<Vec<(Probe, Run)>, E> {
    let (probes, cases): (Vec<_>, Vec<_>) = probes.into_iter().unzip();
    let start = Instant::now();
    let is_last = |run: &Run| run.reply == Reply::Timeout || start.elapsed() > time;
    let mut runs = runner.run_until(&cases, &is_last)?;
    runs.pop_if(|run| run.reply == Reply::Timeout);
    Ok(probes.into_iter().zip(runs).collect())
}
