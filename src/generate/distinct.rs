//! Tells a new board from a rotation or reflection of an earlier one.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::puzzle::Batch;

/// The boards that have been seen, up to rotation and reflection. Each new one takes a byte for each
/// of its cells, and 10 to 20 more.
///
/// ```
/// use tilemax::Batch;
/// use tilemax::generate::Distinct;
///
/// let batch = Batch::from_tiles(2, &[2, 4, 0, 0, 0, 0, 4, 2, 2, 0, 0, 4])?;
/// assert_eq!(Distinct::default().select(&batch), [0, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Distinct {
    /// By their number of cells: the canonical forms end to end, and a table of where each starts.
    /// An allocation for each form would take several times the memory.
    forms: BTreeMap<usize, (Vec<u8>, HashTable<usize>)>,
    hasher: DefaultHashBuilder,
}

impl Distinct {
    /// The indices of the boards that are unlike every earlier one, in this batch or in another.
    pub fn select(&mut self, batch: &Batch) -> Vec<usize> {
        self.select_forms(&batch.view().canonical_forms())
    }

    /// The same for canonical forms, which any thread can have made.
    pub(crate) fn select_forms(&mut self, forms: &Batch) -> Vec<usize> {
        let is_new = |&index: &usize| self.insert(forms.view().ranks(index));
        (0..forms.len()).filter(is_new).collect()
    }

    /// Whether a canonical form is new.
    pub(super) fn insert(&mut self, form: &[u8]) -> bool {
        let (cells, starts) = self.forms.entry(form.len()).or_default();
        let stored = |&start: &usize| &cells[start..][..form.len()];
        let (is_same, hash) = (
            |start: &usize| stored(start) == form,
            |start: &usize| self.hasher.hash_one(stored(start)),
        );
        let Entry::Vacant(entry) = starts.entry(self.hasher.hash_one(form), is_same, hash) else {
            return false;
        };
        entry.insert(cells.len());
        cells.extend_from_slice(form);
        true
    }
}
