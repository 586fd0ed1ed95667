// The mass bound for both axes, with no further move slid. `docs/search.md` proves it.
//
// With `left` moves to go, the goal can only be built from tiles of rank `goal - left`, the floor,
// and up. After the next move, a floor tile counts only if that move merged it.
//
// A tile's height is its rank less the floor. The host prepends HEIGHTS, the number of them that are
// told apart: 4 or 8. With more moves left than that, every board passes.

// What the layout's `count_merges` finds, if the next move is on the axis of the last (x) or on the other (y).
struct Merges {
    // The pairs of floor tiles that it merges. A count may be too high, but not if it is 0.
    of_floor: vec2<u32>,
    // If COUNTS_TWO_MOVES: at least the pairs of height 1 that it and any one more move merge.
    of_risers: vec2<u32>,
    // The last move left two equal neighbours on its axis.
    left_pair: bool,
}

struct Outlook {
    // By how much the board passes the bound after a move on the axis of the last one, and after a
    // move on the other. Below zero it fails.
    same_axis: i32,
    other_axis: i32,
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

// The last move was in `direction`. No tile may be as high as `goal`. With one move left the bound is exact.
// It leaves the board in `stored`, as `keep` would after a move in `direction ^ COUNTING_TURN`.
fn look_ahead(direction: Direction, goal: u32, left: u32) -> Outlook {
    let span = min(left, goal);
    var counts: array<u32, HEIGHTS>;
    for (var word: i32 = 0; word < PLANE_WORDS; word++) { // unroll
        let cells = by_height(ranks[word], goal - span);
        for (var height: i32 = 1; height < HEIGHTS; height++) { // unroll
            counts[height] += countOneBits(cells[height]);
        }
    }
    // Mass is in tiles of height 1, which is what a merge of floor tiles makes.
    var mass: u32 = 0u;
    for (var height: i32 = 1; height < HEIGHTS; height++) { // unroll
        mass += counts[height] << u32(height - 1);
    }
    let needed = select((1u << span) >> 1u, 0u, LEVELS > HEIGHTS && span > u32(HEIGHTS));
    let merges = count_merges(direction, goal - span);
    let after_one = vec2<i32>(mass + merges.of_floor - needed);
    // After two moves, a tile of height 1 counts only if one of them merged it.
    let after_two = vec2<i32>(mass - counts[1] + 2u * merges.of_risers - needed);
    let is_judged = COUNTS_TWO_MOVES & (span == left) & (left >= 2u);
    let surplus = select(after_one, after_two, vec2(is_judged) & (after_two < vec2(0)));
    return Outlook(surplus.x, surplus.y, merges.left_pair);
}
