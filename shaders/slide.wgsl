// One move, on all columns at once and with no branch.

// U, D, L, R = 0 to 3: the axis, then the side.
alias Direction = u32;

struct Effect {
    changed: bool,
    // Three equal tiles stood in a run, gaps aside.
    met_three: bool,
    // Two tiles of the watched rank merged.
    grew: bool,
}

// Merges upward across gaps, and leaves holes. A tile is written out when the next one is met.
fn merge(watched_rank: u32) -> Effect {
    let watched = row_of(watched_rank);
    // Each column's last tile, and the columns in which it has no partner yet.
    var last: Row = rows[0];
    var single: Columns = filled(last);
    var changes: Columns = 0u;
    var threes: Columns = 0u;
    var growth: Columns = 0u;
    var gaps: Columns = ~single;
    for (var row: i32 = 1; row < SIZE; row++) { // unroll
        let tiles = filled(rows[row]);
        let same = tiles & ~differing(rows[row], last);
        let pairs = same & single;
        changes |= pairs | (tiles & gaps);
        threes |= same & ~single;
        growth |= pairs & ~differing(last, watched);

        let written = tiles & single;
        var carry: Columns = pairs;
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
            rows[row - 1][plane] = (last[plane] & written) ^ carry;
            carry &= last[plane];
        }
        last = blend_rows(tiles, rows[row], last);
        single = (single | tiles) & ~pairs;
        gaps = ~tiles;
    }
    rows[SIZE - 1] = blend_rows(single, last, Row());
    return Effect(changes != 0u, threes != 0u, growth != 0u);
}

// Moves each tile up by the number of holes above it, one bit of that number at a time. After the
// lower bits, holes come in runs that `step` divides, so every `step`-th row is enough to count them.
fn close_holes() {
    for (var step: i32 = 1; step < SIZE; step *= 2) { // unroll
        var rising: Columns = ~filled(rows[step - 1]);
        for (var row: i32 = step; row < SIZE; row++) { // unroll
            if (row + 1) % step == 0 {
                rising ^= ~filled(rows[row]);
            }
            for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
                let bits = rows[row][plane];
                rows[row - step][plane] |= bits & rising;
                // Both forms clear the same bits. Given the first in the last step, Mesa factors
                // the mask out of later code, and keeps a second copy of the board to do so.
                rows[row][plane] = bits & select(~rising, bits ^ rising, 2 * step >= SIZE);
            }
        }
    }
}

// Plays a move on `stored`, which lies as the move `previous` left it: transposed after L or R.
// The result is in `rows`, with the move's wall at the top.
fn play(previous: Direction, direction: Direction, watched_rank: u32) -> Effect {
    transpose_if((previous ^ direction) >= 2u);
    turn_upside_down_if((direction & 1u) != 0u);
    unpack_rows();
    let effect = merge(watched_rank);
    close_holes();
    return effect;
}

// Makes the result of `play` the stored board.
fn keep(direction: Direction) {
    pack_rows();
    turn_upside_down_if((direction & 1u) != 0u);
}
