// The layout for sizes 4 and 8: a word of a plane holds four whole rows, and every move is a slide
// toward column 0, the lowest bit of a row.
//
//                 size 4: one word a plane         size 8: two words a plane
//     `ranks`     ---- ---- ---- ---- 3333 2222 1111 0000      33333333 22222222 11111111 00000000
//                                                              77777777 66666666 55555555 44444444
//
// The digits are rows. In memory the planes follow one another with no gap, so that a 4×4 board
// with four planes is two words.

const WORD_CELLS = 4 * SIZE;
const ALL_CELLS = 0xffffffffu >> u32(32 - WORD_CELLS);
const FIRST_COLUMN = ALL_CELLS / ((1u << u32(SIZE)) - 1u);
// A board lies as this move would leave it: upright.
const AS_PACKED: Direction = AXIS;

// The first `count` cells of every row.
fn first_columns(count: i32) -> Cells {
    return FIRST_COLUMN * ((1u << u32(count)) - 1u);
}

// Takes four rows of a new board, from row `first`, and writes the board after its last.
fn store_rows(board: u32, first: u32, rows: array<Ranks, 4>) {
    ranks[0] = ranks[PLANE_WORDS - 1];
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        var word: Cells = 0u;
        for (var row: i32 = 0; row < 4; row++) { // unroll
            word |= rows[row][plane] << u32(row * SIZE);
        }
        ranks[PLANE_WORDS - 1][plane] = word;
    }
    if first == u32(SIZE - 4) {
        keep(AS_PACKED);
        store_board(board);
    }
}

// Swaps rows with columns, by exchanging ever larger blocks across the diagonal. Invocations
// differ in `wanted`, so it empties a mask and takes no branch.
fn transpose_if(wanted: bool) {
    for (var block: i32 = 1; block < 4; block *= 2) { // unroll
        let distance = u32(block * (SIZE - 1));
        let upper_right = select(0u, ~even_blocks(block) & even_blocks(block * SIZE), wanted);
        for (var word: i32 = 0; word < BOARD_WORDS; word++) { // unroll
            let unlike = (stored[word] ^ (stored[word] >> distance)) & upper_right;
            stored[word] ^= unlike ^ (unlike << distance);
        }
    }
    // The quarters of an 8×8 board are in two words.
    let left = select(0u, even_blocks(4), wanted);
    for (var word: i32 = 0; word < BOARD_WORDS; word += 2) { // unroll
        if SIZE == 8 {
            let unlike = ((stored[word] >> 4u) ^ stored[word + 1]) & left;
            stored[word] ^= unlike << 4u;
            stored[word + 1] ^= unlike;
        }
    }
}

// Fills `ranks` from `stored`, with the wall of `direction` at column 0. A stored board lies as its
// `previous` move needed it: transposed after U or D, and turned half way round after D or R.
fn turn(previous: Direction, direction: Direction) {
    transpose_if(((previous ^ direction) & AXIS) != 0u);
    let is_reversed = ((previous ^ direction) & SIDE) != 0u;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        for (var word: i32 = 0; word < PLANE_WORDS; word++) { // unroll
            let bit = (plane * PLANE_WORDS + word) * WORD_CELLS;
            // Reversing all of a plane's bits turns it half way round.
            let opposite = (plane * PLANE_WORDS + PLANE_WORDS - 1 - word) * WORD_CELLS;
            let reversed = reverseBits(stored[opposite / 32]) >> u32(32 - WORD_CELLS - opposite % 32);
            ranks[word][plane] = select(stored[bit / 32] >> u32(bit % 32), reversed, is_reversed) & ALL_CELLS;
        }
    }
}

// Fills `stored` from `ranks`. The board stays as it lies, whatever the move was.
fn keep(direction: Direction) {
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        for (var word: i32 = 0; word < PLANE_WORDS; word++) { // unroll
            let bit = (plane * PLANE_WORDS + word) * WORD_CELLS;
            stored[bit / 32] = select(stored[bit / 32], 0u, bit % 32 == 0) | (ranks[word][plane] << u32(bit % 32));
        }
    }
}
