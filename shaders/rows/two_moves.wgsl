// The mass after a move along the rows and one more, with neither of them slid. It is the bound of
// `src/cpu/two_moves.rs`, a row at a time from the top.
//
// The second move adds to the mass only by merging two tiles of height 1, or risers. So all that
// matters about the first is how long each row gets, and where in it the risers come to rest:
//
//     row             moved left      risers   filled     a riser is an 8
//     4 . 4 2 8   ->  8 2 8 . .       1.1..    111..
//     . 2 . . .   ->  2 . . . .       .....    1....
//     2 4 . 8 4   ->  2 4 8 4 .       ..1..    1111.      the third column has a pair
//
// A move to the right gives the same row against the other wall, except in a run of three or five.

// The risers of a row that are placed exactly. Any further one is taken to find a partner.
const PLACED = 3;

struct TwoMoves {
    // Pairs of risers that the first move merges, and risers that were not placed.
    sure: u32,
    // Pairs that a second move merges: along the rows, or down the columns after L and after R.
    along: u32,
    down: vec2<u32>,
    // After L and after R, the columns whose lowest tile is a riser with no partner.
    single: vec2<Cells>,
    // Not empty if a run was too long to follow.
    long_runs: Cells,
}

// Adds the next `row`. `on_floor` may include its empty cells.
fn scan_row(so_far: TwoMoves, row: Ranks, on_floor: Cells, risers: Cells) -> TwoMoves {
    let tiles = filled(row);
    var before: Ranks;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        before[plane] = successors(row[plane], ~tiles);
    }
    let repeats = tiles & ~differing(row, before);
    let second = repeats & ~successors(repeats, ~tiles);
    let third = repeats & successors(second, ~tiles);
    let fourth = repeats & successors(third, ~tiles);
    let sixth = repeats & successors(repeats & successors(fourth, ~tiles), ~tiles);
    let merged = second | fourth;
    let kept = tiles ^ merged;

    // A tile's place from the wall is the number of kept tiles up to it. Two risers that merge get the
    // same place, and so cancel.
    var unplaced: Cells = risers | (on_floor & merged);
    var places: Cells = 0u;
    for (var count: i32 = 0; count < PLACED; count++) { // unroll
        let up_to_it = unplaced ^ (unplaced - 1u);
        places ^= min(unplaced, 1u) << (countOneBits(kept & up_to_it) - 1u);
        unplaced &= ~up_to_it;
    }
    let length = countOneBits(kept);
    let to_wall = vec2(0u, u32(SIZE) - length);
    let found = vec2(places) << to_wall;
    let gaps = ~(vec2(extractBits(0xffffffffu, 0u, length)) << to_wall);
    // From the right, the odd tile of a run is its first and not its last.
    let moved = countOneBits(third & (on_floor | risers));
    return TwoMoves(
        so_far.sure + countOneBits(risers & merged) + countOneBits(unplaced),
        so_far.along + countOneBits(places & (places >> 1u)) + moved,
        so_far.down + countOneBits(found & so_far.single) + vec2(0u, moved),
        (found & ~so_far.single) | (so_far.single & gaps),
        so_far.long_runs | sixth,
    );
}

// At least the tiles of height 2 that the two moves make.
fn most_made(scan: TwoMoves) -> u32 {
    return select(scan.sure + max(scan.along, max(scan.down.x, scan.down.y)), u32(SIZE * SIZE), scan.long_runs != 0u);
}
