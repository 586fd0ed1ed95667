// A lane's stack of nodes, for boards too large for workgroup memory: it never leaves `boards`.

fn load_node(lane: u32, task: Task, level: u32) {
    load_board(node_at(lane, task.board, level));
}

fn store_node(lane: u32, task: Task, level: u32) {
    store_board(node_at(lane, task.board, level));
}

fn fetch_root(lane: u32, task: Task) {}

fn fetch_nodes(lane: u32, task: Task) {}

fn spill_nodes(lane: u32, task: Task) {}
