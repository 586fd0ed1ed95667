//! Times compute passes by the device's own clock.

use std::time::Duration;

use wgpu::BufferUsages;

use super::buffers::Buffer;
use super::device::Device;
use crate::error::SolveError;

/// The ticks at the start and at the end of a pass.
type Stamps = [u64; 2];

pub struct Stopwatch {
    queries: wgpu::QuerySet,
    resolved: Buffer,
    staging: Buffer,
}

impl Stopwatch {
    /// `None` if the device has no timestamp queries.
    pub fn new(device: &Device) -> Option<Self> {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("timestamps"),
            ty: wgpu::QueryType::Timestamp,
            count: 2,
        };
        let buffer = |label, usage| Buffer::new(device, label, size_of::<Stamps>(), usage);
        let has_queries = device
            .raw
            .features()
            .contains(wgpu::Features::TIMESTAMP_QUERY);
        has_queries.then(|| Self {
            queries: device.raw.create_query_set(&descriptor),
            resolved: buffer(
                "resolved timestamps",
                BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC,
            ),
            staging: buffer(
                "timestamp readback",
                BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            ),
        })
    }

    pub fn writes(&self) -> wgpu::ComputePassTimestampWrites<'_> {
        wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        }
    }

    /// The time of the last pass, unless the device's stamps are of no use.
    pub async fn read(&self, device: &Device) -> Result<Option<Duration>, SolveError> {
        let (resolved, staging, bytes) =
            (&self.resolved.raw, &self.staging.raw, size_of::<Stamps>());
        let mut encoder = device.encoder("read timestamps");
        encoder.resolve_query_set(&self.queries, 0..2, resolved, 0);
        encoder.copy_buffer_to_buffer(resolved, 0, staging, 0, bytes as u64);
        device.submit(encoder, &[staging.slice(..)]).await?;
        let stamps = bytemuck::pod_read_unaligned(&self.staging.mapped(0..bytes)?);
        staging.unmap();
        Ok(between(stamps, device.queue.get_timestamp_period()))
    }
}

/// Metal can leave either stamp at zero.
fn between([start, end]: Stamps, nanoseconds_a_tick: f32) -> Option<Duration> {
    let ticks = end.checked_sub(start).filter(|_| start > 0)?;
    let time = Duration::from_nanos((ticks as f64 * f64::from(nanoseconds_a_tick)) as u64);
    (!time.is_zero()).then_some(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stamps_of_zero_are_no_time_at_all() {
        assert_eq!(between([5, 8], 2.0), Some(Duration::from_nanos(6)));
        for stamps in [[0, 0], [0, 8], [8, 0], [8, 8]] {
            assert_eq!(between(stamps, 2.0), None);
        }
    }
}
