//! One stream of work's buffers, reused from batch to batch.

use wgpu::BufferUsages;

use super::device::Device;
use super::layout::{Job, Packed, Tally};
use super::shader::WORKGROUP;
use crate::error::SolveError;

pub(super) struct Buffers {
    job: wgpu::Buffer,
    cells: wgpu::Buffer,
    tallies: wgpu::Buffer,
    staging: wgpu::Buffer,
}

impl Buffers {
    pub fn new(device: &Device) -> Self {
        Self {
            job: device.buffer(size_of::<Job>(), BufferUsages::UNIFORM),
            cells: device.buffer(0, BufferUsages::STORAGE),
            tallies: device.buffer(0, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            staging: device.buffer(0, BufferUsages::MAP_READ),
        }
    }

    /// Stages the boards. They travel with the next submission.
    pub fn upload(&mut self, device: &Device, packed: &Packed) {
        let tallies: &[u8] = bytemuck::cast_slice(&packed.tallies);
        for (buffer, bytes) in [
            (&mut self.cells, packed.cells.len()),
            (&mut self.tallies, tallies.len()),
            (&mut self.staging, tallies.len()),
        ] {
            if buffer.size() < bytes as u64 {
                *buffer = device.buffer(bytes.next_power_of_two(), buffer.usage());
            }
        }
        device.queue.write_buffer(&self.cells, 0, &packed.cells);
        device.queue.write_buffer(&self.tallies, 0, tallies);
    }

    pub fn dispatch(
        &self,
        device: &Device,
        pipeline: &wgpu::ComputePipeline,
        job: &Job,
        timestamp_writes: Option<wgpu::ComputePassTimestampWrites<'_>>,
    ) -> Result<wgpu::SubmissionIndex, SolveError> {
        device
            .queue
            .write_buffer(&self.job, 0, bytemuck::bytes_of(job));
        let buffers = [
            &self.job,
            &self.cells,
            device.lines(job.given),
            &self.tallies,
        ];
        let entries: Vec<_> = (0..)
            .zip(buffers)
            .map(|(binding, buffer)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        let layout = &pipeline.get_bind_group_layout(0);
        let bindings = device.raw.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        device.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
                label: None,
                timestamp_writes,
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.dispatch_workgroups(job.invocations.div_ceil(WORKGROUP), 1, 1);
        })
    }

    pub fn read_back(&self, device: &Device, boards: usize) -> Result<Vec<Tally>, SolveError> {
        device.read(&self.tallies, &self.staging, boards)
    }
}
