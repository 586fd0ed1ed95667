// The exhaustive kernel: each invocation plays one whole line on one board, and a max-reduction
// keeps each board's best.

// All 4^depth lines, as the host expanded them.
@group(0) @binding(4) var<storage, read> lines: array<Line>;

var<workgroup> group_best: array<atomic<u32>, WORKGROUP>;
var<workgroup> group_completed: atomic<u32>;
var<workgroup> group_may_run: bool;

fn run_sequence(board: u32, line: Line) -> Score {
    load_board(board);
    let limits = limits_of(board);
    var rank: u32 = limits.start;
    var moves_needed: u32 = 0u;
    var played: u32 = 0u;
    while played < job.depth {
        turn(move_before(line, played), move_at(line, played));
        let grew = slide(rank - limits.base).grew;
        keep(move_at(line, played));
        played++;
        rank += u32(grew);
        moves_needed = select(moves_needed, played, grew);
    }
    // A driver that limits loops leaves this one early without a word.
    atomicAdd(&group_completed, u32(played == job.depth));
    return score_of(rank, order_of(moves_needed, line));
}

@compute @workgroup_size(WORKGROUP)
fn play_lines(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) grid: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    atomicStore(&group_best[lane], 0u);
    // On DirectX an atomic load is a read-modify-write, so one invocation makes it for all.
    if lane == 0u {
        atomicStore(&group_completed, 0u);
        group_may_run = has_enough_planes();
    }
    workgroupBarrier();

    let invocation = id.y * grid.x * WORKGROUP + id.x;
    let index = job.first_line + invocation;
    let line_mask = (1u << (2u * job.depth)) - 1u;
    let board = job.first_board + (index >> (2u * job.depth));
    // A workgroup is part of one board, or several whole ones. Each one's first lane speaks for it.
    let leader = lane & ~line_mask;
    let has_work = invocation < job.invocations && group_may_run;
    if has_work {
        atomicMax(&group_best[leader], run_sequence(board, lines[index & line_mask]));
    }
    workgroupBarrier();

    if has_work && lane == leader {
        atomicMax(&progress.entries[board].best, atomicLoad(&group_best[lane]));
    }
    if lane == 0u {
        atomicAdd(&progress.counters.completed, atomicLoad(&group_completed));
    }
}
