// Moves, lines of moves, and the scores that rank them.

// U, D, L, R = 0 to 3.
alias Direction = u32;
// Set for a horizontal move, and for one toward the far wall.
const AXIS = 2u;
const SIDE = 1u;

// Two bits a move, the first move highest, and zeros after the last.
alias Line = u32;

fn move_at(line: Line, index: u32) -> Direction {
    return (line << (2u * index)) >> 30u;
}

// The move that a board has behind it when move `index` is due. It tells how the board lies.
fn move_before(line: Line, index: u32) -> Direction {
    return move_at((AS_PACKED << 30u) | (line >> 2u), index);
}

// A line's place among best lines: the shorter first, and then by its moves. It is a 1 and then the
// moves, less the last one's side. Both sides make that move's merge, so a best line ends in U or L.
//
//     no move  0        U  10        L  11        U U  1 00 0        R L  1 11 1
alias Order = u32;

// Each shift is made in halves, since a shift by 32 does nothing.
fn order_of(length: u32, line: Line) -> Order {
    return ((0x80000000u | (line >> 1u)) >> (16u - length)) >> (16u - length);
}

fn length_of(order: Order) -> u32 {
    return 16u - countLeadingZeros(order) / 2u;
}

// An answer and its line, packed so that the best is the largest and one `atomicMax` keeps it:
//
//     rank (8 bits) | order, inverted (24 bits)
alias Score = u32;

// What a score keeps of any line of more than 12 moves. No best line has this order of its own,
// since it starts with 11 moves to the right.
const LONG = 0xffffffu;

fn score_of(rank: u32, order: Order) -> Score {
    return (rank << 24u) | (LONG - min(order, LONG));
}

fn rank_of(score: Score) -> u32 {
    return score >> 24u;
}
