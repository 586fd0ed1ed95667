//! What all vector code shares: the choice of instructions, their masks, and a table lookup.

mod dispatch;
mod level;
mod masks;
mod table;

pub(crate) use dispatch::vectorized;
pub use level::VectorLevel;
pub(crate) use masks::{has_mask_registers, increment};
pub(crate) use table::look_up;
