//! The back ends, behind one call.

#[cfg(feature = "gpu")]
use super::auto::{Auto, Hardware};
use super::results::Values;
use crate::control::Context;
use crate::error::SolveError;
#[cfg(feature = "gpu")]
use crate::gpu::native::Gpu;
use crate::puzzle::{Boards, Goal, Query, Solution};
use crate::{cpu, reference};

pub(super) enum Engine {
    Reference,
    Cpu,
    #[cfg(feature = "gpu")]
    Gpu(Gpu),
    #[cfg(feature = "gpu")]
    Auto(Box<Auto<Hardware>>),
}

impl Engine {
    pub fn run(
        &self,
        context: Context<'_>,
        boards: Boards<'_>,
        query: Query,
    ) -> Result<Values, SolveError> {
        SolveError::check_depth(query.depth)?;
        let for_goal = |solutions: Vec<Solution>| match query.goal {
            Goal::Answer => Values::Answers(
                query.depth,
                solutions.iter().map(Solution::answer).collect(),
            ),
            Goal::BestLine => Values::Solutions(query.depth, solutions),
        };
        Ok(match (self, query.goal) {
            (Self::Reference, _) => for_goal(context.pool.map(
                &Vec::from_iter(0..boards.len()),
                |&index| {
                    let best = reference::solve(&boards.board(index), query.depth, context.cancel);
                    context.count_solved(1);
                    best
                },
            )),
            #[cfg(feature = "gpu")]
            (Self::Gpu(gpu), Goal::Answer) => Values::Answers(
                query.depth,
                gpu.solve(context, boards, query, |best| best.answer())?,
            ),
            #[cfg(feature = "gpu")]
            (Self::Gpu(gpu), Goal::BestLine) => {
                Values::Solutions(query.depth, gpu.solve(context, boards, query, |best| best)?)
            }
            #[cfg(feature = "gpu")]
            (Self::Auto(auto), Goal::Answer) if auto.may_use_gpu() => Values::Answers(
                query.depth,
                auto.solve(context, boards, query, |best| best.answer()),
            ),
            #[cfg(feature = "gpu")]
            (Self::Auto(auto), Goal::BestLine) if auto.may_use_gpu() => {
                Values::Solutions(query.depth, auto.solve(context, boards, query, |best| best))
            }
            (_, Goal::Answer) => Values::Answers(query.depth, cpu::answers(context, boards, query)),
            (_, Goal::BestLine) => {
                Values::Solutions(query.depth, cpu::solve(context, boards, query))
            }
        })
    }

    /// The GPU that is taking work now.
    #[cfg(feature = "gpu")]
    pub fn gpu(&self) -> Option<&Gpu> {
        match self {
            Self::Gpu(gpu) => Some(gpu),
            Self::Auto(auto) => auto.helping_gpu(),
            Self::Reference | Self::Cpu => None,
        }
    }
}
