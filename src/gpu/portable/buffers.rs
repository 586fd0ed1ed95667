//! Device buffers that are kept from batch to batch, and grow as needed.

use wgpu::BufferUsages;

use super::device::Device;
use crate::error::SolveError;

pub struct Buffer {
    pub raw: wgpu::Buffer,
}

impl Buffer {
    /// It can be copied to. `create_buffer_init` would panic on a lost device.
    pub fn new(device: &Device, bytes: usize, usage: BufferUsages) -> Self {
        let raw = device.raw.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { raw }
    }

    pub fn storage(device: &Device) -> Self {
        Self::new(device, 0, BufferUsages::STORAGE | BufferUsages::COPY_SRC)
    }

    /// Makes room for `bytes`. If that takes a new buffer, it returns the old one.
    pub fn reserve(&mut self, device: &Device, bytes: usize) -> Option<Self> {
        (self.raw.size() < bytes as u64).then(|| {
            let roomy = (bytes + bytes / 4).next_multiple_of(16);
            let grown = Self::new(device, roomy.min(device.largest_buffer()), self.raw.usage());
            std::mem::replace(self, grown)
        })
    }

    /// As [`Buffer::reserve`], but `encoder` carries the contents over.
    pub fn grow(&mut self, device: &Device, encoder: &mut wgpu::CommandEncoder, bytes: usize) {
        if let Some(old) = self.reserve(device, bytes) {
            encoder.copy_buffer_to_buffer(&old.raw, 0, &self.raw, 0, old.raw.size());
        }
    }

    /// Writes `parts` end to end from `offset`. They travel with the next submission.
    pub fn write<'a>(
        &mut self,
        device: &Device,
        offset: usize,
        parts: impl Iterator<Item = &'a [u8]> + Clone,
    ) {
        let bytes = parts.clone().map(<[u8]>::len).sum::<usize>();
        self.reserve(device, offset + bytes);
        // A refusal is reported to the device, and fails the next submission.
        if let Some(size) = wgpu::BufferSize::new(bytes as u64)
            && let Some(mut view) = device
                .queue
                .write_buffer_with(&self.raw, offset as u64, size)
        {
            let mut start = 0;
            for part in parts {
                view.slice(start..start + part.len()).copy_from_slice(part);
                start += part.len();
            }
        }
    }
}

/// Those of the bindings, in order, and one to read results through.
pub struct Buffers {
    pub job: Buffer,
    pub boards: Buffer,
    pub results: Buffer,
    /// The lines of `sequences`, or the lanes of `tree`.
    pub work: Buffer,
    pub idle_lanes: Buffer,
    staging: Buffer,
}

impl Buffers {
    pub fn new(device: &Device) -> Self {
        Self {
            job: Buffer::new(device, 0, BufferUsages::UNIFORM),
            boards: Buffer::storage(device),
            results: Buffer::storage(device),
            work: Buffer::storage(device),
            idle_lanes: Buffer::storage(device),
            staging: Buffer::new(device, 0, BufferUsages::MAP_READ),
        }
    }

    pub fn bindings(&self) -> [&wgpu::Buffer; 5] {
        [
            &self.job,
            &self.boards,
            &self.results,
            &self.work,
            &self.idle_lanes,
        ]
        .map(|buffer| &buffer.raw)
    }

    /// Submits `encoder`, and gives `read` the first `bytes` of the results after it.
    pub async fn read_results<T>(
        &mut self,
        device: &Device,
        mut encoder: wgpu::CommandEncoder,
        bytes: usize,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, SolveError> {
        self.staging.reserve(device, bytes);
        encoder.copy_buffer_to_buffer(&self.results.raw, 0, &self.staging.raw, 0, bytes as u64);
        device.submit(encoder, &self.staging.raw, bytes, read).await
    }
}
