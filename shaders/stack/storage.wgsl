// A lane's stack of nodes, for boards too large for registers: it never leaves `boards`.

fn load_node(lane: u32, board: u32, level: u32) {
    load_board(select(stack_slot(lane, level), board, level == 0u));
}

fn store_node(lane: u32, level: u32) {
    store_board(stack_slot(lane, level));
}

fn fetch_root(board: u32) {}

fn fetch_nodes(lane: u32, task: Task) {}

fn spill_nodes(lane: u32, task: Task) {}
