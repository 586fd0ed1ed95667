// The exhaustive kernel: each invocation plays one whole line on one board.

fn run_sequence(task: Task) -> Outcome {
    load_board(task.board);
    var rank: u32 = tallies[task.board].starting_rank;
    var moves_needed: u32 = 0u;
    var played: u32 = 0u;
    while played < job.depth {
        let grew = play(move_at(task.line, played), rank).grew;
        played++;
        rank += u32(grew);
        moves_needed = select(moves_needed, played, grew);
    }
    // A driver that limits loops leaves this one early without a word.
    return Outcome(score_of(rank, moves_needed, task.line), played == job.depth);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    var outcome: Outcome = Outcome(0u, false);
    if id.x < job.invocations {
        outcome = run_sequence(task_of(id.x));
    }
    reduce(id.x, outcome);
}
