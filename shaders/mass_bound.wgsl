// The mass bound for both axes, from read-only passes over `rows`. `docs/search.md` proves it.
//
// With `left` moves to go, the goal can only be built from tiles of rank `goal - left`, the floor,
// and up. After the next move, a floor tile counts only if that move merged it.

struct Outlook {
    // By how much the board passes the bound after a move along each axis. Below zero it fails.
    along_columns: i32,
    along_rows: i32,
    // Some column has two equal neighbours.
    has_column_pair: bool,
}

// The mass of the tiles above the floor, in units of the rank just above it. Each turn of the loop
// counts two ranks that differ only in plane 0.
fn mass_above(floor_rank: u32, goal: u32) -> u32 {
    var mass: u32 = 0u;
    for (var even: u32 = (floor_rank + 1u) & ~1u; even < goal; even += 2u) {
        let wanted = row_of(even);
        var neither: u32 = 0u;
        var not_even: u32 = 0u;
        for (var row: i32 = 0; row < SIZE; row++) { // unroll
            var others: Columns = 0u;
            for (var plane: i32 = 1; plane < PLANES; plane++) { // unroll
                others |= rows[row][plane] ^ wanted[plane];
            }
            neither += countOneBits(others);
            not_even += countOneBits(others | rows[row][0]);
        }
        let odd_weight = 1u << (even - floor_rank);
        mass += (not_even - neither) * odd_weight + (32u * u32(SIZE) - not_even) * (odd_weight / 2u);
    }
    return mass;
}

// Has the bit of the next tile in the row after each of `tiles`: a carry crosses the gaps.
fn successors(tiles: Columns, gaps: Columns) -> Columns {
    return gaps + (tiles << 1u);
}

// No tile may be as high as `goal`. With one move left the bound is exact.
fn look_ahead(goal: u32, left: u32) -> Outlook {
    let floor_rank = max(goal, left) - left;
    let floor_row = row_of(floor_rank);
    var column_merges: u32 = 0u;
    var row_merges: u32 = 0u;
    var column_pairs: Columns = 0u;
    var above: Row = Row();
    var single: Columns = 0u;
    for (var row: i32 = 0; row < SIZE; row++) { // unroll
        // The move left no gap in any column.
        let tiles = filled(rows[row]);
        column_pairs |= tiles & ~differing(rows[row], above);
        above = rows[row];
        let on_floor = tiles & ~differing(rows[row], floor_row);
        column_merges += countOneBits(single & on_floor);
        single = on_floor & ~single;

        // Each tile of a run but its first and third counts as a merge. That is exact for runs of
        // up to four, and errs on the safe side for longer ones.
        let from_second = on_floor & successors(on_floor, ~tiles);
        let second = from_second & ~successors(from_second, ~tiles);
        row_merges += countOneBits(from_second & ~successors(second, ~tiles));
    }
    let surplus = i32(mass_above(floor_rank, goal)) - (1 << (max(goal - floor_rank, 1u) - 1u));
    return Outlook(surplus + i32(column_merges), surplus + i32(row_merges), column_pairs != 0u);
}
