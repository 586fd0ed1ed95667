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

// An answer and its line, packed so that the best is the largest and one `atomicMax` keeps it:
//
//     rank (8 bits) | 15 - length (4 bits) | line, inverted (20 bits)
alias Score = u32;

fn score_of(rank: u32, length: u32, line: Line) -> Score {
    return (rank << 24u) | ((15u - length) << 20u) | (~line >> 12u);
}

fn rank_of(score: Score) -> u32 {
    return score >> 24u;
}

fn length_of(score: Score) -> u32 {
    return 15u - ((score >> 20u) & 15u);
}

fn line_of(score: Score) -> Line {
    return ~score << 12u;
}
