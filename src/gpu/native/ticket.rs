//! Boards on their way through the GPU.

use std::sync::{Arc, OnceLock};

use super::queue::Order;
use crate::context::Context;
use crate::gpu::portable::layout::Shape;
use crate::gpu::portable::pack::Packed;
use crate::puzzle::{Boards, PIECE_CELLS, Query, Solution};

/// The cap on the cells of a batch.
pub(super) const MOST_BATCH_CELLS: usize = 32 << 20;

/// Dropping it withdraws whatever the device has not begun.
pub(crate) struct Ticket {
    boards: usize,
    /// Each with the places of its boards among all.
    orders: Vec<(Arc<Order>, Vec<usize>)>,
}

impl Ticket {
    /// Packs `boards` on all threads.
    pub(super) fn new(context: Context<'_>, boards: Boards<'_>, query: Query) -> Self {
        let mut rest = boards;
        let parts =
            std::iter::from_fn(|| Some((boards.len() - rest.len(), rest.take_piece(PIECE_CELLS)?)));
        let orders = context.pool.map(&Vec::from_iter(parts), |&(start, part)| {
            let order = |(size, mut indices): (usize, Vec<usize>)| {
                let least = Shape {
                    size,
                    ..Shape::SMALLEST
                };
                let order = Order {
                    packed: Packed::new(context.level, part, &indices, query.depth, least),
                    query,
                    cells: part.cells() * indices.len() / part.len(),
                    solutions: OnceLock::new(),
                };
                indices.iter_mut().for_each(|index| *index += start);
                (Arc::new(order), indices)
            };
            Vec::from_iter(part.grouped(Shape::padded).into_iter().map(order))
        });
        Self {
            boards: boards.len(),
            orders: orders.into_iter().flatten().collect(),
        }
    }

    pub(super) fn orders(&self) -> impl Iterator<Item = &Arc<Order>> {
        self.orders.iter().map(|(order, _)| order)
    }

    pub fn is_solved(&self) -> bool {
        self.orders().all(|order| order.solutions.get().is_some())
    }

    /// The solutions, in the order of the boards, if all are in.
    pub fn solutions(&self) -> Option<Vec<Solution>> {
        let mut solutions = vec![Solution::default(); self.boards];
        for (order, indices) in &self.orders {
            for (&index, &solution) in indices.iter().zip(order.solutions.get()?) {
                solutions[index] = solution;
            }
        }
        Some(solutions)
    }
}

/// Splits off a batch within the cap. A board takes the memory of at least the smallest shape, however few its cells.
pub(crate) fn take_batch<'a>(rest: &mut Boards<'a>) -> Option<Boards<'a>> {
    let most_boards = MOST_BATCH_CELLS / Shape::SMALLEST.size.pow(2);
    let mut batch = rest.split_at(most_boards.min(rest.len())).0;
    let boards = batch.take_piece(MOST_BATCH_CELLS)?.len();
    (batch, *rest) = rest.split_at(boards);
    Some(batch)
}
