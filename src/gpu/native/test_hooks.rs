//! What tests need to see: the shaders' source, and whole boards after their slides.

use super::platform;
use crate::error::SolveError;
use crate::gpu::Kernel;
use crate::gpu::portable::buffers::Buffers;
use crate::gpu::portable::layout::{LINE_BITS, Shape};
use crate::gpu::portable::pack::Packed;
use crate::gpu::portable::pipeline::Pipeline;
use crate::gpu::portable::unroll::unroll;
use crate::gpu::portable::{shader, tree};
use crate::puzzle::{Batch, Board, Direction, MAX_DEPTH};
use crate::simd::VectorLevel;

/// Plays a line on each board, which the kernels never write out.
const PLAY: &str = "
@group(0) @binding(3) var<storage, read> lines: array<vec2<u32>>;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let line = lines[id.x].x;
    let moves = lines[id.x].y;
    load_board(id.x);
    for (var index: u32 = 0u; index < moves; index++) {
        play(move_before(line, index), move_at(line, index), 0u);
        keep(move_at(line, index));
    }
    transpose_if(move_before(line, moves) >= 2u);
    store_board(id.x);
}
";

/// The size that the host takes the shaders' `Lane` to have.
pub const LANE_BYTES: usize = tree::LANE_BYTES;

/// The WGSL of `kernel` as it is written, and as a device is given it.
pub fn shader_sources(kernel: Kernel, size: usize, planes: usize) -> [String; 2] {
    let shape = Shape { size, planes };
    [
        shader::as_written(kernel, shape),
        shader::source(kernel, shape),
    ]
}

/// Each board after its line, by the shaders' slide, in at least `planes` planes. The boards share
/// a size that 4 divides.
pub fn shader_play(
    cases: &[(Board, Vec<Direction>)],
    planes: usize,
) -> Result<Vec<Board>, SolveError> {
    let (batch, size): (Batch, _) = (
        cases.iter().map(|case| &case.0).collect(),
        cases[0].0.size(),
    );
    let (indices, least) = (Vec::from_iter(0..cases.len()), Shape { size, planes });
    let packed = Packed::new(
        VectorLevel::best(),
        batch.view(),
        &indices,
        MAX_DEPTH,
        least,
    );
    let lines = Vec::from_iter(cases.iter().map(|(_, line)| {
        let (bits, moves) = (
            line.iter().fold(0, |bits, &next| bits << 2 | next as u32),
            line.len() as u32,
        );
        [bits << (LINE_BITS - 2 * moves), moves]
    }));

    let (device, shape) = (platform::open(None, |_| true)?, packed.shape);
    let source = unroll(&shader::with_shared_parts(PLAY, shape));
    let pipeline = Pipeline::compile(&device, Kernel::Sequences, shape, &source)?;
    let (mut buffers, bytes) = (Buffers::new(&device), size_of_val(&packed.words[..]));
    buffers.job.reserve(&device, 1);
    buffers.results.reserve(&device, bytes);
    buffers.boards.write(
        &device,
        0,
        [bytemuck::cast_slice(&packed.words)].into_iter(),
    );
    buffers
        .work
        .write(&device, 0, [bytemuck::cast_slice(&lines)].into_iter());
    let mut encoder = device.encoder();
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline.stages[0]);
    pass.set_bind_group(0, &pipeline.bind(&device, &buffers), &[]);
    pass.dispatch_workgroups(cases.len() as u32, 1, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(
        &buffers.boards.raw,
        0,
        &buffers.results.raw,
        0,
        bytes as u64,
    );
    let read = buffers.read_results(&device, encoder, bytes, bytemuck::pod_collect_to_vec);
    let words: Vec<u32> = pollster::block_on(read)?;

    let boards = words.chunks(shape.words()).zip(&packed.entries);
    Ok(Vec::from_iter(
        boards.map(|(words, entry)| unpack(words, shape, entry.base())),
    ))
}

fn unpack(words: &[u32], shape: Shape, base: u8) -> Board {
    let rank = |cell: usize| {
        let bit = |plane| {
            let (first, shift) = shape.locate(plane);
            (words[first + cell / shape.size] >> (shift + cell % shape.size) & 1) << plane
        };
        match (0..shape.planes).map(bit).sum::<u32>() as u8 {
            0 => 0,
            lowered => lowered + base,
        }
    };
    Board::from_ranks(shape.size, Vec::from_iter((0..shape.size.pow(2)).map(rank)))
}
