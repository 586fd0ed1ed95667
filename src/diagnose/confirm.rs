//! Tests which models of a mistake foretell a failing program's replies.

use super::case::Case;
use super::case_maker::CaseMaker;
use super::model::Model;
use super::probes;
use super::reply::{Ask, Reply};
use super::small_cases::SmallCases;

/// A suspect must foretell this many further wrong answers.
const CONFIRMATIONS: usize = 5;
/// It must also foretell the replies on this many boards that were not chosen for it.
const NEUTRAL_BOARDS: usize = 40;
/// The most boards that are run only to tell suspects apart.
const TIE_BREAKS: usize = 12;

struct Inquiry<'a, E> {
    ask: Ask<'a, E>,
    maker: &'a CaseMaker,
    small: &'a SmallCases<'a>,
    suspects: Vec<Model>,
    asked: Vec<Case>,
    tie_breaks: usize,
}

/// The models that give `got` for `case`, are right on what the program `passed`, and then
/// foretell its every reply.
pub(super) fn confirm<E>(
    ask: Ask<'_, E>,
    maker: &CaseMaker,
    small: &SmallCases<'_>,
    passed: &[Case],
    case: &Case,
    got: i64,
) -> Result<Vec<Model>, E> {
    let suspects = maker.pool.filter(&Model::all(), &|model| {
        model.prints(case) == Some(got)
            && !passed
                .iter()
                .any(|passed| is_cheap(passed) && model.is_exposed_by(passed))
    });
    let mut inquiry = Inquiry {
        ask,
        maker,
        small,
        suspects,
        asked: vec![case.clone()],
        tie_breaks: 0,
    };
    let general = probes::general(maker, 0)
        .into_iter()
        .map(|(_, case)| case)
        .filter(is_cheap);
    let neutral = small
        .cases()
        .iter()
        .take(1)
        .cloned()
        .chain(probes::forced_lines(maker))
        .chain(general);
    for case in neutral.take(NEUTRAL_BOARDS) {
        if !inquiry.suspects.is_empty() {
            inquiry.try_case(&case)?;
        }
    }
    while let Some(case) = inquiry.confirming_case().or_else(|| inquiry.tie_break()) {
        inquiry.try_case(case)?;
    }
    Ok(inquiry.suspects)
}

impl<'a, E> Inquiry<'a, E> {
    /// Drops the suspects that foretell another reply than the program's.
    fn try_case(&mut self, case: &Case) -> Result<(), E> {
        let reply = (self.ask)(&case.board)?;
        let fits = |suspect: &Model| {
            suspect
                .prints(case)
                .is_none_or(|prints| reply == Reply::Number(prints))
        };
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

/// Whether the models can afford this board many times over.
fn is_cheap(case: &Case) -> bool {
    case.board.size() <= 5
}
