//! What a program's replies show, with no model of its mistake.
//!
//! A clue has its boards in `probes.rs`, a variant in `clue.rs`, a function in `checks.rs`, and its
//! words in `english.rs`. `benches/mutants.py` measures whether it helps.

mod checks;
mod clue;
mod features;
mod leaks;
mod probes;
mod rows;

pub(super) use checks::find;
pub(super) use clue::{Clue, Share};
pub(super) use features::Feature;
pub(super) use probes::{Probe, probes, twins};
pub(super) use rows::WrongRow;
