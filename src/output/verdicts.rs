//! The fields that tell what a claim was worth.

use super::rows::{answer_datum, line_datum, put_error};
use super::{Columns, Datum, Encoder};
use crate::puzzle::{Answer, Claim};
use crate::solver::{Judgement, Row, Verdict};

pub struct Judged<'a> {
    pub row: Row<'a>,
    /// There is none if the row has an error.
    pub claim: Option<(Judgement, Claim)>,
}

impl Judged<'_> {
    pub fn verdict(&self) -> Verdict {
        self.claim
            .as_ref()
            .map_or(Verdict::Unreadable, |it| it.0.verdict)
    }

    /// Every fault of the claim, in words.
    pub fn reason(&self) -> Option<String> {
        let ((judgement, claim), solved) = (self.claim.as_ref()?, self.row.result.as_ref().ok()?);
        match judgement.verdict {
            Verdict::Right => return None,
            Verdict::Missing if claim.is_empty() => return Some("no stated answer or line".into()),
            Verdict::Missing => return Some("no stated line".into()),
            _ => {}
        }
        let of_answer = match &claim.answer {
            Some(Answer::Unreadable(text)) => Some(format!("its answer {text:?} is no number")),
            Some(answer) if *answer != Answer::Whole(solved.answer()) => {
                Some(format!("stated {answer}"))
            }
            _ => None,
        };
        let of_line = match (&claim.line, judgement.reached) {
            (Some(Err(error)), _) => Some(format!("its line is unreadable ({error})")),
            (Some(Ok(line)), Some(reached)) => {
                let moves = || {
                    format!(
                        " in {} move{}",
                        line.len(),
                        if line.len() == 1 { "" } else { "s" }
                    )
                };
                let fault = match solved.judge_line(line, reached, claim.is_shortest) {
                    Verdict::Right => None,
                    Verdict::TooLong => {
                        Some(format!("{}, over the limit of {}", moves(), solved.depth()))
                    }
                    Verdict::NotShortest => Some(moves() + ", more than it needs"),
                    Verdict::Unproved => Some(moves() + ", which is not proved to be the fewest"),
                    _ => Some(String::new()),
                };
                fault.map(|fault| match line.is_empty() {
                    true => format!("the empty line reaches {reached}"),
                    false => format!("the line {line} reaches {reached}{fault}"),
                })
            }
            _ => None,
        };
        of_answer
            .into_iter()
            .chain(of_line)
            .reduce(|first, second| first + ", and " + &second)
    }
}

impl Columns {
    /// A row of `check --format csv` or `jsonl`.
    pub fn put_judged_row(self, out: &mut Encoder<'_>, judged: Option<&Judged<'_>>) {
        self.put_row(out, judged.map(|it| &it.row));
        put_judgement(out, judged);
        out.put(
            "reason",
            judged
                .and_then(Judged::reason)
                .as_deref()
                .map_or(Datum::Null, Datum::Text),
        );
    }

    /// What `check --append` adds.
    pub fn put_verdict(self, out: &mut Encoder<'_>, judged: Option<&Judged<'_>>) {
        let result = judged.map(|it| it.row.result.as_ref());
        put_judgement(out, judged);
        out.put(
            "best_answer",
            result
                .and_then(Result::ok)
                .map_or(Datum::Absent, answer_datum),
        );
        out.put(
            "best_moves",
            result
                .and_then(Result::ok)
                .map_or(Datum::Absent, line_datum),
        );
        put_error(out, self.error, result.and_then(Result::err));
    }
}

#[inline]
fn put_judgement(out: &mut Encoder<'_>, judged: Option<&Judged<'_>>) {
    out.put(
        "verdict",
        judged.map_or(Datum::Absent, |it| {
            Datum::Text(Verdict::NAMES[it.verdict().class()])
        }),
    );
    let reached = judged.and_then(|it| it.claim.as_ref()?.0.reached);
    out.put("reached", reached.map_or(Datum::Null, Datum::Number));
}
