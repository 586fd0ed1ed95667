// One board in one invocation's registers, and the turns that make any move a slide upward.
//
// The host prepends `const SIZE`, a multiple of 4. It pads smaller boards with empty cells,
// which shifts where tiles come to rest but not which of them meet.
//
// A cell is a byte: 0 if empty, else log2(tile) + 1, always below 128. A word is four cells of
// a row, and a block is four rows of a word, so a word holds one cell of each of four columns:
//
//     block.x   c3 c2 c1 c0    row 0
//     block.y   c3 c2 c1 c0    row 1
//     block.z   c3 c2 c1 c0    row 2
//     block.w   c3 c2 c1 c0    row 3
//
// An array stays out of scratch memory only if every index is a constant. WGSL has no pragma for
// that, so the host writes out each loop that is marked `unroll`.

const BLOCKS = SIZE / 4;
const ONES = 0x01010101u;
const TOP_BITS = 0x80808080u;

alias Block = vec4<u32>;

@group(0) @binding(1) var<storage, read> boards: array<Block>;

var<private> board: array<array<Block, BLOCKS>, BLOCKS>;

// How `board` lies relative to the starting board. A turn is never undone; the next move
// allows for it.
var<private> transposed: bool;
var<private> upside_down: bool;
var<private> mirrored: bool;

// The top bit of each byte whose cell is at least `rank`, which is at most 128.
fn at_least(cells: u32, rank: u32) -> u32 {
    return (cells + (128u - rank) * ONES) & TOP_BITS;
}

// Widens top bits into masks that cover a cell.
fn spread(top_bits: u32) -> u32 {
    return top_bits - (top_bits >> 7u);
}

fn blend(mask: u32, if_set: u32, if_clear: u32) -> u32 {
    return (if_set & mask) | (if_clear & ~mask);
}

fn transpose_block(block: Block) -> Block {
    let bytes = ((block.xz >> vec2(8u)) ^ block.yw) & vec2(0x00ff00ffu);
    let even = block.xz ^ (bytes << vec2(8u));
    let odd = block.yw ^ bytes;
    let upper = vec2(even.x, odd.x);
    let lower = vec2(even.y, odd.y);
    let halves = ((upper >> vec2(16u)) ^ lower) & vec2(0x0000ffffu);
    return Block(upper ^ (halves << vec2(16u)), lower ^ halves);
}

fn load_board(index: u32) {
    let first = index * u32(BLOCKS * BLOCKS);
    for (var row: i32 = 0; row < BLOCKS; row++) { // unroll
        for (var column: i32 = 0; column < BLOCKS; column++) { // unroll
            board[row][column] = boards[first + u32(row * BLOCKS + column)];
        }
    }
    transposed = false;
    upside_down = false;
    mirrored = false;
}

// Turns the board so that the wall of `direction` (U, D, L, R = 0 to 3) is at the top.
// Invocations differ in direction, so both steps are selects, not branches.
fn face(direction: u32) {
    let turn = (direction >= 2u) != transposed;
    let flip = ((direction & 1u) == 1u) != select(upside_down, mirrored, turn);
    mirrored = select(mirrored, upside_down, turn);
    upside_down = (direction & 1u) == 1u;
    transposed = direction >= 2u;

    for (var row: i32 = 0; row < BLOCKS; row++) { // unroll
        for (var column: i32 = row; column < BLOCKS; column++) { // unroll
            let above = board[row][column];
            let below = board[column][row];
            board[row][column] = select(above, transpose_block(below), turn);
            board[column][row] = select(below, transpose_block(above), turn);
        }
    }
    for (var column: i32 = 0; column < BLOCKS; column++) { // unroll
        var strip: array<Block, BLOCKS>;
        for (var row: i32 = 0; row < BLOCKS; row++) { // unroll
            strip[row] = select(board[row][column], board[BLOCKS - 1 - row][column].wzyx, flip);
        }
        for (var row: i32 = 0; row < BLOCKS; row++) { // unroll
            board[row][column] = strip[row];
        }
    }
}
