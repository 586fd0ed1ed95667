//! Released names that have a better successor. Each only forwards, and nothing here is called
//! by the rest of the crate.

use crate::input::{InputError, Setting, Terms};
use crate::solver::Values;
use crate::unlimited::{self, Unsettled};
use crate::{Batch, CancelToken, Depth, Request, Solution, SolveError, Solver};

impl Solver {
    /// As [`Solver::solve`], but it gives [`SolveError::Cancelled`] soon after `cancel` is.
    #[deprecated = "use `run`, with `Request::cancel_on`"]
    pub fn solve_cancellable(
        &self,
        batch: &Batch,
        cancel: &CancelToken,
    ) -> Result<Vec<Solution>, SolveError> {
        self.limited_solutions(batch, Request::new(self.depth()).cancel_on(cancel))
    }

    /// As [`Solver::answers`], but it gives [`SolveError::Cancelled`] soon after `cancel` is.
    #[deprecated = "use `run`, with `Request::cancel_on`"]
    pub fn answers_cancellable(
        &self,
        batch: &Batch,
        cancel: &CancelToken,
    ) -> Result<Vec<u64>, SolveError> {
        self.limited_answers(batch, Request::new(self.depth()).cancel_on(cancel))
    }

    /// Each board's largest tile with no limit on moves, and a line that reaches it.
    #[deprecated = "use `run`, with `Depth::Unlimited`"]
    pub fn solve_unlimited(
        &self,
        batch: &Batch,
        cancel: &CancelToken,
    ) -> Result<Vec<Result<unlimited::Solution, Unsettled>>, SolveError> {
        let request = Request::new(Depth::Unlimited).lines(true).cancel_on(cancel);
        match self.run(batch, &request)?.values {
            Values::Unlimited(solutions, _) => Ok(solutions),
            _ => unreachable!("the request has no limit"),
        }
    }

    /// Each board's largest tile with no limit on moves.
    #[deprecated = "use `run`, with `Depth::Unlimited`"]
    pub fn answers_unlimited(
        &self,
        batch: &Batch,
        cancel: &CancelToken,
    ) -> Result<Vec<Result<u64, Unsettled>>, SolveError> {
        let results = self.run(batch, &Request::new(Depth::Unlimited).cancel_on(cancel))?;
        Ok(results.iter().map(|solved| Ok(solved?.answer())).collect())
    }
}

impl InputError {
    /// What is wrong, and any remedy, which may name the command's flags.
    #[deprecated = "use `kind`"]
    pub fn cause(&self) -> &str {
        self.released_text().lines().next().unwrap_or_default()
    }

    /// Guesses at what was meant, such as `if the cells are exponents, pass --exponents`. They are
    /// not part of how the error displays.
    #[deprecated = "use `suggestions`"]
    pub fn advice(&self) -> impl Iterator<Item = &str> {
        self.released_text().lines().skip(1)
    }

    /// The cause and its remedy, and then a line for each hint.
    fn released_text(&self) -> &str {
        let flags = Terms {
            verb: "pass",
            name: |setting| match setting {
                Setting::Format(format) => format!("--input-format {format}"),
                Setting::Size => "--size".into(),
                Setting::Board => "--board".into(),
                Setting::Exponents(true) => "--exponents".into(),
                Setting::Exponents(false) => "--no-exponents".into(),
                Setting::Encoding => "--encoding".into(),
            },
        };
        self.cached_text(|| self.with_hints(self.kind().with_remedy(flags), flags))
    }
}
