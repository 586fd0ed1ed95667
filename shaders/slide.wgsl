// One move, with no branch: four columns at a time, a byte of a word each.

struct Effect {
    changed: bool,
    // Three equal tiles stood in a run, gaps aside.
    met_three: bool,
    // Two equal tiles are neighbours in a column now.
    left_pair: bool,
    // Two tiles of the rank that `play` was told to watch merged.
    grew: bool,
}

fn play(direction: u32, watched_rank: u32) -> Effect {
    face(direction);
    var changes: u32 = 0u;
    var threes: u32 = 0u;
    var pairs: u32 = 0u;
    var growth: u32 = 0u;
    for (var column: i32 = 0; column < BLOCKS; column++) { // unroll
        var cells: array<u32, SIZE>;
        for (var row: i32 = 0; row < SIZE; row++) { // unroll
            cells[row] = board[row / 4][column][row % 4];
        }

        // `open` is the tile that waits for a partner. The next tile flushes it, doubled if they
        // match, so this sweep merges across gaps and leaves holes.
        var open: u32 = cells[0];
        var just_paired: u32 = 0u;
        for (var row: i32 = 1; row < SIZE; row++) { // unroll
            let cell = cells[row];
            let filled = at_least(cell, 1u);
            let pair = filled & ~at_least(cell ^ open, 1u);
            cells[row - 1] = (open & spread(filled)) + (pair >> 7u);
            open = blend(spread(filled), cell & ~spread(pair), open);
            threes |= filled & ~at_least(cell ^ just_paired, 1u);
            just_paired = blend(spread(filled), cell & spread(pair), just_paired);
            growth |= pair & at_least(cell, watched_rank);
        }
        cells[SIZE - 1] = open;

        // The lowest hole is closed first, so that each is visited once.
        for (var below: i32 = 1; below < SIZE; below++) { // unroll
            let filled = spread(at_least(cells[SIZE - 1 - below], 1u));
            for (var row: i32 = SIZE - 1 - below; row < SIZE - 1; row++) { // unroll
                cells[row] = blend(filled, cells[row], cells[row + 1]);
            }
            cells[SIZE - 1] &= filled;
        }

        for (var row: i32 = 1; row < SIZE; row++) { // unroll
            pairs |= at_least(cells[row], 1u) & ~at_least(cells[row] ^ cells[row - 1], 1u);
        }
        for (var row: i32 = 0; row < BLOCKS; row++) { // unroll
            let slid = Block(cells[4 * row], cells[4 * row + 1], cells[4 * row + 2], cells[4 * row + 3]);
            let moved = slid ^ board[row][column];
            changes |= moved.x | moved.y | moved.z | moved.w;
            board[row][column] = slid;
        }
    }
    return Effect(changes != 0u, threes != 0u, pairs != 0u, growth != 0u);
}
