// The mass bound for both axes, from one read-only pass over `ranks`. `docs/search.md` proves it.
//
// With `left` moves to go, the goal can only be built from tiles of rank `goal - left`, the floor,
// and up. After the next move, a floor tile counts only if that move merged it.
//
// A tile's height is its rank less the floor. The host prepends HEIGHTS, the number of them that are
// told apart: 4 or 8. With more moves left than that, every board passes. It also prepends SCANS, which
// is 1 if the other axis is to be bounded over two moves as well.

struct Outlook {
    // By how much the board passes the bound after a move on the axis of the last one, and after a
    // move on the other. Below zero it fails.
    same_axis: i32,
    other_axis: i32,
    // The last move left two equal neighbours on its axis.
    left_pair: bool,
}

// The cells of each height, from a ripple-carry subtraction in all of them at once.
fn by_height(some: Ranks, floor_rank: u32) -> array<Cells, HEIGHTS> {
    let minus_floor = splat(~floor_rank);
    var heights: Ranks;
    var carry: Cells = 0xffffffffu;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        let sum = some[plane] ^ minus_floor[plane];
        heights[plane] = sum ^ carry;
        carry = (some[plane] & minus_floor[plane]) | (sum & carry);
    }
    // The last carry marks the cells that are not below the floor. Each bit splits every set in two.
    var cells: array<Cells, HEIGHTS>;
    cells[0] = carry;
    for (var bit: i32 = 1; bit < HEIGHTS; bit *= 2) { // unroll
        for (var height: i32 = 0; height < bit; height++) { // unroll
            cells[height + bit] = cells[height] & heights[firstLeadingBit(bit)];
            cells[height] ^= cells[height + bit];
        }
    }
    return cells;
}

// No tile may be as high as `goal`. With one move left the bound is exact.
fn look_ahead(goal: u32, left: u32) -> Outlook {
    let span = min(left, goal);
    var counts: array<u32, HEIGHTS>;
    var merges: Merges = Merges();
    var scan: TwoMoves = TwoMoves();
    for (var word: i32 = 0; word < PLANE_WORDS; word++) { // unroll
        let cells = by_height(ranks[word], goal - span);
        for (var height: i32 = 1; height < HEIGHTS; height++) { // unroll
            counts[height] += countOneBits(cells[height]);
        }
        merges = count_merges(merges, ranks[word], cells[0]);
        if SCANS == 1 {
            scan = scan_row(scan, ranks[word], cells[0], cells[1]);
        }
    }
    // Mass is in tiles of height 1, which is what a merge of floor tiles makes.
    var mass: u32 = 0u;
    for (var height: i32 = 1; height < HEIGHTS; height++) { // unroll
        mass += counts[height] << u32(height - 1);
    }
    let needed = select((1u << span) >> 1u, 0u, LEVELS > HEIGHTS && span > u32(HEIGHTS));
    let surplus = i32(mass - needed);
    // After two moves, a tile of height 1 counts only if one of them merged it.
    let is_judged = SCANS == 1 && span == left && left >= 2u;
    let fails_later = is_judged & (mass - counts[1] + 2u * most_made(scan) < needed);
    let other_axis = select(surplus + i32(merges.other_axis), -1, fails_later);
    return Outlook(surplus + i32(merges.same_axis), other_axis, merges.pairs != 0u);
}
