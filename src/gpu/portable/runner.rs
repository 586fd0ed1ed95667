//! Takes a batch through a device: upload, search, read back.

use super::buffers::Buffers;
use super::device::Device;
use super::layout::{Counters, Entry};
use super::pack::Packed;
use super::pipeline::Pipeline;
use super::stopwatch::Stopwatch;
use super::submitter::{Submitter, Totals, Watcher};
use super::{sequences, tree};
use crate::error::SolveError;
use crate::gpu::Kernel;
use crate::puzzle::{Query, Solution};

/// The cap on the packed boards of one batch.
const MOST_BATCH_BYTES: usize = 64 << 20;

/// Several runners may share a device, so that one uploads while another's kernel runs.
pub struct Runner<'a> {
    device: &'a Device,
    buffers: Buffers,
    stopwatch: Option<Stopwatch>,
}

impl<'a> Runner<'a> {
    pub fn new(device: &'a Device) -> Self {
        Self {
            device,
            buffers: Buffers::new(device),
            stopwatch: None,
        }
    }

    /// A runner that reads the device's clock too, at the cost of more submissions.
    pub fn timed(device: &'a Device) -> Self {
        Self {
            stopwatch: Stopwatch::new(device),
            ..Self::new(device)
        }
    }

    /// The most that the parts of a batch may hold, which leaves room for the stacks of `tree`.
    pub fn batch_bytes(&self) -> usize {
        MOST_BATCH_BYTES.min(self.device.largest_buffer() / 4)
    }

    /// The solutions of each of `parts`, which have the pipeline's shape and are not all empty.
    pub async fn solve(
        &mut self,
        pipeline: &Pipeline,
        parts: &[&Packed],
        query: Query,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Vec<Solution>>, SolveError> {
        self.upload(parts);
        self.search(pipeline, parts, query, watcher).await?;
        self.read_back(parts).await
    }

    /// Stages `parts`. They travel with the next submission.
    pub fn upload(&mut self, parts: &[&Packed]) {
        let words = parts.iter().map(|part| bytemuck::cast_slice(&part.words));
        let entries = parts.iter().map(|part| bytemuck::cast_slice(&part.entries));
        self.buffers.boards.write(self.device, 0, words);
        self.buffers
            .results
            .write(self.device, size_of::<Counters>(), entries);
    }

    /// Waits until the device has what was staged.
    pub async fn flush(&mut self) -> Result<(), SolveError> {
        let (device, bytes) = (self.device, size_of::<Counters>());
        self.buffers
            .read_results(device, device.encoder(), bytes, |_| ())
            .await
    }

    pub async fn search(
        &mut self,
        pipeline: &Pipeline,
        parts: &[&Packed],
        query: Query,
        watcher: Watcher<'_>,
    ) -> Result<Totals, SolveError> {
        let mut submitter = Submitter {
            device: self.device,
            pipeline,
            buffers: &mut self.buffers,
            stopwatch: self.stopwatch.as_ref(),
            watcher,
            totals: Totals::new(),
        };
        match pipeline.kernel {
            Kernel::Sequences => sequences::run(&mut submitter, board_count(parts), query).await?,
            Kernel::Tree => tree::run(&mut submitter, board_count(parts), query).await?,
        }
        Ok(submitter.totals)
    }

    pub async fn read_back(&mut self, parts: &[&Packed]) -> Result<Vec<Vec<Solution>>, SolveError> {
        let bytes = size_of::<Counters>() + board_count(parts) as usize * size_of::<Entry>();
        let decode = |bytes: &[u8]| {
            let mut entries = bytes[size_of::<Counters>()..]
                .chunks_exact(size_of::<Entry>())
                .map(bytemuck::pod_read_unaligned::<Entry>);
            let mut is_sound = true;
            let mut solutions_of = |part: &Packed| {
                let pairs = part.entries.iter().zip(&mut entries);
                Vec::from_iter(pairs.map(|(&uploaded, entry)| {
                    is_sound &= entry.continues(uploaded);
                    entry.solution()
                }))
            };
            let solutions = parts.iter().map(|part| solutions_of(part)).collect();
            is_sound.then_some(solutions)
        };
        let solutions =
            self.buffers
                .read_results(self.device, self.device.encoder(), bytes, decode);
        solutions
            .await?
            .ok_or_else(|| SolveError::device("it gave an impossible score"))
    }
}

fn board_count(parts: &[&Packed]) -> u32 {
    parts.iter().map(|part| part.entries.len() as u32).sum()
}
