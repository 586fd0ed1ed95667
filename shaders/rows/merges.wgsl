// Counts the merges of floor tiles that a further move would make, a row at a time from the top.

struct Merges {
    // On the axis of the last move, and on the other. A count may be too high, but not if it is 0.
    same_axis: u32,
    other_axis: u32,
    // Not empty if the last move left two equal neighbours on its axis, of whatever rank.
    pairs: Cells,
    // The last row, and its floor tiles that have no partner above them.
    above: Ranks,
    single: Cells,
}

// Adds the next `row`. `on_floor` may include its empty cells.
fn count_merges(so_far: Merges, row: Ranks, on_floor: Cells) -> Merges {
    let tiles = filled(row);
    let found = tiles & on_floor;
    // Each tile of a run but its first and third counts as a merge. That is exact for runs of up to
    // four, and errs on the safe side for longer ones.
    let from_second = found & successors(found, ~tiles);
    let second = from_second & ~successors(from_second, ~tiles);
    return Merges(
        // The move left no gap in any column.
        so_far.same_axis + countOneBits(so_far.single & found),
        so_far.other_axis + countOneBits(from_second & ~successors(second, ~tiles)),
        so_far.pairs | (tiles & ~differing(row, so_far.above)),
        row,
        found & ~so_far.single,
    );
}
