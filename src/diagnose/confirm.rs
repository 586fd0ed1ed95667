//! Tests which models of a mistake foretell a failing program's replies.

use super::case::Case;
use super::case_maker::CaseMaker;
use super::model::Model;
use super::reply::Reply;
use super::shrink::Failing;
use super::small_cases::SmallCases;
use super::subject::Subject;

/// A suspect must foretell this many further wrong answers.
const CONFIRMATIONS: usize = 5;
/// The most boards that are run only to tell suspects apart.
const TIE_BREAKS: usize = 12;

struct Inquiry<'a, E> {
    subject: &'a Subject<'a, E>,
    maker: &'a CaseMaker,
    small: &'a SmallCases<'a>,
    suspects: Vec<Model>,
    asked: Vec<Case>,
    tie_breaks: usize,
}

/// The models that give each of the `known` replies, and then foretell the program's every reply.
pub(super) fn confirm<'a, E: Send>(
    subject: &'a Subject<'a, E>,
    maker: &'a CaseMaker,
    small: &'a SmallCases<'a>,
    failing: &Failing,
    known: &[(&Case, &Reply)],
) -> Result<Vec<Model>, E> {
    let known = Vec::from_iter(known.iter().filter(|(case, _)| is_cheap(case)));
    let suspects = maker.pool.filter(&Model::all(), &|model| {
        failing.is_explained_by(*model)
            && known
                .iter()
                .all(|(case, reply)| foretells(*model, case, reply))
    });
    let mut inquiry = Inquiry {
        subject,
        maker,
        small,
        suspects,
        asked: known.iter().map(|&&(case, _)| case.clone()).collect(),
        tie_breaks: 0,
    };
    while let Some(case) = inquiry.confirming_case().or_else(|| inquiry.tie_break()) {
        inquiry.try_case(case)?;
    }
    Ok(inquiry.suspects)
}

impl<'a, E: Send> Inquiry<'a, E> {
    /// Drops the suspects that foretell another reply than the program's.
    fn try_case(&mut self, case: &Case) -> Result<(), E> {
        let reply = self.subject.ask(&case.board)?;
        let fits = |&suspect: &Model| foretells(suspect, case, &reply);
        self.suspects = self.maker.pool.filter(&self.suspects, &fits);
        self.asked.push(case.clone());
        Ok(())
    }

    /// A case that exposes a suspect which has too few confirmations.
    fn confirming_case(&self) -> Option<&'a Case> {
        let exposures = |suspect: &Model| {
            self.asked
                .iter()
                .filter(|case| suspect.is_exposed_by(case))
                .take(CONFIRMATIONS + 1)
                .count()
        };
        let leaders = Model::one_of_each(self.suspects.iter().copied()).into_iter();
        let mut unconfirmed = leaders.filter(|suspect| exposures(suspect) <= CONFIRMATIONS);
        unconfirmed.find_map(|suspect| self.new_case(|case| suspect.is_exposed_by(case)))
    }

    /// A case on which the first suspect differs from another mistake, or else from its next forms.
    fn tie_break(&mut self) -> Option<&'a Case> {
        self.tie_breaks += 1;
        let leaders = Model::one_of_each(self.suspects.iter().copied());
        let groups = [&leaders[..], &self.suspects[..self.suspects.len().min(3)]].into_iter();
        groups
            .filter(|group| group.len() > 1 && self.tie_breaks <= TIE_BREAKS)
            .find_map(|group| {
                self.new_case(|case| {
                    group[1..]
                        .iter()
                        .any(|rival| rival.prints(case) != group[0].prints(case))
                })
            })
    }

    fn new_case(&self, wanted: impl Fn(&Case) -> bool + Sync) -> Option<&'a Case> {
        let asked = &self.asked;
        self.small
            .find(&|case| asked.iter().all(|old| old.board != case.board) && wanted(case))
    }
}

fn foretells(model: Model, case: &Case, reply: &Reply) -> bool {
    model
        .prints(case)
        .is_none_or(|prints| *reply == Reply::Number(prints))
}

/// Whether the models can afford this board many times over.
fn is_cheap(case: &Case) -> bool {
    case.board.size() <= 5
}
