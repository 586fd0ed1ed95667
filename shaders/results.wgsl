// What the kernels tell the host. `src/gpu/portable/layout.rs` has the same structures.
//
// The host prepends `const MOST_MOVES`. A line is two bits a move, the first move highest. A score
// packs an answer and a line so that the best is the largest, and one `atomicMax` keeps it:
//
//     rank (6 bits) | 15 - length (4 bits) | line, inverted (20 bits)

const LINE_BITS = 2u * MOST_MOVES;
const LINE_MASK = (1u << LINE_BITS) - 1u;

// The host trusts no score until these show that nothing was left undone. `sequences` keeps only
// the first.
struct Counters {
    // Invocations that ran to their end.
    completed: atomic<u32>,
    nodes: atomic<u32>,
    // The steps of all lanes, busy or not, in groups of 32 that had a busy one.
    lane_steps: atomic<u32>,
    // Those above start again with each submission, and those below with each pass.
    next_board: atomic<u32>,
    shared_tasks: atomic<u32>,
    finished_tasks: atomic<u32>,
    idle_lanes: atomic<i32>,
}

struct Entry {
    best: atomic<u32>,
    // The lowest byte is the board's largest rank, and the next a rank that no line can pass.
    ranks: u32,
}

struct Results {
    counters: Counters,
    entries: array<Entry>,
}

@group(0) @binding(2) var<storage, read_write> results: Results;

fn starting_rank(board: u32) -> u32 {
    return results.entries[board].ranks & 0xffu;
}

fn ceiling(board: u32) -> u32 {
    return (results.entries[board].ranks >> 8u) & 0xffu;
}

fn move_at(line: u32, index: u32) -> Direction {
    return (line >> (LINE_BITS - 2u - 2u * index)) & 3u;
}

// The move before move `index`. For the first it gives U, since a starting board is not transposed.
fn move_before(line: u32, index: u32) -> Direction {
    return (line >> (LINE_BITS - 2u * index)) & 3u;
}

fn first_moves(line: u32, count: u32) -> u32 {
    return line & ~(LINE_MASK >> (2u * count));
}

// The first `count` moves of `line`, and then `direction`.
fn extended(line: u32, count: u32, direction: Direction) -> u32 {
    return first_moves(line, count) | (direction << (LINE_BITS - 2u - 2u * count));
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
