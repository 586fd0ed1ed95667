//! Cuts the work on some boards into dispatches that fill a device but never trip its watchdog.

use super::adapter::AdapterKind;
use super::layout::{Job, LINE_MASK};
use super::shader::{Kernel, WORKGROUP};
use crate::puzzle::{Goal, Query};

/// The most moves that a `tree` invocation chooses for itself. It then loops at most 4^4 times
/// over 10 levels, far inside the 65,535 iterations after which Mesa 22 cuts loops short.
const MOST_MOVES_SEARCHED: u32 = 5;
/// WebGPU's limit on the workgroups of a dispatch.
const MOST_INVOCATIONS: u64 = 65_535 * WORKGROUP as u64;

/// What a kind of device is assumed to manage. The figures for hardware are estimates for a
/// slow member of each kind.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    /// Invocations that keep it busy.
    width: u64,
    /// Instructions, over all invocations, that it runs in about 100 ms.
    instructions: u64,
}

impl Capacity {
    pub fn of(kind: AdapterKind) -> Self {
        match kind {
            AdapterKind::Discrete => Self {
                width: 1 << 17,
                instructions: 200_000_000_000,
            },
            AdapterKind::Integrated | AdapterKind::Other => Self {
                width: 1 << 14,
                instructions: 20_000_000_000,
            },
            AdapterKind::Software => Self {
                width: 1 << 12,
                instructions: 4_000_000_000,
            },
        }
    }
}

pub(super) struct Plan {
    /// In the order in which they must run, a submission each.
    pub jobs: Vec<Job>,
    pub invocations_per_board: u32,
}

impl Plan {
    pub fn new(
        kernel: Kernel,
        size: usize,
        boards: usize,
        query: Query,
        capacity: Capacity,
    ) -> Self {
        let passes: Vec<_> = match kernel {
            Kernel::Sequences => vec![(query.depth, 1)],
            Kernel::Tree => query.passes().collect(),
        };
        let attempts = passes.into_iter().flat_map(|(depth, tries)| {
            (0..tries)
                .map(move |attempt| [depth, depth + 1 + attempt - tries, attempt].map(u32::from))
        });
        let ignored_bits = if query.goal == Goal::Answer {
            LINE_MASK
        } else {
            0
        };
        let mut plan = Self {
            jobs: Vec::new(),
            invocations_per_board: 0,
        };
        for [depth, scored_length, attempt] in attempts {
            let given = given_moves(kernel, depth, boards as u64, capacity);
            let (lines, total) = (1u64 << (2 * given), (boards as u64) << (2 * given));
            let fitting = capacity.instructions / most_instructions(kernel, size, depth, given);
            let step = fitting
                .clamp(1, MOST_INVOCATIONS)
                .next_multiple_of(WORKGROUP.into());
            plan.jobs
                .extend((0..total).step_by(step as usize).map(|first| Job {
                    first_board: (first / lines) as u32,
                    first_line: (first % lines) as u32,
                    invocations: step.min(total - first) as u32,
                    given,
                    depth,
                    ignored_bits,
                    scored_length,
                    attempt,
                }));
            plan.invocations_per_board += lines as u32;
        }
        plan
    }
}

/// The moves that the host expands. Each one that `tree` is given escapes pruning, so it gets no
/// more than it takes to fill the device.
fn given_moves(kernel: Kernel, depth: u32, boards: u64, capacity: Capacity) -> u32 {
    match kernel {
        Kernel::Sequences => depth,
        Kernel::Tree => (depth.saturating_sub(MOST_MOVES_SEARCHED)..depth)
            .find(|given| boards << (2 * given) >= capacity.width)
            .unwrap_or(depth - 1),
    }
}

/// What one invocation runs if nothing is pruned. The fit is to an RDNA2 compiler's counts.
fn most_instructions(kernel: Kernel, size: usize, depth: u32, given: u32) -> u64 {
    let slide = (200 + size * size * (size + 32) / 4) as u64;
    match kernel {
        Kernel::Sequences => slide * u64::from(depth.max(1)),
        Kernel::Tree => (slide * u64::from(depth + 1)) << (2 * (depth - 1 - given)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_cover_each_line_once_within_the_limits() {
        for kind in [AdapterKind::Discrete, AdapterKind::Software] {
            for (size, boards, depth) in [(4, 1, 0), (4, 70_000, 5), (32, 1, 10), (20, 333, 7)] {
                let query = Query {
                    depth,
                    goal: Goal::BestLine,
                };
                let plan = Plan::new(Kernel::Sequences, size, boards, query, Capacity::of(kind));
                let mut next = 0;
                for job in &plan.jobs {
                    assert_eq!(
                        (u64::from(job.first_board) << (2 * depth)) + u64::from(job.first_line),
                        next
                    );
                    assert!(
                        next % u64::from(WORKGROUP) == 0
                            && u64::from(job.invocations) <= MOST_INVOCATIONS
                    );
                    next += u64::from(job.invocations);
                }
                assert_eq!(next, boards as u64 * u64::from(plan.invocations_per_board));
            }
        }
    }

    #[test]
    fn one_deep_board_is_split_across_submissions() {
        let query = Query {
            depth: 10,
            goal: Goal::Answer,
        };
        let plan = Plan::new(
            Kernel::Sequences,
            32,
            1,
            query,
            Capacity::of(AdapterKind::Integrated),
        );
        assert!(plan.jobs.len() > 5);
    }
}
