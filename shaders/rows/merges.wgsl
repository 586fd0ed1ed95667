// Counts what the next two moves could merge, with neither of them slid. It is the bound of
// `src/cpu/two_moves.rs`, on all columns at once.
//
// The second move adds to the mass only by merging two tiles of height 1, or risers. So the first is
// played on a sketch of two planes: which cells have a tile, and which of those are risers.
//
//     board       after U     after D       4 is the floor, so an 8 is a riser
//     4 . 8       8 2 8       . . .
//     4 2 .       2 . 2       8 . 8         after D, the two risers meet across a gap
//     2 . 2       . . .       2 2 2

const COUNTS_TWO_MOVES = true;
// `count_merges` leaves the board transposed.
const COUNTING_TURN = AXIS;

var<private> sketch: array<vec2<Cells>, SIZE>;
const TILES = 0;
const RISERS = 1;

// What moves along the columns would do: see `Merges`.
struct ColumnMerges {
    of_floor: u32,
    of_risers: u32,
    has_pair: bool,
}

// `merge`, but into the sketch. Its `of_risers` has only those that the sketch does not show.
fn sketch_merges(floor_rank: u32) -> ColumnMerges {
    let floor = splat(floor_rank);
    let riser = splat(floor_rank + 1u);
    var last: Ranks = ranks[0];
    var single: Cells = filled(last);
    var counts: ColumnMerges = ColumnMerges();
    var any_pairs: Cells = 0u;
    for (var row: i32 = 1; row < SIZE; row++) { // unroll
        let tiles = filled(ranks[row]);
        let same = tiles & ~differing(ranks[row], last);
        let pairs = same & single;
        let is_floor = ~differing(last, floor);
        let is_riser = ~differing(last, riser);
        let written = tiles & single;
        sketch[row - 1] = vec2(written, written & blend(pairs, is_floor, is_riser));
        counts.of_floor += countOneBits(pairs & is_floor);
        // D leaves the odd tile of a run at its other end. That puts one riser where the sketch has
        // none, so each run of three is taken to add a pair.
        counts.of_risers += countOneBits(same & (is_riser | (is_floor & ~single)));
        any_pairs |= pairs;
        last = blend_ranks(tiles, ranks[row], last);
        single = (single | tiles) & ~pairs;
    }
    sketch[SIZE - 1] = vec2(single, single & ~differing(last, riser));
    counts.has_pair = any_pairs != 0u;
    return counts;
}

// `close_holes`, for the sketch.
fn raise_sketch() {
    for (var step: i32 = 1; step < SIZE; step *= 2) { // unroll
        var rising: Cells = ~sketch[step - 1][TILES];
        for (var row: i32 = step; row < SIZE; row++) { // unroll
            rising ^= select(0u, ~sketch[row][TILES], (row + 1) % step == 0);
            sketch[row - step] |= sketch[row] & vec2(rising);
            sketch[row] &= vec2(~rising);
        }
    }
}

// Moves each column's risers down by the number of gaps below its tiles, one bit of that at a time.
fn lower_risers() {
    for (var step: i32 = 1; step < SIZE; step *= 2) { // unroll
        var falling: Cells = 0u;
        for (var gaps: i32 = step; gaps < SIZE + 1; gaps += step) { // unroll
            falling ^= ~sketch[SIZE - gaps][TILES];
        }
        for (var height: i32 = 1; height < SIZE + 1; height++) { // unroll
            let row = SIZE - height;
            let above = select(0u, sketch[max(row - step, 0)][RISERS], row >= step);
            sketch[row][RISERS] = blend(falling, above, sketch[row][RISERS]);
        }
    }
}

// Three in a row count as two pairs, which errs on the safe side.
fn pairs_in_row(risers: Cells, tiles: Cells) -> u32 {
    return countOneBits(risers & successors(risers, ~tiles));
}

fn count_in_columns(floor_rank: u32) -> ColumnMerges {
    var counts: ColumnMerges = sketch_merges(floor_rank);
    raise_sketch();
    // The pairs that a second move merges: along the columns, or along the rows after U or after D.
    var second: vec3<u32> = vec3(0u);
    var single: Cells = 0u;
    for (var row: i32 = 0; row < SIZE; row++) { // unroll
        second.x += countOneBits(sketch[row][RISERS] & single);
        second.y += pairs_in_row(sketch[row][RISERS], sketch[row][TILES]);
        single = sketch[row][RISERS] & ~single;
    }
    lower_risers();
    for (var row: i32 = 0; row < SIZE; row++) { // unroll
        second.z += pairs_in_row(sketch[row][RISERS], sketch[SIZE - 1 - row][TILES]);
    }
    counts.of_risers += max(second.x, max(second.y, second.z));
    return counts;
}

fn count_merges(direction: Direction, floor_rank: u32) -> Merges {
    let same = count_in_columns(floor_rank);
    keep(direction);
    turn(AS_PACKED, AXIS);
    let other = count_in_columns(floor_rank);
    keep(AXIS);
    return Merges(vec2(same.of_floor, other.of_floor), vec2(same.of_risers, other.of_risers), same.has_pair);
}
