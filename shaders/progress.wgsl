// What the stages know about a batch so far. `src/gpu/portable/structs.rs` has the same structures.

// The host trusts no score until these show that nothing was left undone.
struct Counters {
    // Invocations of the kernel that ran to their end.
    completed: atomic<u32>,
    nodes: atomic<u32>,
    // The steps of all lanes, busy or not, in groups of 32 that had a busy one.
    lane_steps: atomic<u32>,
    // Those above start again with each submission, and those below with each pass.
    next_board: atomic<u32>,
    shared_tasks: atomic<u32>,
    finished_tasks: atomic<u32>,
    idle_lanes: atomic<i32>,
    // 0, unless some board needs more than PLANES. The kernel then does nothing.
    needed_planes: atomic<u32>,
}

struct Entry {
    best: atomic<u32>,
    // The best order, inverted, if the score says only LONG.
    long_order: atomic<u32>,
    // A byte each, from the lowest: the fields of `Limits`, and then IS_PACKED.
    limits: u32,
}

const IS_PACKED = 1u << 24u;

struct Progress {
    counters: Counters,
    entries: array<Entry>,
}

@group(0) @binding(3) var<storage, read_write> progress: Progress;

struct Limits {
    // What the ranks in the board's planes were lowered by. No other rank is lowered.
    base: u32,
    // The rank of the board's largest tile, and one that no line can pass.
    start: u32,
    ceiling: u32,
}

fn limits_of(board: u32) -> Limits {
    let bytes = progress.entries[board].limits;
    return Limits(bytes & 0xffu, (bytes >> 8u) & 0xffu, (bytes >> 16u) & 0xffu);
}

// The order of the board's best line so far, whose score is `best`.
fn best_order(board: u32, best: Score) -> Order {
    if MOST_MOVES > 12 && (best & LONG) == 0u {
        return min(~atomicLoad(&progress.entries[board].long_order), order_of(job.depth, 0xffffffffu));
    }
    return ~best & LONG;
}

fn has_enough_planes() -> bool {
    return atomicLoad(&progress.counters.needed_planes) == 0u;
}
