// The mass bound for both axes, from one read-only pass. `src/cpu/survey.rs` is its twin.
//
// With `left` moves to go, the goal can only be built from tiles of rank `goal - left` (the
// floor) and up. After the next move, a floor tile counts only if that move merged it.

// Sets of moves, with U highest so that `firstLeadingBit` finds the first in order.
const VERTICAL = 0xcu;
const HORIZONTAL = 0x3u;

// Four lines being scanned for merges of floor tiles, a byte each.
struct Pairs {
    // The top bit is set while a line's last tile is a floor tile with no partner.
    open: u32,
    count: u32,
}

fn scan(before: Pairs, block: Block, floor_rank: u32) -> Pairs {
    var pairs: Pairs = before;
    for (var row: i32 = 0; row < 4; row++) { // unroll
        let filled = at_least(block[row], 1u);
        let on_floor = filled & ~at_least(block[row] ^ (floor_rank * ONES), 1u);
        pairs.count += (pairs.open & on_floor) >> 7u;
        pairs.open = blend(pairs.open, ~filled, on_floor) & TOP_BITS;
    }
    return pairs;
}

fn bytes_of(word: u32) -> vec4<u32> {
    return (vec4(word) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu);
}

// The mass of four cells' tiles above the floor, in units of the rank just above it.
fn mass_of(cells: u32, floor_rank: u32) -> vec4<u32> {
    let raised = cells + (128u - floor_rank) * ONES;
    let heights = raised & spread(raised & TOP_BITS);
    return (vec4(1u) << bytes_of(heights)) >> vec4(1u);
}

// The moves after which `goal` may still be within reach. With one move left this is exact.
fn promising_moves(goal: u32, left: u32) -> u32 {
    let floor_rank = max(goal, left) - left;
    var masses: vec4<u32> = vec4(0u);
    var down: Pairs = Pairs(0u, 0u);
    var across: Pairs = Pairs(0u, 0u);
    for (var strip: i32 = 0; strip < BLOCKS; strip++) { // unroll
        down.open = 0u;
        across.open = 0u;
        for (var along: i32 = 0; along < BLOCKS; along++) { // unroll
            down = scan(down, board[along][strip], floor_rank);
            across = scan(across, transpose_block(board[strip][along]), floor_rank);
            for (var row: i32 = 0; row < 4; row++) { // unroll
                masses += mass_of(board[along][strip][row], floor_rank);
            }
        }
    }
    let needed = 1u << (goal - floor_rank - 1u);
    let columns = dot(masses + bytes_of(down.count), vec4(1u)) >= needed;
    let rows = dot(masses + bytes_of(across.count), vec4(1u)) >= needed;
    return select(0u, select(VERTICAL, HORIZONTAL, transposed), columns)
        | select(0u, select(HORIZONTAL, VERTICAL, transposed), rows);
}
