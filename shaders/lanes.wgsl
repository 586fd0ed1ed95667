// The state of the `tree` kernel's invocations, or lanes. It is kept in storage between dispatches,
// so that the search can stop after any of them and go on in the next.

// Part of a board's tree: one move to play next, and those still to be tried along the way to it.
//
// A move is two choices, the axis and then the side, and `line` has a bit for each. `untried` has the
// same bit set if the other choice is still to be tried there:
//
//     move       1   2   3
//     line       10  01  10     L D L: the third move is next
//     untried    01  10  01     then R in its place, then L and R for the second, then R for the first
struct Task {
    board: u32,
    line: Line,
    untried: u32,
    // The length of `line`, or 0 if the task is finished.
    length: u32,
}

const AXIS_BITS = 0xaaaaaaaau;

// Goes on to the deepest untried choice.
fn backtrack(task: Task) -> Task {
    let choice = task.untried & (0u - task.untried);
    // A new axis starts at its first side, and leaves the other untried.
    let untried = (task.untried ^ choice) | ((choice & AXIS_BITS) >> 1u);
    let length = (33u - countTrailingZeros(task.untried)) / 2u;
    return Task(task.board, (task.line ^ choice) & (0u - choice), untried, length);
}

// What a lane did in the last dispatch of `search`, for `share` to read.
struct Report {
    nodes: u32,
    finished_tasks: u32,
    flags: u32,
}

// `search` ran to its end.
const COMPLETED = 1u;
// The lane has an untried choice.
const CAN_SHARE = 2u;

struct Lane {
    task: Task,
    report: Report,
}

@group(0) @binding(4) var<storage, read_write> lanes: array<Lane>;
// A stack of the lanes that wait for a task. Its height is among the counters.
@group(0) @binding(5) var<storage, read_write> idle_lanes: array<u32>;

// Where in `boards` a lane keeps its node at `level`, which is the number of moves that lead to it.
// The stacks follow the starting boards. A node with a single move left is never stored.
fn stack_slot(lane: u32, level: u32) -> u32 {
    return job.boards + lane * (job.depth - 2u) + level - 1u;
}
