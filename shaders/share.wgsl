// Runs after each dispatch of `search`: hands work to the idle lanes, and sums the lanes' reports.
//
// WGSL orders no plain write between workgroups, so a node can change lanes only here, between
// dispatches. An invocation writes its own lane's task, and that of an idle lane that it has claimed.
// The host prepends `const GROUP`.

var<workgroup> group_nodes: atomic<u32>;
var<workgroup> group_most_nodes: atomic<u32>;
var<workgroup> group_finished_tasks: atomic<u32>;
var<workgroup> group_completed: atomic<u32>;

// Gives away the untried move that is nearest the root, which tends to have the most work below it.
fn give_a_move(giver: u32, taker: u32) {
    let task = lanes[giver].task;
    let level = firstTrailingBit(task.untried.x | task.untried.y) / 2u;
    let moves = task.untried & vec2(3u << (2u * level));
    // Of that level's moves, the one that the giver would try last.
    let last = vec2(1u) << firstLeadingBit(moves);
    let given = select(vec2(last.x, 0u), vec2(0u, last.y), moves.y != 0u);
    lanes[giver].task.untried = task.untried ^ given;
    lanes[taker].task = Task(task.board, task.best, task.ceiling, task.line, given, task.horizontal_first);
    if level > 0u {
        let source = node_at(giver, task.board, level) * BOARD_QUADS;
        let copy = node_at(taker, task.board, level) * BOARD_QUADS;
        for (var quad: u32 = 0u; quad < BOARD_QUADS; quad++) {
            boards[copy + quad] = boards[source + quad];
        }
    }
    atomicAdd(&results.counters.shared_tasks, 1u);
}

@compute @workgroup_size(GROUP)
fn share(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) member: u32) {
    if member == 0u {
        atomicStore(&group_nodes, 0u);
        atomicStore(&group_most_nodes, 0u);
        atomicStore(&group_finished_tasks, 0u);
        atomicStore(&group_completed, 0u);
    }
    workgroupBarrier();

    let report = lanes[id.x].report;
    if (report.flags & CAN_SHARE) != 0u && atomicLoad(&results.counters.idle_lanes) > 0 {
        let height = atomicSub(&results.counters.idle_lanes, 1);
        if height > 0 {
            give_a_move(id.x, idle_lanes[height - 1]);
        } else {
            atomicMax(&results.counters.idle_lanes, 0);
        }
    }
    // Each report counts once, so a dispatch of `search` that never ran shows as missing.
    lanes[id.x].report.flags = report.flags & IDLE;
    atomicAdd(&group_completed, report.flags & COMPLETED);
    atomicAdd(&group_nodes, report.nodes);
    atomicMax(&group_most_nodes, report.nodes);
    atomicAdd(&group_finished_tasks, report.finished_tasks);
    workgroupBarrier();

    if member == 0u {
        atomicAdd(&results.counters.completed, atomicLoad(&group_completed));
        atomicAdd(&results.counters.nodes, atomicLoad(&group_nodes));
        atomicAdd(&results.counters.lane_steps, GROUP * atomicLoad(&group_most_nodes));
        atomicAdd(&results.counters.finished_tasks, atomicLoad(&group_finished_tasks));
    }
}
