//! Tests which known mistakes predict a failing program's replies.

use super::runner::Runner;
use crate::diagnose::case::{Case, Run};
use crate::diagnose::cases::CaseMaker;
use crate::diagnose::models::{Fault, Mistake};
use crate::puzzle::Board;

/// A suspect must predict this many further wrong answers.
const CONFIRMATIONS: usize = 5;
/// The most boards that are run only to tell suspects apart.
const TIE_BREAKS: usize = 12;
/// The models cannot afford a larger board many times over, unless its tiles are all equal.
const LARGEST_SIZE: usize = 5;

/// The mistakes that give `failure` and the `earlier` replies, and then predict every further reply.
pub(super) fn confirm<'a, E: Send>(
    runner: &Runner<'_, E>,
    maker: &'a CaseMaker,
    failure: &Run,
    earlier: &[&'a Run],
) -> Result<Vec<Mistake>, E> {
    let is_cheap = |board: &Board| {
        board.size() <= LARGEST_SIZE || board.ranks().array_windows().all(|[a, b]| a == b)
    };
    let earlier = Vec::from_iter(earlier.iter().filter(|run| is_cheap(&run.case.board)));
    let fits_so_far = |suspect: &Mistake| {
        explains(suspect, failure) && earlier.iter().all(|run| allows(suspect, run))
    };
    let mut state = Confirmation {
        maker,
        suspects: maker.pool.filter(&Mistake::all(), &fits_so_far),
        tried: earlier.iter().map(|run| &run.case).collect(),
        tie_breaks_left: TIE_BREAKS,
    };
    while let Some(case) = state.confirming_case().or_else(|| state.tie_break()) {
        let run = runner.run(case)?;
        state.suspects = maker.pool.filter(&state.suspects, &|one| allows(one, &run));
        state.tried.push(case);
    }
    Ok(state.suspects)
}

/// Whether `mistake` gives just this reply.
pub(super) fn explains(mistake: &Mistake, run: &Run) -> bool {
    run.number().is_some() && mistake.prints(&run.case) == run.number()
}

/// Whether `mistake` gives this reply, or has no prediction.
fn allows(mistake: &Mistake, run: &Run) -> bool {
    prediction(mistake, &run.case).is_none_or(|predicted| run.number() == Some(predicted))
}

/// Whether `mistake` predicts a wrong answer.
fn is_exposed(mistake: &Mistake, case: &Case) -> bool {
    prediction(mistake, case).is_some_and(|predicted| predicted != case.answer())
}

/// Many programs have a special case for size 1, which then says nothing about the rest of them.
pub(super) fn prediction(mistake: &Mistake, case: &Case) -> Option<i64> {
    let is_special = case.board.size() == 1 && mistake.fault != Fault::ZeroAtSizeOne;
    mistake.prints(case).filter(|_| !is_special)
}

struct Confirmation<'a> {
    maker: &'a CaseMaker,
    suspects: Vec<Mistake>,
    tried: Vec<&'a Case>,
    tie_breaks_left: usize,
}

impl<'a> Confirmation<'a> {
    /// A case that exposes a suspect which has too few confirmations.
    fn confirming_case(&self) -> Option<&'a Case> {
        let is_unconfirmed = |suspect: &Mistake| {
            let mut exposing = self.tried.iter().filter(|case| is_exposed(suspect, case));
            exposing.nth(CONFIRMATIONS).is_none()
        };
        let firsts = Mistake::one_of_each(&self.suspects).into_iter();
        let mut unconfirmed = firsts.filter(is_unconfirmed);
        unconfirmed.find_map(|suspect| self.untried(&|case| is_exposed(&suspect, case)))
    }

    /// A case on which the first suspect differs from another mistake, or else from its next forms.
    fn tie_break(&mut self) -> Option<&'a Case> {
        self.tie_breaks_left = self.tie_breaks_left.checked_sub(1)?;
        let separating = |suspects: &[Mistake]| {
            let (first, rivals) = suspects.split_first().filter(|_| suspects.len() > 1)?;
            self.untried(&|case| {
                let predicted = prediction(first, case);
                rivals.iter().any(|it| prediction(it, case) != predicted)
            })
        };
        separating(&Mistake::one_of_each(&self.suspects))
            .or_else(|| separating(&self.suspects[..self.suspects.len().min(3)]))
    }

    fn untried(&self, wanted: &(dyn Fn(&Case) -> bool + Sync)) -> Option<&'a Case> {
        let is_new = |case: &Case| self.tried.iter().all(|old| old.board != case.board);
        self.maker.simplest(&|case| is_new(case) && wanted(case))
    }
}
