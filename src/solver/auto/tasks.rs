//! One portion of boards, while the CPU and a GPU share it.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::processors::Processors;
use crate::control::Context;
use crate::parallel::lock;
use crate::puzzle::{Boards, Query, Solution};
use crate::solver::schedule::Plan;

/// A thread tends the GPU after each task, which takes it about this long.
const TASK_SECONDS: f64 = 0.002;
/// A batch this long dwarfs a round trip to the device, and costs little if it comes too late.
const BATCH_SECONDS: f64 = 0.025;

/// Some boards, and the places for their results.
type Task<'a, T> = (Boards<'a>, &'a mut [T]);

pub(super) struct Tasks<'a, P> {
    processors: &'a P,
    backlog: &'a AtomicUsize,
    context: Context<'a>,
    query: Query,
    task_cells: usize,
    /// The part of the remaining work that the GPU can do before the CPU has done the rest.
    gpu_share: f64,
    batch_cells: usize,
}

struct Queues<'a, T, Pending> {
    free: VecDeque<Task<'a, T>>,
    /// Those that the GPU has, the oldest first.
    given: VecDeque<(Task<'a, T>, Pending)>,
    /// The cells of each task, on average.
    cells: usize,
    /// This portion's part of the backlog.
    unsolved_cells: usize,
}

impl<'a, P: Processors> Tasks<'a, P> {
    pub fn new(
        processors: &'a P,
        backlog: &'a AtomicUsize,
        context: Context<'a>,
        plan: &Plan,
        query: Query,
    ) -> Self {
        let task_cells =
            TASK_SECONDS * plan.cpu_speed / plan.callers.max(context.pool.count() as f64);
        let gpu_speed = processors.gpu_speed(query.depth).unwrap_or(plan.cpu_speed);
        Self {
            processors,
            backlog,
            context,
            query,
            task_cells: (task_cells as usize).max(1),
            gpu_share: plan.gpu_share.unwrap_or(0.0),
            batch_cells: (BATCH_SECONDS * gpu_speed).ceil() as usize,
        }
    }

    pub fn solve<T: Send>(
        &self,
        mut boards: Boards<'_>,
        mut output: &mut [T],
        convert: &(impl Fn(Solution) -> T + Sync),
    ) {
        let Self {
            processors,
            context,
            query,
            ..
        } = *self;
        let (cells, pieces) = (
            boards.cells(),
            std::iter::from_fn(|| boards.take_piece(self.task_cells)),
        );
        let free = VecDeque::from_iter(
            pieces.map_while(|piece| Some((piece, output.split_off_mut(..piece.len())?))),
        );
        let count = free.len();
        let queues = Mutex::new(Queues {
            free,
            given: VecDeque::new(),
            cells: cells / count,
            unsolved_cells: 0,
        });
        // Each turn finishes one task, whichever that is.
        context.pool.for_each(0..count, |_| {
            let next = {
                let queues = &mut *lock(&queues);
                self.supply(queues);
                let next = self.take(queues);
                self.count_unsolved(queues);
                next
            };
            match next.expect("there is a task for each turn") {
                ((_, places), Some(solved)) => processors.read(context, solved, places, convert),
                ((boards, places), None) => {
                    processors.solve_on_cpu(context, boards, query, places, convert)
                }
            }
        });
    }

    /// Gives the GPU another batch, unless it has two, or would finish that after the CPU.
    fn supply<T>(&self, queues: &mut Queues<'_, T, P::Pending>) {
        let own = self.count_unsolved(queues);
        let Queues {
            free, given, cells, ..
        } = queues;
        let (backlog, batch) = (
            self.backlog.load(Relaxed) / *cells,
            self.batch_cells.div_ceil(*cells),
        );
        let share = (self.gpu_share * (free.len() + backlog) as f64).ceil() as usize;
        let more = share.saturating_sub(backlog).min(batch).min(free.len());
        // A few more tasks would only pay for a round trip of their own.
        if backlog <= batch && more > 0 && 2 * more >= own {
            let tasks = free.split_off(free.len() - more);
            let boards = Vec::from_iter(tasks.iter().map(|task| task.0));
            given.extend(
                tasks
                    .into_iter()
                    .zip(self.processors.offer(&boards, self.query)),
            );
        }
    }

    /// A task with what the GPU made of it, or else one for the CPU.
    fn take<'t, T>(
        &self,
        Queues { free, given, .. }: &mut Queues<'t, T, P::Pending>,
    ) -> Option<(Task<'t, T>, Option<P::Pending>)> {
        let is_solved = |(_, pending): &mut (_, _)| self.processors.is_solved(pending);
        if let Some((task, solved)) = given
            .pop_front_if(is_solved)
            .or_else(|| given.pop_back_if(is_solved))
        {
            return Some((task, Some(solved)));
        }
        let taken_back = || given.pop_back().map(|(task, _)| task);
        free.pop_front()
            .or_else(taken_back)
            .map(|task| (task, None))
    }

    /// Brings the backlog up to date, and returns how many of its tasks are this portion's.
    fn count_unsolved<T>(&self, queues: &mut Queues<'_, T, P::Pending>) -> usize {
        let solved = queues
            .given
            .partition_point(|(_, pending)| self.processors.is_solved(pending));
        let tasks = queues.given.len() - solved;
        let before = std::mem::replace(&mut queues.unsolved_cells, tasks * queues.cells);
        self.backlog
            .fetch_add(queues.unsolved_cells.wrapping_sub(before), Relaxed);
        tasks
    }
}
