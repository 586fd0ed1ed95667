//! Device buffers that are kept from batch to batch, and grow as needed.

use std::ops::Range;

use wgpu::BufferUsages;

use super::device::{Device, lost};
use super::structs::{Counters, Job};
use crate::error::SolveError;

/// Offsets in the readback buffer. A mapped range must start at a multiple of 8.
pub const SERIAL_OFFSET: usize = size_of::<Counters>();
pub const RESULTS_OFFSET: usize = (SERIAL_OFFSET + size_of::<u32>()).next_multiple_of(8);

pub struct Buffer {
    pub raw: wgpu::Buffer,
    label: &'static str,
}

impl Buffer {
    /// One for uploads starts mapped.
    pub fn new(device: &Device, label: &'static str, bytes: usize, usage: BufferUsages) -> Self {
        let raw = device.raw.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage,
            mapped_at_creation: bytes > 0 && usage.contains(BufferUsages::MAP_WRITE),
        });
        Self { raw, label }
    }

    /// Makes room for `bytes`. If that takes a new buffer, it returns the old one.
    pub fn reserve(&mut self, device: &Device, bytes: usize) -> Option<Self> {
        (self.raw.size() < bytes as u64).then(|| {
            let roomy = (bytes + bytes / 4).next_multiple_of(16);
            let bytes = roomy.min(device.largest_buffer());
            let grown = Self::new(device, self.label, bytes, self.raw.usage());
            std::mem::replace(self, grown)
        })
    }

    /// As [`Buffer::reserve`], but `encoder` carries the contents over.
    pub fn grow(&mut self, device: &Device, encoder: &mut wgpu::CommandEncoder, bytes: usize) {
        if let Some(old) = self.reserve(device, bytes) {
            encoder.copy_buffer_to_buffer(&old.raw, 0, &self.raw, 0, old.raw.size());
        }
    }

    /// Writes `bytes` at its start. They travel with the next submission.
    pub fn write(&mut self, device: &Device, bytes: &[u8]) {
        self.reserve(device, bytes.len());
        device.queue.write_buffer(&self.raw, 0, bytes);
    }

    /// Bytes of a buffer that is mapped. Only the loss of its device can have unmapped it.
    pub fn mapped(&self, range: Range<usize>) -> Result<wgpu::BufferView, SolveError> {
        let range = range.start as u64..range.end as u64;
        self.raw.get_mapped_range(range).map_err(|_| lost())
    }
}

/// The shaders' buffers, by their `@binding`.
#[derive(Clone, Copy)]
pub enum Binding {
    Job = 0,
    Uploaded = 1,
    Boards = 2,
    Progress = 3,
    /// The lines of `sequences`, or the lanes of `tree`.
    Work = 4,
    IdleLanes = 5,
    Results = 6,
}

/// One for each [`Binding`], and two that the host can map.
pub struct Buffers {
    pub job: Buffer,
    pub uploaded: Buffer,
    pub boards: Buffer,
    pub progress: Buffer,
    pub work: Buffer,
    pub idle_lanes: Buffer,
    pub results: Buffer,
    /// Mapped except during the submission that copies from it, so that no batch allocates.
    pub upload: Buffer,
    /// The counters, the job's serial number and the results. Mapped from one submission until the next.
    pub readback: Buffer,
    pub is_readback_mapped: bool,
    /// That of the latest job.
    pub serial: u32,
}

impl Buffers {
    pub fn new(device: &Device) -> Self {
        use BufferUsages as Usage;
        let empty = |label, usage| Buffer::new(device, label, 0, usage);
        let storage = |label| empty(label, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST);
        Self {
            job: Buffer::new(
                device,
                "job",
                size_of::<Job>(),
                Usage::UNIFORM | Usage::COPY_SRC | Usage::COPY_DST,
            ),
            uploaded: storage("uploaded ranks"),
            boards: storage("boards and stacks"),
            progress: storage("progress"),
            work: storage("lines or lanes"),
            idle_lanes: storage("idle lanes"),
            results: storage("results"),
            upload: empty("upload", Usage::MAP_WRITE | Usage::COPY_SRC),
            readback: empty("readback", Usage::MAP_READ | Usage::COPY_DST),
            is_readback_mapped: false,
            serial: 0,
        }
    }

    /// The first `bytes` of the results that the last submission read back.
    pub fn mapped_results(&self, bytes: usize) -> Result<wgpu::BufferView, SolveError> {
        self.readback.mapped(RESULTS_OFFSET..RESULTS_OFFSET + bytes)
    }

    pub fn entry(&self, binding: Binding) -> wgpu::BindGroupEntry<'_> {
        let buffer = match binding {
            Binding::Job => &self.job,
            Binding::Uploaded => &self.uploaded,
            Binding::Boards => &self.boards,
            Binding::Progress => &self.progress,
            Binding::Work => &self.work,
            Binding::IdleLanes => &self.idle_lanes,
            Binding::Results => &self.results,
        };
        wgpu::BindGroupEntry {
            binding: binding as u32,
            resource: buffer.raw.as_entire_binding(),
        }
    }
}
