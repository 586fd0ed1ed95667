// A lane's stack of nodes, in registers. It is in `boards` only between rounds, so a step reads
// memory only to take a board. Registers cannot be indexed, so a step selects among all levels.

var<private> stack: array<array<u32, BOARD_WORDS>, LEVELS>;

fn load_node(lane: u32, board: u32, level: u32) {
    for (var word: i32 = 0; word < BOARD_WORDS; word++) { // unroll
        stored[word] = stack[0][word];
        for (var each: i32 = 1; each < LEVELS; each++) { // unroll
            stored[word] = select(stored[word], stack[each][word], level == u32(each));
        }
    }
}

fn store_node(lane: u32, level: u32) {
    for (var word: i32 = 0; word < BOARD_WORDS; word++) { // unroll
        for (var each: i32 = 1; each < LEVELS; each++) { // unroll
            stack[each][word] = select(stack[each][word], stored[word], level == u32(each));
        }
    }
}

fn fetch_root(board: u32) {
    load_board(board);
    for (var word: i32 = 0; word < BOARD_WORDS; word++) { // unroll
        stack[0][word] = stored[word];
    }
}

// Before a round: fetches the other nodes on the way to the task's next move.
fn fetch_nodes(lane: u32, task: Task) {
    for (var level: u32 = 1u; level < task.length; level++) {
        load_board(stack_slot(lane, level));
        store_node(lane, level);
    }
}

// After a round: writes them back.
fn spill_nodes(lane: u32, task: Task) {
    for (var level: u32 = 1u; level < task.length; level++) {
        load_node(lane, task.board, level);
        store_board(stack_slot(lane, level));
    }
}
