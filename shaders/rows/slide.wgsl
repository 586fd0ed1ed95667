// One move upward, on all columns at once and with no branch.

// Merges upward across gaps, and leaves holes. A tile is written out when the next one is met.
fn merge(watched_rank: u32) -> Effect {
    let watched = splat(watched_rank);
    // Each column's last tile, and the columns in which it has no partner yet.
    var last: Ranks = ranks[0];
    var single: Cells = filled(last);
    var changes: Cells = 0u;
    var threes: Cells = 0u;
    var growth: Cells = 0u;
    var gaps: Cells = ~single;
    for (var row: i32 = 1; row < SIZE; row++) { // unroll
        let tiles = filled(ranks[row]);
        let same = tiles & ~differing(ranks[row], last);
        let pairs = same & single;
        changes |= pairs | (tiles & gaps);
        threes |= same & ~single;
        growth |= pairs & ~differing(last, watched);

        let written = tiles & single;
        var carry: Cells = pairs;
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
            ranks[row - 1][plane] = (last[plane] & written) ^ carry;
            carry &= last[plane];
        }
        last = blend_ranks(tiles, ranks[row], last);
        single = (single | tiles) & ~pairs;
        gaps = ~tiles;
    }
    ranks[SIZE - 1] = blend_ranks(single, last, Ranks());
    return Effect(changes != 0u, threes != 0u, growth != 0u);
}

// Moves each tile up by the number of holes above it, one bit of that number at a time. After the
// lower bits, holes come in runs that `step` divides, so every `step`-th row is enough to count them.
fn close_holes() {
    for (var step: i32 = 1; step < SIZE; step *= 2) { // unroll
        var rising: Cells = ~filled(ranks[step - 1]);
        for (var row: i32 = step; row < SIZE; row++) { // unroll
            if (row + 1) % step == 0 {
                rising ^= ~filled(ranks[row]);
            }
            for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
                let bits = ranks[row][plane];
                ranks[row - step][plane] |= bits & rising;
                // Both forms clear the same bits. Given the first in the last step, Mesa factors
                // the mask out of later code, and keeps a second copy of the board to do so.
                ranks[row][plane] = bits & select(~rising, bits ^ rising, 2 * step >= SIZE);
            }
        }
    }
}

fn slide(watched_rank: u32) -> Effect {
    let effect = merge(watched_rank);
    close_holes();
    return effect;
}
