// Counts the merges of floor tiles that a further move would make, four rows at a time from the top.

struct Merges {
    // On the axis of the last move, and on the other. A count may be too high, but not if it is 0.
    same_axis: u32,
    other_axis: u32,
    // Not empty if the last move left two equal neighbours on its axis, of whatever rank.
    pairs: Cells,
    // In the lowest bits: the columns whose last tile so far is a floor tile with no partner.
    single: Cells,
}

// Adds the next four `rows`. `on_floor` may include their empty cells.
fn count_merges(so_far: Merges, rows: Ranks, on_floor: Cells) -> Merges {
    let tiles = filled(rows);
    let found = tiles & on_floor;

    // The move left no gap in any row.
    var unlike: Cells = FIRST_COLUMN;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        unlike |= rows[plane] ^ (rows[plane] << 1u);
    }
    let repeats = tiles & ~unlike;
    // Each tile of a run but its first and third counts as a merge. That is exact for runs of up to
    // four, and errs on the safe side for longer ones.
    let from_second = repeats & on_floor;
    let second = from_second & ~(from_second << 1u);

    // Down a column, a floor tile flips `single`, a gap keeps it and any other tile clears it. Each
    // turn settles one more row.
    let keeping = found | ~tiles;
    var single: Cells = so_far.single;
    for (var row: i32 = 1; row < 4; row++) { // unroll
        single = (((single & keeping) ^ found) << u32(SIZE)) | so_far.single;
    }
    return Merges(
        so_far.same_axis + countOneBits(from_second & ~(second << 1u)),
        so_far.other_axis + countOneBits(single & found),
        so_far.pairs | repeats,
        ((single & keeping) ^ found) >> u32(3 * SIZE),
    );
}
