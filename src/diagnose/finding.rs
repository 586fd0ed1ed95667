//! Looks into a failure: makes its board small, and works out its cause.

use std::time::Duration;

use web_time::Instant;

use super::area::Area;
use super::case::Case;
use super::case_maker::CaseMaker;
use super::clues::{self, Answered, Clues};
use super::confirm::confirm;
use super::mistake::Mistake;
use super::questions::questions;
use super::reply::Reply;
use super::shrink::{Failing, shrink};
use super::small_cases::{SmallCases, complexity};
use super::subject::Subject;

/// The time after which the clues are read from the replies so far.
const QUESTION_TIME: Duration = Duration::from_secs(25);

/// A board on which the solution fails.
#[derive(Clone, Debug)]
pub struct Finding {
    failing: Failing,
    mistakes: Vec<Mistake>,
    clues: Clues,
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

    /// Where the fault is: the area that those mistakes share, or else the one that the clues point
    /// to. It is `None` if the evidence leaves that open.
    pub fn area(&self) -> Option<Area> {
        let mut areas = self.mistakes.iter().map(|mistake| mistake.area());
        match areas.next() {
            Some(first) => areas.all(|area| area == first).then_some(first),
            None => self.clues.area,
        }
    }

    /// What its replies to boards made for the purpose show, as clauses with their counts.
    pub fn clues(&self) -> &[String] {
        &self.clues.sentences
    }

    /// The number of moves that the solution searches, if it is right for another depth.
    pub fn searched_depth(&self) -> Option<u8> {
        self.clues.depth
    }
}

/// `passed` is what came before the failure.
pub(super) fn investigate<'a, E: Send>(
    subject: &'a Subject<'a, E>,
    maker: &'a CaseMaker,
    small: &'a SmallCases<'a>,
    passed: &[(Case, Reply)],
    mut failing: Failing,
) -> Result<Finding, E> {
    let answered = match failing.reply {
        Reply::Number(_) => ask_questions(subject, maker, &failing.case)?,
        _ => Vec::new(),
    };
    for Answered { case, reply, .. } in &answered {
        if failing.recurs(case, reply) && complexity(&case.board) < complexity(&failing.case.board)
        {
            (failing.case, failing.reply) = (case.clone(), reply.clone());
        }
    }
    // Each further try of a program that hangs would cost its whole time limit.
    if failing.reply != Reply::Timeout {
        shrink(subject, maker, small, &mut failing)?;
    }
    let mut suspects = Vec::new();
    if !answered.is_empty() {
        let known = answered.iter().map(|one| (&one.case, &one.reply));
        let known = Vec::from_iter(known.chain(passed.iter().map(|(case, reply)| (case, reply))));
        suspects = confirm(subject, maker, small, &failing, &known)?;
    }
    let smallest = suspects
        .first()
        .and_then(|suspect| small.find(&|case| suspect.is_exposed_by(case)));
    if let Some(case) =
        smallest.filter(|case| complexity(&case.board) < complexity(&failing.case.board))
    {
        failing.move_to_first(subject, std::slice::from_ref(case), Instant::now())?;
    }
    suspects.retain(|&suspect| failing.is_explained_by(suspect));
    Ok(Finding {
        failing,
        mistakes: Mistake::one_of_each(suspects),
        clues: clues::read(&answered),
    })
}

fn ask_questions<E: Send>(
    subject: &Subject<'_, E>,
    maker: &CaseMaker,
    failing: &Case,
) -> Result<Vec<Answered>, E> {
    let (topics, cases): (Vec<_>, Vec<_>) = questions(maker, failing).into_iter().unzip();
    let deadline = Instant::now() + QUESTION_TIME;
    let replies = subject.ask_until(&cases, &|_, reply| {
        *reply == Reply::Timeout || Instant::now() > deadline
    })?;
    let answered = topics.into_iter().zip(cases).zip(replies);
    let finished = answered.filter(|(_, reply)| *reply != Reply::Timeout);
    Ok(finished
        .map(|((topic, case), reply)| Answered { topic, case, reply })
        .collect())
}
