//! A report for people: as a table, as a chart, or beside an earlier one.

mod chart;
mod table;
mod words;

use super::report::Report;

/// These need the `report` feature. Their wording and layout may change.
impl Report {
    /// What `tilemax bench` prints, in 80 columns: whether the GPU is faster, a line for each
    /// workload, and which back end to use.
    pub fn to_table(&self) -> String {
        table::single(self, false)
    }

    /// The same with every row, and where the GPU's time goes.
    pub fn to_detailed_table(&self) -> String {
        table::single(self, true)
    }

    /// An SVG chart of the speed-ups, for a 16:9 slide. A sweep is drawn below that.
    pub fn to_svg(&self) -> String {
        chart::svg(self)
    }

    /// A table of the rows that this report shares with `earlier`. It is `None` if they share none,
    /// or if one of them has no [ratio](super::Row::speed_up_since).
    pub fn to_table_since(&self, earlier: &Self) -> Option<String> {
        table::comparison(earlier, self)
    }

    /// Why the figures should not be quoted, if other work had the cores.
    pub fn busy_warning(&self) -> Option<String> {
        words::busy_warning(self)
    }
}
