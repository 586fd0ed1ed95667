// A lane's stack of nodes, in workgroup memory. It is in `boards` only between dispatches, so a step
// waits for no memory off the chip. The host prepends `const STACK_LEVELS`.

// The lane comes last, so that lanes at different levels still use different banks.
var<workgroup> stacks: array<array<array<u32, WORKGROUP>, BOARD_WORDS>, STACK_LEVELS>;

fn load_node(lane: u32, task: Task, level: u32) {
    for (var word: i32 = 0; word < BOARD_WORDS; word++) { // unroll
        stored[word] = stacks[level][word][lane % WORKGROUP];
    }
}

fn store_node(lane: u32, task: Task, level: u32) {
    for (var word: i32 = 0; word < BOARD_WORDS; word++) { // unroll
        stacks[level][word][lane % WORKGROUP] = stored[word];
    }
}

fn fetch_root(lane: u32, task: Task) {
    load_board(task.board);
    store_node(lane, task, 0u);
}

// Fetches the nodes on the way to the task's next move.
fn fetch_nodes(lane: u32, task: Task) {
    for (var level: u32 = 0u; level < task.length; level++) {
        load_board(node_at(lane, task.board, level));
        store_node(lane, task, level);
    }
}

// Writes them back, but for the starting board.
fn spill_nodes(lane: u32, task: Task) {
    for (var level: u32 = 1u; level < task.length; level++) {
        load_node(lane, task, level);
        store_board(node_at(lane, task.board, level));
    }
}
