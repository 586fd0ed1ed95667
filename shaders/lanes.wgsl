// The state of the `tree` kernel's invocations, or lanes. It lives in storage, so that the search
// can stop after any dispatch and go on in the next.

struct Job {
    boards: u32,
    depth: u32,
    // 0 while the answers are sought, and 1 when they are known and their best lines are sought.
    seeks_lines: u32,
    // The most nodes that a lane visits in one dispatch, until board `plenty_until` is taken.
    long_round: u32,
    // The same from then on, when lanes may run out of work.
    short_round: u32,
    plenty_until: u32,
}

// Part of a board's tree: the moves still to be tried from the nodes along one line. A node's level
// is the number of moves that lead to it.
struct Task {
    board: u32,
    // The board's score, as far as this lane knows, and the rank that no line can pass.
    best: u32,
    ceiling: u32,
    line: u32,
    // Two bits a level, one for each side: of the axis to try first, and of the other.
    untried: vec2<u32>,
    // A bit a level, set if the axis to try first is the horizontal one.
    horizontal_first: u32,
}

// What a lane did in the last dispatch of `search`, for `share` to read.
struct Report {
    nodes: u32,
    finished_tasks: u32,
    flags: u32,
}

// `search` ran to its end.
const COMPLETED = 1u;
// The lane has more than one untried move.
const CAN_SHARE = 2u;
// The lane is in `idle_lanes`.
const IDLE = 4u;

struct Lane {
    task: Task,
    report: Report,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(3) var<storage, read_write> lanes: array<Lane>;
// A stack of the lanes that wait for a task. Its height is among the counters.
@group(0) @binding(4) var<storage, read_write> idle_lanes: array<u32>;

fn is_finished(task: Task) -> bool {
    return (task.untried.x | task.untried.y) == 0u;
}

// Where in `boards` a lane's node is. After the starting boards, each lane has a stack of nodes.
// One with a single move left is never stored.
fn node_at(lane: u32, board: u32, level: u32) -> u32 {
    return select(job.boards + lane * (job.depth - 2u) + level - 1u, board, level == 0u);
}
