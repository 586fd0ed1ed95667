//! Makes a GPU misbehave, for tests.

use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::gpu::portable::device::Device;
use crate::gpu::portable::shape::Shape;

/// A way for a GPU to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GpuFault {
    /// The device is really destroyed, at its second batch.
    Lost,
    /// The device is really destroyed, between two submissions of one batch.
    LostMidway,
    /// From the second batch, submissions succeed and do nothing.
    Dropped,
    /// A feeder stops answering, at the second batch.
    Hung,
    /// A feeder panics, at the second batch.
    Panic,
    /// Every shader gets a slide that moves nothing down or right.
    Miscompiled,
    /// The first 32 lanes of `tree` forget their tasks between dispatches, in a large batch.
    Forgetful,
    /// `pack` does nothing, in a large batch.
    Unpacked,
    /// Any compile after the first waits to [`Faults::meet_compiler`] twice.
    SlowCompile,
}

/// The fault to inject, if any, and a count of what the GPU was given.
#[derive(Debug)]
pub struct Faults {
    fault: Option<GpuFault>,
    batches: AtomicUsize,
    meeting: Barrier,
}

impl Faults {
    /// Injects `fault`, if any.
    pub fn new(fault: Option<GpuFault>) -> Self {
        Self {
            fault,
            batches: AtomicUsize::new(0),
            meeting: Barrier::new(2),
        }
    }

    /// The batches that the GPU has begun.
    pub fn batches(&self) -> usize {
        self.batches.load(Relaxed)
    }

    /// Under [`GpuFault::SlowCompile`], returns once a compile has begun; a second call lets it go on.
    pub fn meet_compiler(&self) {
        self.meeting.wait();
    }

    /// The timeout for a hang, if it is to be shorter than usual.
    pub(crate) fn timeout(&self) -> Option<Duration> {
        (self.fault == Some(GpuFault::Hung)).then_some(Duration::from_secs(3))
    }

    pub(super) fn before_compile(&self, shape: Shape, source: String) -> String {
        match self.fault {
            Some(GpuFault::Miscompiled) => source.replace("const SIDE = 1u;", "const SIDE = 0u;"),
            // A lane that offered to share a task that it has lost would hand out a random one.
            Some(GpuFault::Forgetful) => source.replace(
                "lanes[lane].task = task;",
                "if lane < 32u && job.boards > 100u && !is_idle(task) { task.untried = 0u; lanes[lane].task = Task(); } else { lanes[lane].task = task; }",
            ),
            Some(GpuFault::Unpacked) => source.replace("if board >= job.boards {", "if board >= job.boards || job.boards > 100u {"),
            Some(GpuFault::SlowCompile) if shape.size > 4 => {
                self.meeting.wait();
                self.meeting.wait();
                source
            }
            _ => source,
        }
    }

    /// `share` of the batch is done.
    pub(super) fn after_submission(&self, device: &Device, share: f32) {
        if self.fault == Some(GpuFault::LostMidway) && share < 1.0 {
            device.raw.destroy();
        }
    }

    pub(super) fn before_batch(&self, device: &Device) {
        if self.batches.fetch_add(1, Relaxed) == 1 {
            match self.fault {
                Some(GpuFault::Lost) => device.raw.destroy(),
                Some(GpuFault::Dropped) => *device.drops_work.get_or_init(|| ()),
                Some(GpuFault::Hung) => std::thread::sleep(Duration::MAX),
                Some(GpuFault::Panic) => panic!("an injected fault"),
                _ => {}
            }
        }
    }
}
