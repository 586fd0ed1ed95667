//! What tests need to see: the shaders' source, and whole boards after their slides.

use std::ops::ControlFlow;

use pollster::block_on;

use super::platform;
use crate::error::SolveError;
use crate::gpu::Kernel;
use crate::gpu::portable::buffers::Buffers;
use crate::gpu::portable::pipeline::Pipeline;
use crate::gpu::portable::shader;
use crate::gpu::portable::shape::Shape;
use crate::gpu::portable::structs::Job;
use crate::gpu::portable::submitter::{Dispatches, Submitter};
use crate::puzzle::{Batch, Board, Direction};

/// Takes the place of the `sequences` kernel, which never writes a board out.
const PLAY: &str = "
@compute @workgroup_size(1)
fn play_lines(@builtin(global_invocation_id) id: vec3<u32>) {
    let line = lines[2u * id.x];
    let length = select(0u, lines[2u * id.x + 1u], has_enough_planes() && id.x < job.boards);
    load_board(id.x);
    for (var index: u32 = 0u; index < length; index++) {
        turn(move_before(line, index), move_at(line, index));
        slide(0u);
        keep(move_at(line, index));
    }
    turn(move_before(line, length), AS_PACKED);
    keep(AS_PACKED);
    store_board(id.x);
}
";

/// The WGSL of `kernel` as it is written, and as a device is given it.
pub fn shader_sources(kernel: Kernel, size: usize, planes: usize, depth: u8) -> [String; 2] {
    let shape = Shape {
        planes,
        ..Shape::new(size, depth)
    };
    [shader::as_written, shader::source].map(|source| source(kernel, shape))
}

/// Each board after its line, by the shaders' packing and slide. The boards share a size, and
/// `planes` must hold every tile that the lines make.
pub fn shader_play(
    cases: &[(Board, Vec<Direction>)],
    planes: usize,
) -> Result<Vec<Board>, SolveError> {
    let batch = Batch::from_iter(cases.iter().map(|case| &case.0));
    let size = cases[0].0.size();
    let shape = Shape {
        planes,
        ..Shape::new(size, 0)
    };
    let lines = Vec::from_iter(cases.iter().map(|(_, line)| {
        let bits = line.iter().fold(0, |bits, &next| bits << 2 | next as u32);
        [bits.rotate_right(2 * line.len() as u32), line.len() as u32]
    }));

    let device = platform::open(None, |_| true)?;
    let source = shader::source(Kernel::Sequences, shape).replace("fn play_lines", "fn unused");
    let pipeline = Pipeline::compile(&device, Kernel::Sequences, shape, &(source + PLAY))?;
    let (mut buffers, bytes) = (Buffers::new(&device), cases.len() * shape.board_bytes());
    let mut ranks = batch.view().all_ranks().to_vec();
    ranks.resize(ranks.len().next_multiple_of(4) + 4, 0);
    buffers.uploaded.write(&device, &ranks);
    buffers.work.write(&device, bytemuck::cast_slice(&lines));
    buffers.results.reserve(&device, bytes);
    let mut submitter = Submitter {
        device: &device,
        pipeline: &pipeline,
        buffers: &mut buffers,
        encoder: device.encoder("test"),
        has_upload: false,
        is_packed: false,
        stopwatch: None,
        watcher: &|_| ControlFlow::Continue(()),
        phases: &mut Default::default(),
    };
    let job = Job {
        boards: cases.len() as u32,
        size: size as u32,
        ..Job::default()
    };
    let dispatches = Dispatches {
        workgroups: &[[job.boards, 1]],
        rounds: 1,
        may_be_last: false,
    };
    block_on(submitter.submit(job, dispatches)).map_err(|_| SolveError::device("it stopped"))?;
    let (boards, results) = (
        &submitter.buffers.boards.raw,
        &submitter.buffers.results.raw,
    );
    submitter
        .encoder
        .copy_buffer_to_buffer(boards, 0, results, 0, bytes as u64);
    block_on(submitter.read_back(bytes))?;

    let stored = buffers.mapped_results(bytes)?;
    let played = stored.chunks(shape.board_bytes()).zip(cases);
    Ok(played
        .map(|(stored, (before, _))| unpack(stored, shape, before))
        .collect())
}

/// The board that `stored` holds, which was `before` when it was packed. It keeps its padding.
fn unpack(stored: &[u8], shape: Shape, before: &Board) -> Board {
    let lowest = before.ranks().iter().filter(|&&rank| rank > 0).min();
    let Shape { size, planes, .. } = shape;
    let rank = |cell: usize| {
        let bit = |plane: usize| {
            let in_row = plane * shape.width();
            let at = match shape.has_bitboards() {
                true => plane * size * size + cell,
                false => 32 * (in_row / 32 * size + cell / size) + in_row % 32 + cell % size,
            };
            (stored[at / 8] >> (at % 8) & 1) << plane
        };
        match (0..planes).map(bit).sum() {
            0 => 0,
            lowered => lowered + lowest.unwrap_or(&1) - 1,
        }
    };
    Board::from_ranks(size, Vec::from_iter((0..size * size).map(rank)))
}
