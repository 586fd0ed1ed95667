// The pruning kernel. The host dispatches it for growing depths, and each time it asks: does a
// line of that length double the best tile so far?
//
// An invocation is given the first moves and searches the rest, depth first. A stack of boards
// would live in scratch memory, so it keeps only the untried moves of each level, and replays
// the line from the starting board for each descent.

fn with_move(line: u32, index: u32, direction: u32) -> u32 {
    return first_moves(line, index) | (direction << (LINE_BITS - 2u - 2u * index));
}

// After an idle move no line is a shortest one. A second move on the same axis leads somewhere
// new only after a run of three, or after a U or L that left a pair.
fn useful_after(direction: u32, effect: Effect) -> u32 {
    let axis = select(VERTICAL, HORIZONTAL, direction >= 2u);
    let worth_repeating = effect.met_three | (effect.left_pair & ((direction & 1u) == 0u));
    return select(0u, axis, worth_repeating) | select(0u, axis ^ 15u, effect.changed);
}

fn search(task: Task) -> Outcome {
    let best = &tallies[task.board].best;
    // Another invocation of this pass may have reached the goal already.
    let so_far = atomicLoad(best);
    let goal = rank_of(so_far) + u32(length_of(so_far) != job.scored_length);
    // A second attempt is only for the boards on which the first succeeded.
    if job.attempt > 0u && length_of(so_far) + 1u < job.scored_length {
        return Outcome(0u, true);
    }

    var line: u32 = task.line;
    // Moves before this one are settled, and only need replaying.
    var settled: u32 = 0u;
    // A set of moves for each level past the given ones, four bits each.
    var untried: u32 = 0u;
    var outcome: Outcome = Outcome(0u, false);
    loop {
        // The bound that the invocations of a board share. Later lines only score lower.
        if (atomicLoad(best) | job.ignored_bits) >= score_of(goal, job.scored_length, line) {
            outcome.finished = true;
            break;
        }
        load_board(task.board);
        var useful: u32 = 15u;
        for (var level: u32 = 0u; useful != 0u; level++) {
            if level >= settled {
                useful &= promising_moves(goal, job.depth - level);
                useful &= select(15u, 8u >> move_at(line, level), level < job.given);
                if useful == 0u {
                    break;
                }
                let first = firstLeadingBit(useful);
                if level >= job.given {
                    line = with_move(line, level, 3u - first);
                    untried |= (useful ^ (1u << first)) << (4u * (level - job.given));
                }
                if level + 1u == job.depth {
                    outcome.score = score_of(goal, job.scored_length, line);
                    atomicMax(best, outcome.score);
                    useful = 0u;
                    untried = 0u;
                    break;
                }
            }
            let direction = move_at(line, level);
            useful = useful_after(direction, play(direction, 0u));
        }
        // A descent ends with no useful move, unless a driver that limits loops cut it short.
        if untried == 0u || useful != 0u {
            outcome.finished = useful == 0u;
            break;
        }
        let next = firstLeadingBit(untried);
        untried ^= 1u << next;
        settled = job.given + next / 4u + 1u;
        line = with_move(line, settled - 1u, 3u - next % 4u);
    }
    return outcome;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    var outcome: Outcome = Outcome(0u, false);
    if id.x < job.invocations {
        outcome = search(task_of(id.x));
    }
    reduce(id.x, outcome);
}
