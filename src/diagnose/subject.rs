//! The solution under test: runs it, on several cores where that changes no reply, and times it.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::case::Case;
use super::reply::Reply;
use crate::parallel::{Pool, lock};
use crate::puzzle::Board;

/// An error means that it could not be run at all.
type Solution<'a, E> = &'a (dyn Fn(&Board) -> Result<Reply, E> + Sync);

pub(super) struct Subject<'a, E> {
    solution: Solution<'a, E>,
    pool: Pool,
    /// Runs at the same time have disturbed each other, through a file or by being slow.
    must_run_alone: AtomicBool,
    slowest: Mutex<Option<(Duration, Board)>>,
}

impl<'a, E: Send> Subject<'a, E> {
    pub fn new(solution: Solution<'a, E>, threads: NonZeroUsize) -> Self {
        Self {
            solution,
            pool: Pool::new(Some(threads)),
            must_run_alone: AtomicBool::new(threads.get() == 1),
            slowest: Mutex::new(None),
        }
    }

    pub fn ask(&self, board: &Board) -> Result<Reply, E> {
        let start = Instant::now();
        let reply = (self.solution)(board)?;
        let (time, mut slowest) = (start.elapsed(), lock(&self.slowest));
        if slowest.as_ref().is_none_or(|(longest, _)| time > *longest) {
            *slowest = Some((time, board.clone()));
        }
        Ok(reply)
    }

    /// The replies to `cases` in order, up to and with the first that `is_last`.
    pub fn ask_until(
        &self,
        cases: &[Case],
        is_last: &(dyn Fn(&Case, &Reply) -> bool + Sync),
    ) -> Result<Vec<Reply>, E> {
        let is_alone = cases.len() == 1 || self.must_run_alone.load(Relaxed);
        let tasks = Vec::from_iter(cases.iter().enumerate());
        let slots = Vec::from_iter(cases.iter().map(|_| Mutex::new(None)));
        let ask = |&(index, case): &(usize, &Case)| {
            let reply = self.ask(&case.board);
            let ends = reply.as_ref().map_or(true, |reply| is_last(case, reply));
            *lock(&slots[index]) = Some(reply);
            ends.then_some(index + 1)
        };
        let count = match is_alone {
            true => tasks.iter().find_map(ask),
            false => self.pool.find_first(&tasks, ask),
        };
        let replies = slots[..count.unwrap_or(cases.len())].iter();
        let replies: Vec<_> = replies
            .filter_map(|slot| lock(slot).take())
            .collect::<Result<_, _>>()?;
        let wrong = cases
            .iter()
            .zip(&replies)
            .rfind(|(case, reply)| !case.is_met_by(reply));
        if let Some((case, reply)) = wrong.filter(|_| !is_alone)
            && !self.ask(&case.board)?.is_like(reply)
        {
            self.must_run_alone.store(true, Relaxed);
            *lock(&self.slowest) = None;
            return self.ask_until(cases, is_last);
        }
        Ok(replies)
    }

    pub fn slowest(&self) -> Duration {
        lock(&self.slowest)
            .as_ref()
            .map_or(Duration::ZERO, |(time, _)| *time)
    }

    /// Runs the slowest board once more, with no other run to hold it up.
    pub fn time_slowest_alone(&self) -> Result<(), E> {
        let slowest = lock(&self.slowest).take_if(|_| !self.must_run_alone.load(Relaxed));
        slowest.map_or(Ok(()), |(_, board)| self.ask(&board).map(drop))
    }
}
