//! Lets tests see whole boards after the shader's slides, which the kernels never write out.

use super::buffers::Buffers;
use super::device::Device;
use super::layout::{Job, Packed};
use super::shader::{BLOCK, padded, with_shared_parts};
use crate::error::SolveError;
use crate::puzzle::{Batch, Board, Direction};

/// Plays a line, turns the board upright, and stores a word of it in each tally.
const PROBE: &str = "
fn turn_upright() {
    face(2u);
    face(0u);
}

@compute @workgroup_size(1)
fn main() {
    load_board(0u);
    for (var index: u32 = 0u; index < job.depth; index++) {
        play(move_at(lines[job.first_line], index), 0u);
    }
    turn_upright();
    for (var row: i32 = 0; row < SIZE; row++) { // unroll
        for (var column: i32 = 0; column < BLOCKS; column++) { // unroll
            tallies[row * BLOCKS + column].starting_rank = board[row / 4][column][row % 4];
        }
    }
}
";

/// Each board after its line. The boards share one size, a multiple of 4.
pub(crate) fn play(cases: &[(Board, Vec<Direction>)]) -> Result<Vec<Board>, SolveError> {
    let device = Device::open(None, |_| true)?;
    let size = padded(cases[0].0.size());
    let pipeline = device.compile(&with_shared_parts(PROBE, size))?;
    let (mut buffers, mut packed) = (Buffers::new(&device), Packed::default());
    let words = size * size / BLOCK;
    let play_one = |(board, line): &(Board, Vec<Direction>)| {
        packed.pack(Batch::from_iter([board]).view(), &vec![0; words], size);
        buffers.upload(&device, &packed);
        let first_line = line
            .iter()
            .fold(0, |index, &direction| index << 2 | direction as u32);
        let depth = line.len() as u32;
        let job = Job {
            first_line,
            invocations: 1,
            given: depth,
            depth,
            ..bytemuck::Zeroable::zeroed()
        };
        buffers.dispatch(&device, &pipeline, &job, None)?;
        let tallies = buffers.read_back(&device, words)?;
        let ranks: Vec<u8> = tallies
            .iter()
            .flat_map(|tally| tally.starting_rank.to_le_bytes())
            .collect();
        Ok(Board::from_ranks(size, ranks))
    };
    cases.iter().map(play_one).collect()
}
