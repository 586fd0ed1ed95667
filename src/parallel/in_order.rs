//! A serial stage between parallel ones, that no thread ever waits for.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::lock;

/// Items arrive in any order and meet `state` in the order of their numbers. Whoever brings the
/// next item also serves those that queued behind it; everyone else leaves at once.
pub(crate) struct InOrder<T, S> {
    queue: Mutex<Arrivals<T>>,
    state: Mutex<S>,
}

struct Arrivals<T> {
    early: BTreeMap<u64, T>,
    /// Moves on only once its item has been served, so one thread serves at a time.
    next: u64,
}

impl<T, S> InOrder<T, S> {
    pub fn new(state: S) -> Self {
        Self {
            queue: Mutex::new(Arrivals {
                early: BTreeMap::new(),
                next: 0,
            }),
            state: Mutex::new(state),
        }
    }

    pub fn submit(&self, number: u64, item: T, mut serve: impl FnMut(&mut S, u64, T)) {
        let mut queue = lock(&self.queue);
        queue.early.insert(number, item);
        while let next = queue.next
            && let Some(item) = queue.early.remove(&next)
        {
            drop(queue);
            serve(&mut lock(&self.state), next, item);
            queue = lock(&self.queue);
            queue.next += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_are_served_in_order_whichever_thread_brings_them() {
        let stage = InOrder::new(Vec::new());
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let stage = &stage;
                scope.spawn(move || {
                    (0..500).rev().for_each(|step| {
                        stage.submit(4 * step + thread, (), |served, number, ()| {
                            served.push(number)
                        })
                    })
                });
            }
        });
        assert!(lock(&stage.state).iter().copied().eq(0..2000));
    }
}
