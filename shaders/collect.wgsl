// The last stage: checks each board's score, and writes it as the host will read it. A result is one
// byte. If lines are wanted it is a word, and above depth 12 a second word has the whole order:
//
//     order (24 bits) | IS_SOUND | 0 | rank (6 bits)
//
// The host clears the entries and the results first, so a stage that never ran leaves IS_SOUND unset.

@group(0) @binding(6) var<storage, read_write> results: array<u32>;

const IS_SOUND = 0x80u;

fn result_of(board: u32) -> u32 {
    let best = atomicLoad(&progress.entries[board].best);
    let limits = limits_of(board);
    let is_packed = (progress.entries[board].limits & IS_PACKED) != 0u;
    let is_sound = is_packed && best >= score_of(limits.start, 0u) && rank_of(best) <= limits.ceiling;
    return (~best << 8u) | select(0u, IS_SOUND, is_sound) | rank_of(best);
}

// An invocation writes one word.
@compute @workgroup_size(WORKGROUP)
fn collect(@builtin(global_invocation_id) id: vec3<u32>) {
    if job.wants_lines != 0u && job.depth > 12u {
        let board = id.x / 2u;
        if board < job.boards {
            let order = best_order(board, atomicLoad(&progress.entries[board].best));
            results[id.x] = select(result_of(board), order, id.x % 2u == 1u);
        }
    } else if job.wants_lines != 0u {
        if id.x < job.boards {
            results[id.x] = result_of(id.x);
        }
    } else if 4u * id.x < job.boards {
        var word: u32 = 0u;
        for (var byte: i32 = 0; byte < 4; byte++) { // unroll
            word |= (result_of(min(4u * id.x + u32(byte), job.boards - 1u)) & 0xffu) << u32(8 * byte);
        }
        results[id.x] = word;
    }
}
