// One board in one invocation's registers, and the turns that make any move a slide upward.
//
// A cell holds a rank: 0 if it is empty, and one more for each doubling of its tile. A row is kept
// as bit planes, so one instruction serves all of its columns:
//
//     column     3  2  1  0
//     rank       5  0  3  1
//     plane 0    1  0  1  1
//     plane 1    0  0  1  0
//     plane 2    1  0  0  0
//
// The host prepends these constants:
//
//     SIZE        a multiple of 4; a smaller board is padded with empty cells
//     PLANES      the bits of a rank
//     WIDTH       the bits that a plane takes in memory: SIZE, up to a power of two
//     ROW_WORDS   the words that a row takes in memory, with its planes side by side
//
// An array stays out of scratch memory only if every index is a constant. WGSL has no pragma for
// that, so the host writes out each loop that is marked `unroll`.

const PLANES_PER_WORD = 32 / WIDTH;
const COLUMNS = 0xffffffffu >> u32(32 - WIDTH);
const QUADS = SIZE / 4;
const BOARD_QUADS = u32(ROW_WORDS * QUADS);

// A word of each of four rows. A board is the first word of every row, then the second, and so on.
alias Quad = vec4<u32>;
// A set of columns: bit c stands for column c.
alias Columns = u32;
alias Row = array<Columns, PLANES>;

@group(0) @binding(1) var<storage, read_write> boards: array<Quad>;

// The board as memory holds it. Turns work on this form, in which a narrow board is fewer words.
var<private> stored: array<array<u32, SIZE>, ROW_WORDS>;
// The board as a slide needs it, a word for each plane of each row.
var<private> rows: array<Row, SIZE>;

fn blend(mask: u32, if_set: u32, if_clear: u32) -> u32 {
    return (if_set & mask) | (if_clear & ~mask);
}

// The row that holds `rank` in every column.
fn row_of(rank: u32) -> Row {
    var row: Row;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        row[plane] = 0u - ((rank >> u32(plane)) & 1u);
    }
    return row;
}

fn filled(row: Row) -> Columns {
    var columns: Columns = 0u;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        columns |= row[plane];
    }
    return columns;
}

fn differing(one: Row, other: Row) -> Columns {
    var columns: Columns = 0u;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        columns |= one[plane] ^ other[plane];
    }
    return columns;
}

fn blend_rows(columns: Columns, if_set: Row, if_clear: Row) -> Row {
    var row: Row;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        row[plane] = blend(columns, if_set[plane], if_clear[plane]);
    }
    return row;
}

fn load_board(index: u32) {
    for (var word: i32 = 0; word < ROW_WORDS; word++) { // unroll
        for (var row: i32 = 0; row < SIZE; row += 4) { // unroll
            let quad = boards[index * BOARD_QUADS + u32(word * QUADS + row / 4)];
            stored[word][row] = quad.x;
            stored[word][row + 1] = quad.y;
            stored[word][row + 2] = quad.z;
            stored[word][row + 3] = quad.w;
        }
    }
}

fn store_board(index: u32) {
    for (var word: i32 = 0; word < ROW_WORDS; word++) { // unroll
        for (var row: i32 = 0; row < SIZE; row += 4) { // unroll
            boards[index * BOARD_QUADS + u32(word * QUADS + row / 4)] = Quad(
                stored[word][row], stored[word][row + 1], stored[word][row + 2], stored[word][row + 3]);
        }
    }
}

// Swaps rows with columns, by exchanging ever larger blocks across the diagonal. Invocations
// differ in `wanted`, so it empties a mask and takes no branch.
fn transpose_if(wanted: bool) {
    for (var word: i32 = 0; word < ROW_WORDS; word++) { // unroll
        var square: array<u32, WIDTH>;
        for (var row: i32 = 0; row < SIZE; row++) { // unroll
            square[row] = stored[word][row];
        }
        for (var block: i32 = 1; block < WIDTH; block *= 2) { // unroll
            // 0x5555..., 0x3333..., 0x0f0f... and so on.
            let left = select(0u, 0xffffffffu / ((1u << u32(block)) + 1u), wanted);
            let right = left << u32(block);
            for (var first: i32 = 0; first < block; first++) { // unroll
                for (var row: i32 = first; row < WIDTH; row += block + block) { // unroll
                    let upper = square[row];
                    let lower = square[row + block];
                    square[row] = blend(right, lower << u32(block), upper);
                    square[row + block] = blend(left, upper >> u32(block), lower);
                }
            }
        }
        for (var row: i32 = 0; row < SIZE; row++) { // unroll
            stored[word][row] = square[row];
        }
    }
}

fn turn_upside_down_if(wanted: bool) {
    for (var word: i32 = 0; word < ROW_WORDS; word++) { // unroll
        for (var row: i32 = 0; row < SIZE - row; row++) { // unroll
            let upper = stored[word][row];
            let lower = stored[word][SIZE - 1 - row];
            stored[word][row] = select(upper, lower, wanted);
            stored[word][SIZE - 1 - row] = select(lower, upper, wanted);
        }
    }
}

fn unpack_rows() {
    for (var row: i32 = 0; row < SIZE; row++) { // unroll
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
            let word = stored[plane / PLANES_PER_WORD][row];
            rows[row][plane] = (word >> u32(plane % PLANES_PER_WORD * WIDTH)) & COLUMNS;
        }
    }
}

fn pack_rows() {
    for (var row: i32 = 0; row < SIZE; row++) { // unroll
        for (var word: i32 = 0; word < ROW_WORDS; word++) { // unroll
            stored[word][row] = 0u;
        }
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
            stored[plane / PLANES_PER_WORD][row] |= rows[row][plane] << u32(plane % PLANES_PER_WORD * WIDTH);
        }
    }
}
