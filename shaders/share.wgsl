// Runs after each dispatch of `search`: hands work to the idle lanes, and sums the lanes' reports.
//
// WGSL orders no plain write between workgroups, so a node can change lanes only here, between
// dispatches. An invocation writes its own lane's task, and that of an idle lane that it has claimed.
// The host prepends `const GROUP`.

var<workgroup> group_nodes: atomic<u32>;
var<workgroup> group_most_nodes: atomic<u32>;
var<workgroup> group_shared_tasks: atomic<u32>;
var<workgroup> group_finished_tasks: atomic<u32>;
var<workgroup> group_completed: atomic<u32>;

// Gives away the untried choice that is nearest the root, which tends to have the most work below it.
fn give_a_move(giver: u32, taker: u32) {
    let task = lanes[giver].task;
    let choice = 1u << firstLeadingBit(task.untried);
    let given = backtrack(Task(task.board, task.line, choice, 0u));
    lanes[giver].task.untried = task.untried ^ choice;
    lanes[taker].task = given;
    let level = given.length - 1u;
    if level > 0u {
        let source = stack_slot(giver, level) * BOARD_QUADS;
        let copy = stack_slot(taker, level) * BOARD_QUADS;
        for (var quad: u32 = 0u; quad < BOARD_QUADS; quad++) {
            boards[copy + quad] = boards[source + quad];
        }
    }
    atomicAdd(&group_shared_tasks, 1u);
}

@compute @workgroup_size(GROUP)
fn share(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) member: u32) {
    if member == 0u {
        atomicStore(&group_nodes, 0u);
        atomicStore(&group_most_nodes, 0u);
        atomicStore(&group_shared_tasks, 0u);
        atomicStore(&group_finished_tasks, 0u);
        atomicStore(&group_completed, 0u);
    }
    workgroupBarrier();

    let report = lanes[id.x].report;
    if (report.flags & CAN_SHARE) != 0u && atomicLoad(&progress.counters.idle_lanes) > 0 {
        let height = atomicSub(&progress.counters.idle_lanes, 1);
        if height > 0 {
            give_a_move(id.x, idle_lanes[height - 1]);
        } else {
            atomicMax(&progress.counters.idle_lanes, 0);
        }
    }
    // Each report counts once, so a dispatch of `search` that never ran shows as missing.
    lanes[id.x].report.flags = 0u;
    atomicAdd(&group_completed, report.flags & COMPLETED);
    atomicAdd(&group_nodes, report.nodes);
    atomicMax(&group_most_nodes, report.nodes);
    atomicAdd(&group_finished_tasks, report.finished_tasks);
    workgroupBarrier();

    if member == 0u {
        atomicAdd(&progress.counters.completed, atomicLoad(&group_completed));
        // Late in a pass most groups are idle, and all would queue for the same few words.
        if atomicLoad(&group_nodes) > 0u {
            atomicAdd(&progress.counters.nodes, atomicLoad(&group_nodes));
            atomicAdd(&progress.counters.lane_steps, GROUP * atomicLoad(&group_most_nodes));
            atomicAdd(&progress.counters.shared_tasks, atomicLoad(&group_shared_tasks));
            atomicAdd(&progress.counters.finished_tasks, atomicLoad(&group_finished_tasks));
        }
    }
}
