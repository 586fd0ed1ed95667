//! A kernel compiled for one shape.

use wgpu::BufferBindingType;

use super::buffers::Buffers;
use super::device::Device;
use super::layout::Shape;
use super::pace::Pace;
use crate::error::SolveError;
use crate::gpu::Kernel;

const UNIFORM: BufferBindingType = BufferBindingType::Uniform;
const READ: BufferBindingType = BufferBindingType::Storage { read_only: true };
const WRITE: BufferBindingType = BufferBindingType::Storage { read_only: false };

pub struct Pipeline {
    pub kernel: Kernel,
    pub shape: Shape,
    /// One for each entry point, in the order in which they run.
    pub stages: Vec<wgpu::ComputePipeline>,
    pub pace: Pace,
    layout: wgpu::BindGroupLayout,
    bindings: usize,
}

impl Pipeline {
    /// `source` must have the entry points and bindings of `kernel`.
    pub fn compile(
        device: &Device,
        kernel: Kernel,
        shape: Shape,
        source: &str,
    ) -> Result<Self, SolveError> {
        let (entry_points, bindings): (&[_], &[_]) = match kernel {
            Kernel::Sequences => (&["main"], &[UNIFORM, WRITE, WRITE, READ]),
            Kernel::Tree => (&["search", "share"], &[UNIFORM, WRITE, WRITE, WRITE, WRITE]),
        };
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let layout = device
            .raw
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &Vec::from_iter((0..).zip(bindings).map(entry)),
            });
        Ok(Self {
            kernel,
            shape,
            stages: device.compile(source, entry_points, &layout)?,
            pace: Pace::default(),
            layout,
            bindings: bindings.len(),
        })
    }

    pub fn bind(&self, device: &Device, buffers: &Buffers) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(&buffers.bindings()[..self.bindings])
            .map(|(binding, buffer)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        device.raw.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }
}
