// What the host asks of one submission. `src/gpu/portable/structs.rs` has the same structure.

struct Job {
    // No shader reads it. It is copied back last, to show that the submission ran.
    serial: u32,
    boards: u32,
    // The size of the uploaded boards, which may be less than SIZE.
    size: u32,
    depth: u32,
    // 1 if the results are to hold best lines.
    wants_lines: u32,

    // `sequences`: where this dispatch starts, among all lines of all boards, and how many it plays.
    first_board: u32,
    first_line: u32,
    invocations: u32,

    // `tree`: 0 while the answers are sought, and 1 when they are known and their lines are sought.
    seeks_lines: u32,
    lanes: u32,
    // A round lasts about until the last board is taken, but within these numbers of steps.
    steps_a_board: f32,
    shortest_round: u32,
    longest_round: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
