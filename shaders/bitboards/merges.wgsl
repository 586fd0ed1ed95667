// Counts the merges of floor tiles that the next move would make, four rows at a time from the top.

// On so small a board, counting two moves costs about as many instructions as its nodes save.
const COUNTS_TWO_MOVES = false;
const COUNTING_TURN = 0u;

fn count_merges(direction: Direction, floor_rank: u32) -> Merges {
    var of_floor: vec2<u32> = vec2(0u);
    var pairs: Cells = 0u;
    // In the lowest bits: the columns whose last tile so far is a floor tile with no partner.
    var from_above: Cells = 0u;
    for (var word: i32 = 0; word < PLANE_WORDS; word++) { // unroll
        let tiles = filled(ranks[word]);
        let found = tiles & by_height(ranks[word], floor_rank)[0];

        // The move left no gap in any row.
        var unlike: Cells = FIRST_COLUMN;
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
            unlike |= ranks[word][plane] ^ (ranks[word][plane] << 1u);
        }
        pairs |= tiles & ~unlike;
        // Each tile of a run but its first and third counts as a merge. That is exact for runs of up to
        // four, and errs on the safe side for longer ones.
        let from_second = found & ~unlike;
        let second = from_second & ~(from_second << 1u);
        of_floor.x += countOneBits(from_second & ~(second << 1u));

        // Down a column, a floor tile flips `single`, a gap keeps it and any other tile clears it. Each
        // turn settles one more row.
        let keeping = found | ~tiles;
        var single: Cells = from_above;
        for (var row: i32 = 1; row < 4; row++) { // unroll
            single = (((single & keeping) ^ found) << u32(SIZE)) | from_above;
        }
        of_floor.y += countOneBits(single & found);
        from_above = ((single & keeping) ^ found) >> u32(3 * SIZE);
    }
    keep(direction);
    return Merges(of_floor, vec2(0u), pairs != 0u);
}
