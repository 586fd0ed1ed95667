// The pruning kernel: branch and bound, depth first, with a stack of boards for each lane.
//
//     repeat for a round's number of steps:
//         if the task is finished, take the next board
//         load the parent of the task's next move, and slide it
//         if that reaches the goal, or one more move would, raise the board's score
//         if a move after it may still reach the goal, store the child and go down; else backtrack
//
// A step is the same code whatever a lane's board and level, so lanes part ways only briefly, as
// when one of them takes a board.
// The host prepends LEVELS: the most moves that can follow the first.

// What a lane knows of its board. Other lanes may have found better since.
struct Standing {
    // The best rank, and the order of the best line to it.
    rank: u32,
    order: Order,
    base: u32,
    // No higher rank is sought. When lines are sought, it is the answer.
    ceiling: u32,
}

var<private> standing: Standing;

fn begin_board(board: u32) {
    let best = atomicLoad(&progress.entries[board].best);
    let limits = limits_of(board);
    let ceiling = select(limits.ceiling, rank_of(best), job.seeks_lines != 0u);
    standing = Standing(rank_of(best), best_order(board, best), limits.base, ceiling);
    fetch_root(board);
}

// Whether no line can do better: the ceiling is reached, and if lines are sought, with no move.
fn is_settled() -> bool {
    return select(standing.rank >= standing.ceiling, standing.order == 0u, job.seeks_lines != 0u);
}

// How many moves may follow the task's line, for the whole to be worth finding.
fn moves_left(task: Task) -> u32 {
    // As long as the best line if this one comes earlier, and else one shorter.
    let length = length_of(standing.order);
    let to_be_better = i32(length) - i32(order_of(length, task.line) >= standing.order);
    return u32(max(select(i32(job.depth), to_be_better, job.seeks_lines != 0u) - i32(task.length), 0));
}

// Notes a line that reaches the goal.
fn raise(board: u32, rank: u32, order: Order) {
    standing.rank = rank;
    standing.order = min(standing.order, order);
    atomicMax(&progress.entries[board].best, score_of(rank, order));
    // Only while the rank stays the same can a word of its own keep the best order.
    if MOST_MOVES > 12 && job.seeks_lines != 0u {
        atomicMax(&progress.entries[board].long_order, ~order);
    }
}

// Plays the task's next move, and returns what remains of the task.
fn step(lane: u32, task: Task) -> Task {
    let level = task.length - 1u;
    let direction = move_at(task.line, level);
    // Two tiles of this rank make the goal: a higher answer, or the same one by a better line.
    let half = standing.rank - job.seeks_lines;
    load_node(lane, task.board, level);
    // Every node but the root lies as `look_ahead` left it.
    turn(move_before(task.line, level) ^ select(0u, COUNTING_TURN, level > 0u), direction);
    let effect = slide(half - standing.base);

    // The planes may have no room for a goal above the ceiling, so the bound must not judge one.
    let goal = half + 1u + u32(effect.grew);
    let left = select(0u, moves_left(task), goal <= standing.ceiling);
    let outlook = look_ahead(direction, goal - standing.base, left);
    // Spent axis: a second move on it leads somewhere new only after a run of three, or after a U
    // or L that left a pair. Idle move: dropping one from a line leaves a shorter line.
    let may_repeat = effect.met_three | (outlook.left_pair & ((direction & SIDE) == 0u));
    let same_axis = may_repeat & (outlook.same_axis >= 0);
    let other_axis = effect.changed & (outlook.other_axis >= 0);

    // The axis that keeps more mass tends to raise the goal sooner. Lines are sought in their order.
    let prefers_other = select(outlook.other_axis > outlook.same_axis, direction >= AXIS, job.seeks_lines != 0u);
    let turns = other_axis & (prefers_other | !same_axis);
    let place = 30u - 2u * task.length;
    let longer = task.line | (((direction & AXIS) ^ select(0u, AXIS, turns)) << place);

    // The last move is never played. Both sides of an axis make its merge, and U or L is first.
    let ends = (same_axis | other_axis) & (left == 1u);
    if effect.grew | ends {
        raise(task.board, goal - u32(!ends), order_of(task.length + u32(ends), select(task.line, longer, ends)));
    }
    if (same_axis | other_axis) & (left > 1u) {
        store_node(lane, task.length);
        let untried = select(SIDE, AXIS | SIDE, same_axis & other_axis) << place;
        return Task(task.board, longer, task.untried | untried, task.length + 1u);
    }
    return backtrack(Task(task.board, task.line, select(task.untried, 0u, is_settled()), 0u));
}

fn steps_of_round() -> u32 {
    // In the first round, every lane takes a board at once.
    let taken = max(atomicLoad(&progress.counters.next_board), job.lanes);
    let boards_left = job.boards - min(taken, job.boards);
    let steps = u32(min(f32(boards_left) * job.steps_a_board, f32(job.longest_round)));
    return select(0u, max(steps, job.shortest_round), has_enough_planes());
}

// A lane is idle from when it draws a board that is not there, until it is given a task.
fn is_idle(task: Task) -> bool {
    return task.board >= job.boards;
}

fn run_round(lane: u32, first_task: Task) -> Report {
    var task: Task = first_task;
    var tasks: u32 = u32(task.length > 0u);
    var nodes: u32 = 0u;
    begin_board(task.board);
    fetch_nodes(lane, task);
    let steps = steps_of_round();
    for (; nodes < steps; nodes++) {
        if task.length == 0u {
            task = Task(atomicAdd(&progress.counters.next_board, 1u), 0u, (AXIS | SIDE) << 30u, 1u);
            tasks++;
            if is_idle(task) {
                break;
            }
            begin_board(task.board);
        }
        task = step(lane, task);
    }
    spill_nodes(lane, task);
    lanes[lane].task = task;
    if is_idle(task) {
        idle_lanes[atomicAdd(&progress.counters.idle_lanes, 1)] = lane;
    }
    let can_share = !is_idle(task) & (task.untried != 0u);
    return Report(nodes, tasks - u32(task.length > 0u), COMPLETED | select(0u, CAN_SHARE, can_share));
}

@compute @workgroup_size(WORKGROUP)
fn search(@builtin(global_invocation_id) id: vec3<u32>) {
    let task = lanes[id.x].task;
    var report: Report = Report(0u, 0u, COMPLETED);
    if !is_idle(task) {
        report = run_round(id.x, task);
    }
    lanes[id.x].report = report;
}
