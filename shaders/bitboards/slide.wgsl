// One move toward column 0, on four rows at once and with no branch. An addition finds each tile's
// neighbour across the gaps, so nothing moves until the merges are known:
//
//     row          2 . 2 2 . 2 4 4      column 0 first
//     repeats      . . 1 1 . 1 . 1      equal to the tile before
//     seconds      . . 1 . . 1 . 1      every other one of those merges
//     merged       4 . . 4 . . 8 .
//     closed       4 4 8 . . . . .

// The tiles that equal the one before them in their row.
fn find_repeats(rows: Ranks, tiles: Cells) -> Cells {
    // A carry may run on into the next row, so each row's first tile is left out.
    var unlike: Cells = (~tiles & first_columns(SIZE - 1)) + FIRST_COLUMN;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        unlike |= rows[plane] ^ successors(rows[plane], ~tiles);
    }
    return tiles & ~unlike;
}

// The first, third, fifth and seventh of each run of `repeats`. Each turn settles one more.
fn find_seconds(repeats: Cells, gaps: Cells) -> Cells {
    var seconds: Cells = repeats;
    for (var settled: i32 = 1; settled < SIZE - 1; settled++) { // unroll
        seconds = repeats & ~successors(seconds, gaps);
    }
    return seconds;
}

// Moves each of `kept` toward column 0 by the number of holes before it, one bit of that number at a
// time, and empties the other cells. After the lower bits, holes come in runs that `step` divides,
// so every `step`-th column is enough to count them.
fn close_holes(rows: Ranks, kept: Cells) -> Ranks {
    var closed: Ranks = rows;
    var tiles: Cells = kept;
    for (var step: i32 = 1; step < SIZE; step *= 2) { // unroll
        // Marks each group of `step` columns that has an odd count of holes up to its end.
        let group_starts = ALL_CELLS / ((1u << u32(step)) - 1u);
        var odd: Cells = (~tiles >> u32(step - 1)) & group_starts & first_columns(SIZE - step);
        for (var span: i32 = step; span < SIZE - step; span *= 2) { // unroll
            odd ^= (odd & first_columns(SIZE - step - span)) << u32(span);
        }
        // Such a group takes the tiles of the next.
        let arrivals = ((odd << u32(step)) - odd) & (tiles >> u32(step));
        tiles = (tiles ^ (arrivals << u32(step))) | arrivals;
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
            closed[plane] = blend(arrivals, closed[plane] >> u32(step), closed[plane]);
        }
    }
    return blend_ranks(tiles, closed, Ranks());
}

fn slide(watched_rank: u32) -> Effect {
    let watched = splat(watched_rank);
    var changes: Cells = 0u;
    var threes: Cells = 0u;
    var growth: Cells = 0u;
    for (var word: i32 = 0; word < PLANE_WORDS; word++) { // unroll
        var rows: Ranks = ranks[word];
        let tiles = filled(rows);
        let repeats = find_repeats(rows, tiles);
        let seconds = find_seconds(repeats, ~tiles);
        threes |= repeats ^ seconds;
        growth |= seconds & ~differing(rows, watched);

        // The second tile of a pair doubles, and the first goes. A carry runs only one way, so it
        // finds the first in the reversed word.
        var carry: Cells = seconds;
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
            rows[plane] ^= carry;
            carry &= ranks[word][plane];
        }
        let firsts = reverseBits(successors(reverseBits(seconds), reverseBits(~tiles)));
        ranks[word] = close_holes(rows, tiles & ~firsts);
        changes |= tiles ^ filled(ranks[word]);
    }
    return Effect(changes != 0u, threes != 0u, growth != 0u);
}
