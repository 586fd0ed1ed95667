// Hands each invocation its board and line, and reduces the results to one score a board.
//
// The host prepends `const WORKGROUP` and `const MOST_MOVES`. A line is two bits a move, the
// first move highest, in 2 * MOST_MOVES bits. A score packs an answer and a line so that the
// best is the largest:
//
//     rank (6 bits) | 15 - length (4 bits) | line, inverted (20 bits)

const LINE_BITS = 2u * MOST_MOVES;
const LINE_MASK = (1u << LINE_BITS) - 1u;

// One dispatch. A board has an invocation for each of the 4^given lines in `lines`.
struct Job {
    first_board: u32,
    first_line: u32,
    invocations: u32,
    given: u32,
    depth: u32,
    // Bits of a score that decide nothing: the line's, when only the answer is wanted.
    ignored_bits: u32,
    // For `tree`: the length that this pass gives its scores, which no other pass does. It is
    // `depth`, but for the first of two attempts at one depth.
    scored_length: u32,
    attempt: u32,
}

struct Tally {
    best: atomic<u32>,
    // Invocations that ran to their end. The host trusts `best` only if none is missing.
    finished: atomic<u32>,
    starting_rank: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(2) var<storage, read> lines: array<u32>;
@group(0) @binding(3) var<storage, read_write> tallies: array<Tally>;

var<workgroup> group_best: array<atomic<u32>, WORKGROUP>;
var<workgroup> group_finished: array<atomic<u32>, WORKGROUP>;

struct Task {
    board: u32,
    line: u32,
}

struct Outcome {
    score: u32,
    finished: bool,
}

fn task_of(invocation: u32) -> Task {
    let index = job.first_line + invocation;
    let bits = 2u * job.given;
    return Task(job.first_board + (index >> bits), lines[index & ((1u << bits) - 1u)]);
}

fn move_at(line: u32, index: u32) -> u32 {
    return (line >> (LINE_BITS - 2u - 2u * index)) & 3u;
}

fn first_moves(line: u32, count: u32) -> u32 {
    return line & ~(LINE_MASK >> (2u * count));
}

fn score_of(rank: u32, moves: u32, line: u32) -> u32 {
    return (((rank << 4u) | (15u - moves)) << LINE_BITS) | (first_moves(line, moves) ^ LINE_MASK);
}

fn rank_of(score: u32) -> u32 {
    return score >> (LINE_BITS + 4u);
}

fn length_of(score: u32) -> u32 {
    return 15u - ((score >> LINE_BITS) & 15u);
}

// Every invocation must call this, in uniform control flow. A workgroup is part of one board or
// several whole boards; the first invocation of each speaks for the rest.
fn reduce(invocation: u32, outcome: Outcome) {
    let lane = invocation % WORKGROUP;
    let leader = lane & ~((1u << (2u * job.given)) - 1u);
    atomicStore(&group_best[lane], 0u);
    atomicStore(&group_finished[lane], 0u);
    workgroupBarrier();
    atomicMax(&group_best[leader], outcome.score);
    atomicAdd(&group_finished[leader], u32(outcome.finished));
    workgroupBarrier();
    if lane == leader && invocation < job.invocations {
        let index = task_of(invocation).board;
        atomicMax(&tallies[index].best, atomicLoad(&group_best[lane]));
        atomicAdd(&tallies[index].finished, atomicLoad(&group_finished[lane]));
    }
}
