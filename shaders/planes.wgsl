// One board in one invocation's registers, as bit planes.
//
// A cell holds a rank: 0 if it is empty, and one more for each doubling of its tile. A plane has one
// bit of each cell's rank, so one instruction serves up to 32 cells:
//
//     cell       3  2  1  0
//     rank       5  0  3  1
//     plane 0    1  0  1  1
//     plane 1    0  0  1  0
//     plane 2    1  0  0  0
//
// Which cells share a word is up to the layout: `bitboards/` up to size 8, and `rows/` above. Each
// defines AS_PACKED, `store_rows`, `turn`, `slide`, `keep` and, for `tree`, `count_merges` with its
// two constants. The host prepends:
//
//     SIZE          a multiple of 4; a smaller board is padded with empty cells
//     PLANES        the bits of a rank
//     MOST_MOVES    the greatest depth that the shader serves
//     PLANE_WORDS   the words of one plane, in `ranks`
//     BOARD_WORDS   the words of the whole board, in `stored`
//
// An array stays out of scratch memory only if every index is a constant. WGSL has no pragma for
// that, so the host writes out each loop that is marked `unroll`.

// A set of the cells of one word.
alias Cells = u32;
// The ranks of those cells: the same word of each plane.
alias Ranks = array<Cells, PLANES>;

// The board as a slide needs it.
var<private> ranks: array<Ranks, PLANE_WORDS>;
// The board as memory holds it, with narrow planes side by side in a word.
var<private> stored: array<u32, 4 * BOARD_QUADS>;

const BOARD_QUADS = u32(BOARD_WORDS + 3) / 4u;
@group(0) @binding(2) var<storage, read_write> boards: array<vec4<u32>>;

fn load_board(index: u32) {
    for (var word: i32 = 0; word < BOARD_WORDS; word += 4) { // unroll
        let quad = boards[index * BOARD_QUADS + u32(word / 4)];
        for (var part: i32 = 0; part < 4; part++) { // unroll
            stored[word + part] = quad[part];
        }
    }
}

fn store_board(index: u32) {
    for (var word: i32 = 0; word < BOARD_WORDS; word += 4) { // unroll
        boards[index * BOARD_QUADS + u32(word / 4)] =
            vec4(stored[word], stored[word + 1], stored[word + 2], stored[word + 3]);
    }
}

// What the pruning rules need to know about a slide.
struct Effect {
    changed: bool,
    // Three equal tiles stood in a run, gaps aside.
    met_three: bool,
    // Two tiles of the watched rank merged.
    grew: bool,
}

fn blend(mask: u32, if_set: u32, if_clear: u32) -> u32 {
    return (if_set & mask) | (if_clear & ~mask);
}

// Alternate blocks of `width` bits, from the lowest: 0x5555..., 0x3333..., 0x0f0f... and so on.
fn even_blocks(width: i32) -> u32 {
    return 0xffffffffu / ((1u << u32(width)) + 1u);
}

// Has the bit of the next tile after each of `tiles`, since a carry crosses the gaps. Bits that
// belong to no tile mean nothing.
fn successors(tiles: Cells, gaps: Cells) -> Cells {
    return gaps + (tiles << 1u);
}

// `rank` in every cell.
fn splat(rank: u32) -> Ranks {
    var all: Ranks;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        all[plane] = u32(extractBits(i32(rank), u32(plane), 1u));
    }
    return all;
}

fn filled(some: Ranks) -> Cells {
    var cells: Cells = 0u;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        cells |= some[plane];
    }
    return cells;
}

fn differing(one: Ranks, other: Ranks) -> Cells {
    var cells: Cells = 0u;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        cells |= one[plane] ^ other[plane];
    }
    return cells;
}

fn blend_ranks(cells: Cells, if_set: Ranks, if_clear: Ranks) -> Ranks {
    var blended: Ranks;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        blended[plane] = blend(cells, if_set[plane], if_clear[plane]);
    }
    return blended;
}
