// The first stage: turns each uploaded board into bit planes, and finds its limits.
//
// Only the differences between a board's ranks matter, so its lowest tile becomes rank 1. Four
// planes then hold nearly every real board.

// The host's own bytes: a rank for each cell, row after row and board after board.
@group(0) @binding(1) var<storage, read> uploaded: array<u32>;

const EACH_BYTE = 0x01010101u;
// A board's sum is taken with this many bits below its largest tile. 1,024 cells still fit a word.
const SUM_BITS = 20u;

// Four cells of a row, a byte each. Those beyond the board are empty.
fn four_cells(board: u32, row: u32, column: u32) -> u32 {
    if row >= job.size || column >= job.size {
        return 0u;
    }
    let first = (board * job.size + row) * job.size + column;
    let skipped = 8u * (first % 4u);
    var bytes: u32 = uploaded[first / 4u] >> skipped;
    if skipped > 0u {
        bytes |= uploaded[first / 4u + 1u] << (32u - skipped);
    }
    return extractBits(bytes, 0u, 8u * min(job.size - column, 4u));
}

fn each_byte(bytes: u32) -> vec4<u32> {
    return (vec4(bytes) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu);
}

// One less than the rank of the lowest tile, and the rank of the largest. With no tile both are 0.
fn base_and_start(board: u32) -> vec2<u32> {
    var below: vec4<u32> = vec4(0xffu);
    var largest: vec4<u32> = vec4(0u);
    for (var quad: u32 = 0u; quad < u32(SIZE * SIZE / 4); quad++) {
        let cells = each_byte(four_cells(board, quad / u32(SIZE / 4), 4u * (quad % u32(SIZE / 4))));
        // An empty cell wraps round, and so is never the lowest.
        below = min(below, cells - 1u);
        largest = max(largest, cells);
    }
    let start = max(max(largest.x, largest.y), max(largest.z, largest.w));
    return vec2(min(min(min(below.x, below.y), min(below.z, below.w)), start), start);
}

// One row as planes, lowered by `base`. Its tiles are added to `sum`, each rounded up.
fn pack_row(board: u32, row: u32, base: u32, start: u32, sum: ptr<function, vec4<u32>>) -> Ranks {
    var planes: Ranks = Ranks();
    for (var column: u32 = 0u; column < u32(SIZE); column += 4u) {
        let bytes = four_cells(board, row, column);
        let is_tile = ((bytes + 0x7fu * EACH_BYTE) >> 7u) & EACH_BYTE;
        *sum += each_byte(is_tile) << (SUM_BITS - min(start - each_byte(bytes), vec4(SUM_BITS)));
        let lowered = bytes - is_tile * base;
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unroll
            // The product gathers the lowest bit of each byte in its top four bits.
            planes[plane] |= ((((lowered >> u32(plane)) & EACH_BYTE) * 0x10204080u) >> 28u) << column;
        }
    }
    return planes;
}

@compute @workgroup_size(WORKGROUP)
fn pack(@builtin(global_invocation_id) id: vec3<u32>) {
    let board = id.x;
    if board >= job.boards {
        return;
    }
    let range = base_and_start(board);
    let base = range.x;
    let start = range.y;
    var sum: vec4<u32> = vec4(0u);
    for (var first: u32 = 0u; first < u32(SIZE); first += 4u) {
        var rows: array<Ranks, 4>;
        for (var row: i32 = 0; row < 4; row++) { // unroll
            rows[row] = pack_row(board, first + u32(row), base, start, &sum);
        }
        store_rows(board, first, rows);
    }

    // No tile outgrows the sum of all, or doubles twice in a move.
    let doublings = firstLeadingBit(((sum.x + sum.y + sum.z + sum.w) >> SUM_BITS) | 1u);
    let ceiling = start + min(doublings, job.depth);
    progress.entries[board].limits = base | (start << 8u) | (ceiling << 16u) | IS_PACKED;
    atomicStore(&progress.entries[board].best, score_of(start, 0u));
    // The planes need no room for the ceiling itself. Once a board reaches that, nothing that
    // becomes of its cells can change its score.
    if ceiling - base > (1u << u32(PLANES)) {
        atomicMax(&progress.counters.needed_planes, firstLeadingBit(ceiling - base - 1u) + 1u);
    }
}
