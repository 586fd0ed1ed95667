//! Makes a GPU misbehave, for tests.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::gpu::Device;
use crate::puzzle::{Batch, Direction};

/// A way for a GPU to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The device is really destroyed.
    Lost,
    /// A thread stops answering.
    Hung,
    /// A thread panics.
    Panic,
    /// The self-test's answers are wrong.
    SelfTest,
}

/// With a rig, `auto` gives every other piece of work to the GPU and waits for it, however slow.
#[derive(Debug, Default)]
pub struct Rig {
    /// Strikes at the GPU's second piece of work.
    fault: Option<Fault>,
    pieces: AtomicUsize,
    orders: AtomicUsize,
    boards: AtomicUsize,
}

impl Rig {
    /// The patience for a hang.
    pub(crate) fn patience(&self) -> Option<Duration> {
        (self.fault == Some(Fault::Hung)).then_some(Duration::from_secs(3))
    }

    /// A rig that injects `fault`, if any.
    pub fn new(fault: Option<Fault>) -> Self {
        Self {
            fault,
            ..Self::default()
        }
    }

    /// The boards that the GPU has been given.
    pub fn boards(&self) -> usize {
        self.boards.load(Relaxed)
    }

    pub(super) fn is_gpus_turn(&self) -> bool {
        self.pieces.fetch_add(1, Relaxed).is_multiple_of(2)
    }

    pub(super) fn before_self_test(&self, batch: Batch) -> Batch {
        if self.fault == Some(Fault::SelfTest) {
            batch
                .iter()
                .map(|board| board.slide(Direction::Up))
                .collect()
        } else {
            batch
        }
    }

    pub(super) fn before_order(&self, device: &Device, boards: usize) {
        self.boards.fetch_add(boards, Relaxed);
        if boards > 0 && self.orders.fetch_add(1, Relaxed) == 1 {
            match self.fault {
                Some(Fault::Lost) => device.lose(),
                Some(Fault::Hung) => std::thread::sleep(Duration::MAX),
                Some(Fault::Panic) => panic!("rigged to"),
                Some(Fault::SelfTest) | None => {}
            }
        }
    }
}
