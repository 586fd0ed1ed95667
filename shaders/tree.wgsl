// The pruning kernel: branch and bound, depth first, with a stack of boards for each lane.
//
//     repeat for a fixed number of steps:
//         if no move is untried, take the next board
//         take the deepest untried move; load its parent and slide it
//         if that reaches the goal, or one more move would, raise the board's score
//         if a move after it may still reach the goal, store the child and note those moves
//
// Every step is the same code, whatever a lane's board and level, so lanes never wait for each
// other. The host prepends `const WORKGROUP`.

// A line is worth finding if it reaches `rank` within `moves` moves.
struct Goal {
    rank: u32,
    moves: u32,
}

// What a line that starts as `line` does must achieve, to beat the score `best`.
fn goal_for(best: u32, line: u32) -> Goal {
    let comes_earlier = (line ^ LINE_MASK) > (best & LINE_MASK);
    let to_be_better = max(length_of(best) + u32(comes_earlier), 1u) - 1u;
    return Goal(rank_of(best) + 1u - job.seeks_lines, select(job.depth, to_be_better, job.seeks_lines != 0u));
}

fn is_settled(task: Task) -> bool {
    return select(rank_of(task.best) >= task.ceiling, length_of(task.best) == 0u, job.seeks_lines != 0u);
}

// Visits one node.
fn advance(lane: u32, before: Task) -> Task {
    var task: Task = before;
    let level = firstLeadingBit(task.untried.x | task.untried.y) / 2u;
    let sides = task.untried >> vec2(2u * level);
    let is_second_axis = sides.x == 0u;
    let side = 1u - (select(sides.x, sides.y, is_second_axis) & 1u);
    let axis = ((task.horizontal_first >> level) & 1u) ^ u32(is_second_axis);
    let direction = 2u * axis + side;
    task.untried ^= vec2(u32(!is_second_axis), u32(is_second_axis)) << vec2(2u * level + side);
    task.line = extended(task.line, level, direction);
    let played = level + 1u;

    var best: u32 = task.best;
    var goal: Goal = goal_for(best, task.line);
    load_board(node_at(lane, task.board, level));
    let effect = play(move_before(task.line, level), direction, goal.rank - 1u);
    best = max(best, select(0u, score_of(goal.rank, played, task.line), effect.grew));
    goal = goal_for(best, task.line);

    let left = max(goal.moves, played) - played;
    let outlook = look_ahead(goal.rank, left);
    // Spent axis: a second move on it leads somewhere new only after a run of three, or after a U
    // or L that left a pair. Idle move: dropping one from a line leaves a shorter line.
    let may_repeat = effect.met_three | (outlook.has_column_pair & (side == 0u));
    let same_axis = may_repeat & (outlook.along_columns >= 0);
    let other_axis = effect.changed & (outlook.along_rows >= 0);
    let open = select(vec2(same_axis, other_axis), vec2(other_axis, same_axis), axis == 1u);

    // The planes may have no room for a goal above the ceiling, so the bound cannot judge one.
    if any(open) && left == 1u && goal.rank <= task.ceiling {
        // The last move is never played. Both sides of an axis make its merge, and U or L is first.
        let line = extended(task.line, played, select(2u, 0u, open.x));
        best = max(best, score_of(goal.rank, played + 1u, line));
    }
    if best > task.best {
        task.best = best;
        atomicMax(&results.entries[task.board].best, best);
    }
    if is_settled(task) {
        task.untried = vec2(0u);
    } else if any(open) && left > 1u {
        keep(direction);
        store_board(node_at(lane, task.board, played));
        // The axis that keeps more mass tends to raise the goal sooner.
        let lead = (outlook.along_rows - outlook.along_columns) * (1 - 2 * i32(axis));
        let horizontal_first = lead > 0 && job.seeks_lines == 0u;
        let in_order = select(open, open.yx, horizontal_first);
        task.untried |= select(vec2(0u), vec2(3u << (2u * played)), in_order);
        task.horizontal_first = insertBits(task.horizontal_first, u32(horizontal_first), played, 1u);
    }
    return task;
}

@compute @workgroup_size(WORKGROUP)
fn search(@builtin(global_invocation_id) id: vec3<u32>) {
    var task: Task = lanes[id.x].task;
    var report: Report = Report(0u, 0u, COMPLETED);
    let was_idle = is_finished(task) & ((lanes[id.x].report.flags & IDLE) != 0u);
    var is_idle: bool = was_idle;
    // Other lanes may be searching the same board.
    task.best = atomicLoad(&results.entries[task.board].best);
    let has_plenty = atomicLoad(&results.counters.next_board) < job.plenty_until;
    let steps = select(job.short_round, job.long_round, has_plenty);
    while !is_idle & (report.nodes < steps) {
        if is_finished(task) {
            let board = atomicAdd(&results.counters.next_board, 1u);
            if board >= job.boards {
                is_idle = true;
                break;
            }
            task = Task(board, atomicLoad(&results.entries[board].best), ceiling(board), 0u, vec2(3u), 0u);
        }
        task = advance(id.x, task);
        report.nodes++;
        report.finished_tasks += u32(is_finished(task));
    }
    if is_idle & !was_idle {
        idle_lanes[atomicAdd(&results.counters.idle_lanes, 1)] = id.x;
    }
    let moves = countOneBits(task.untried);
    report.flags |= select(0u, IDLE, is_idle) | select(0u, CAN_SHARE, moves.x + moves.y > 1u);
    lanes[id.x] = Lane(task, report);
}
