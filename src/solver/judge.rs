//! Judges what someone claims for a board. Every front end's verdicts come from here.

use std::fmt;

use super::{Results, Solved};
use crate::cpu;
use crate::puzzle::{Answer, Batch, Board, Claim, Line, tile};
use crate::simd::VectorLevel;

/// What a claim is worth. It displays as `right`, `unproved`, `missing`, `unreadable` or, for the
/// last four, `wrong`. Match on it, or use `Debug`, to tell those apart.
/// A claim that has several faults gets the last of them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Everything that it claims is so.
    Right,
    /// The line reaches the answer, but neither it nor a shorter one is known to be the shortest.
    /// Or the board itself has no proved answer.
    Unproved,
    /// It claims nothing, or lacks the line that it needs.
    Missing,
    /// Its answer is no number, or its line is no line.
    Unreadable,
    /// The line reaches the answer within the depth, but a shorter line does too.
    NotShortest,
    /// The line ends with a smaller tile than the answer.
    FallsShort,
    /// The line has more moves than the depth.
    TooLong,
    /// It gives another number as the answer.
    WrongAnswer,
}

impl Verdict {
    pub(crate) const NAMES: [&str; 5] = ["right", "unproved", "missing", "unreadable", "wrong"];

    /// Whether some part of the claim is known to be false.
    pub fn is_wrong(self) -> bool {
        self >= Self::NotShortest
    }

    /// Its place among [`Verdict::NAMES`].
    pub(crate) fn class(self) -> usize {
        self.min(Self::NotShortest) as usize
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(Self::NAMES[self.class()])
    }
}

/// What [`Results::judge`] makes of one claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// What it is worth.
    pub verdict: Verdict,
    /// The largest tile after its line, if it has a line that can be read.
    pub reached: Option<u64>,
}

impl Results {
    /// Judges a claim for each board of `batch`, which must be the batch that these results are for.
    /// A line can be found the shortest only if the request asked for [lines](crate::Request::lines).
    ///
    /// ```
    /// use tilemax::{Batch, Claim, Request, Solver};
    ///
    /// let batch = Batch::from_tiles(2, &[2, 2, 4, 0].repeat(4))?;
    /// let claims = [
    ///     Claim::default().answer(8).line("right, down"),
    ///     Claim::default().line("LRU").shortest(true),
    ///     Claim::default().line("I think it is eight"),
    ///     Claim::default(),
    /// ];
    /// let results = Solver::new().run(&batch, &Request::new(5).lines(true))?;
    /// let verdicts = results.judge(&batch, &claims).into_iter().map(|it| it.verdict.to_string());
    /// assert!(verdicts.eq(["right", "wrong", "unreadable", "missing"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If the results, the boards and the claims differ in number.
    pub fn judge(&self, batch: &Batch, claims: &[Claim]) -> Vec<Judgement> {
        assert!(
            batch.len() == self.len() && claims.len() == self.len(),
            "each board needs one result and one claim"
        );
        let lines = Vec::from_iter(
            claims
                .iter()
                .map(|claim| claim.readable_line().cloned().unwrap_or_default()),
        );
        let played = match lines.iter().all(Line::is_empty) {
            true => batch,
            false => &cpu::play(VectorLevel::best(), batch.view(), &lines),
        };
        let judge = |(index, (claim, solved)): (_, (&Claim, Result<Solved, _>))| {
            let largest =
                || tile::value(played.view().ranks(index).iter().copied().fold(0, u8::max));
            let reached = claim.readable_line().map(|_| largest());
            let verdict =
                solved.map_or(Verdict::Unproved, |solved| claim.verdict(&solved, reached));
            Judgement { verdict, reached }
        };
        claims
            .iter()
            .zip(self.iter())
            .enumerate()
            .map(judge)
            .collect()
    }
}

impl Solved {
    /// Judges one `line` for `board`, which must be the board that this result is for. If the result
    /// has a line of its own, this one must be as short, as under [`Claim::shortest`]. To choose that
    /// for yourself, or to judge many lines, use [`Results::judge`].
    ///
    /// ```
    /// use tilemax::{Board, Solver, Verdict};
    ///
    /// let board: Board = "2 2\n4 0".parse()?;
    /// let solved = Solver::new().solve_board(&board)?;
    /// assert_eq!(solved.judge(&board, &"RU".parse()?), Verdict::Right);
    /// assert_eq!(solved.judge(&board, &"LRU".parse()?), Verdict::NotShortest);
    /// assert_eq!(solved.judge(&board, &"left".parse()?), Verdict::FallsShort);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn judge(&self, board: &Board, line: &Line) -> Verdict {
        let reached = board.play(line.moves()).largest();
        self.judge_line(line, reached, self.line().is_some())
    }

    #[inline]
    pub(crate) fn judge_line(&self, line: &Line, reached: u64, must_be_shortest: bool) -> Verdict {
        match self.line() {
            _ if !self.depth().allows(line.len()) => Verdict::TooLong,
            _ if reached < self.answer() => Verdict::FallsShort,
            _ if !must_be_shortest => Verdict::Right,
            Some(best) if best.len() < line.len() => Verdict::NotShortest,
            Some(_) if self.is_shortest() => Verdict::Right,
            _ => Verdict::Unproved,
        }
    }
}

impl Claim {
    fn readable_line(&self) -> Option<&Line> {
        self.line.as_ref()?.as_ref().ok()
    }

    #[inline]
    fn verdict(&self, solved: &Solved, reached: Option<u64>) -> Verdict {
        let of_answer = match self.answer {
            None => Verdict::Right,
            Some(Answer::Whole(answer)) if answer == solved.answer() => Verdict::Right,
            Some(Answer::Whole(_) | Answer::Impossible(_)) => Verdict::WrongAnswer,
            Some(Answer::Unreadable(_)) => Verdict::Unreadable,
        };
        let of_line = match (&self.line, reached) {
            (Some(Ok(line)), Some(reached)) => solved.judge_line(line, reached, self.is_shortest),
            (Some(_), _) => Verdict::Unreadable,
            (None, _) if self.needs_line || self.is_shortest || self.answer.is_none() => {
                Verdict::Missing
            }
            (None, _) => Verdict::Right,
        };
        of_answer.max(of_line)
    }
}
