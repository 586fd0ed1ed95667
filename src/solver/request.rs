//! What one call asks of a solver.

use crate::control::CancelToken;
use crate::puzzle::{Depth, Goal};

/// The depth and the options of one call to a [`Solver`](crate::Solver).
///
/// The default asks for answers at five moves or, in [`Solver::run_records`](crate::Solver::run_records),
/// at the depth that each record states.
#[derive(Clone, Debug)]
#[must_use]
pub struct Request {
    pub(crate) depth: Depth,
    /// A record's own depth takes the place of that one.
    pub(crate) uses_stated_depths: bool,
    pub(crate) goal: Goal,
    /// With no limit on moves, a board whose best line is longer than this is given no line.
    pub(crate) longest_line: Option<u8>,
    pub(crate) each_move: bool,
    pub(crate) cancel: CancelToken,
    /// Whether its boards count in the solver's progress. Those made along the way do not.
    pub(crate) is_counted: bool,
    /// In a step of a larger job, that job's limit on moves.
    pub(crate) job_depth: u8,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            uses_stated_depths: true,
            ..Self::new(Depth::default())
        }
    }
}

impl Request {
    /// Asks for each board's answer within `depth`: a number of moves, or [`Depth::Unlimited`]. That holds
    /// whatever depth a record states.
    pub fn new(depth: impl Into<Depth>) -> Self {
        Self {
            depth: depth.into(),
            uses_stated_depths: false,
            goal: Goal::Answer,
            longest_line: None,
            each_move: false,
            cancel: CancelToken::new(),
            is_counted: true,
            job_depth: 0,
        }
    }

    /// Also asks for a line that reaches each answer. That takes a little longer, or with no limit
    /// on moves, many times longer.
    pub fn lines(mut self, lines: bool) -> Self {
        self.goal = if lines { Goal::BestLine } else { Goal::Answer };
        self
    }

    /// Also asks for the best that each first move leads to, which takes about three times as long.
    ///
    /// ```
    /// use tilemax::Direction::{Left, Up};
    /// use tilemax::{Batch, Request, Solver};
    ///
    /// let batch = Batch::from_tiles(2, &[2, 2, 4, 0])?;
    /// let results = Solver::new().run(&batch, &Request::new(5).each_move(true))?;
    /// let solved = results.iter().next().unwrap()?;
    /// assert_eq!(solved.starting_with(Left).unwrap().answer(), 8);
    /// assert_eq!(solved.starting_with(Up), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn each_move(self, each_move: bool) -> Self {
        Self { each_move, ..self }
    }

    /// Makes the call give [`SolveError::Cancelled`](crate::SolveError::Cancelled) soon after
    /// `token` is cancelled.
    pub fn cancel_on(mut self, token: &CancelToken) -> Self {
        self.cancel = token.clone();
        self
    }

    /// A request for boards that are only a step toward this one's result.
    pub(crate) fn step(&self, depth: Depth) -> Self {
        Self {
            depth,
            each_move: false,
            is_counted: false,
            job_depth: self.job_depth.max(self.depth.limit().unwrap_or(0)),
            ..self.clone()
        }
    }
}
