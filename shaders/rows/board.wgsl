// The layout for sizes above 8: a word of a plane is one row, and every move is a slide upward.
//
// In memory a row's planes lie side by side, each WIDTH bits wide, in ROW_WORDS words. A board is
// the first word of every row, then the second, and so on. The host prepends both constants.

const PLANES_PER_WORD = 32 / WIDTH;
const COLUMNS = 0xffffffffu >> u32(32 - WIDTH);
// A board lies as this move would leave it: upright.
const AS_PACKED: Direction = 0u;

fn side_by_side(row: Ranks) -> array<u32, ROW_WORDS> {
    var words: array<u32, ROW_WORDS>;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
        words[plane / PLANES_PER_WORD] |= row[plane] << u32(plane % PLANES_PER_WORD * WIDTH);
    }
    return words;
}

// Writes four rows of a new board, from row `first`.
fn store_rows(board: u32, first: u32, rows: array<Ranks, 4>) {
    let words = array(side_by_side(rows[0]), side_by_side(rows[1]), side_by_side(rows[2]), side_by_side(rows[3]));
    for (var word: i32 = 0; word < ROW_WORDS; word++) { // unroll
        boards[board * BOARD_QUADS + (u32(word * SIZE) + first) / 4u] =
            vec4(words[0][word], words[1][word], words[2][word], words[3][word]);
    }
}

// Swaps rows with columns, by exchanging ever larger blocks across the diagonal. Invocations
// differ in `wanted`, so it empties a mask and takes no branch.
fn transpose_if(wanted: bool) {
    for (var top: i32 = 0; top < BOARD_WORDS; top += SIZE) { // unroll
        var square: array<u32, WIDTH>;
        for (var row: i32 = 0; row < SIZE; row++) { // unroll
            square[row] = stored[top + row];
        }
        for (var block: i32 = 1; block < WIDTH; block *= 2) { // unroll
            let left = select(0u, even_blocks(block), wanted);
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
            stored[top + row] = square[row];
        }
    }
}

fn turn_upside_down_if(wanted: bool) {
    for (var top: i32 = 0; top < BOARD_WORDS; top += SIZE) { // unroll
        for (var row: i32 = 0; row < SIZE - row; row++) { // unroll
            let upper = stored[top + row];
            let lower = stored[top + SIZE - 1 - row];
            stored[top + row] = select(upper, lower, wanted);
            stored[top + SIZE - 1 - row] = select(lower, upper, wanted);
        }
    }
}

// Fills `ranks` from `stored`, with the wall of `direction` at the top. A stored board is transposed
// if its `previous` move was L or R.
fn turn(previous: Direction, direction: Direction) {
    transpose_if(((previous ^ direction) & AXIS) != 0u);
    turn_upside_down_if((direction & SIDE) != 0u);
    for (var row: i32 = 0; row < SIZE; row++) { // unroll
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
            let word = stored[plane / PLANES_PER_WORD * SIZE + row];
            ranks[row][plane] = (word >> u32(plane % PLANES_PER_WORD * WIDTH)) & COLUMNS;
        }
    }
}

// Fills `stored` from `ranks`, after a move in `direction`.
fn keep(direction: Direction) {
    for (var row: i32 = 0; row < SIZE; row++) { // unroll
        let words = side_by_side(ranks[row]);
        for (var word: i32 = 0; word < ROW_WORDS; word++) { // unroll
            stored[word * SIZE + row] = words[word];
        }
    }
    turn_upside_down_if((direction & SIDE) != 0u);
}
