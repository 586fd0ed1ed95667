//! Two reports side by side.

use super::words::{self, fitted, rounded, speed_up, wrapped};
use crate::bench::report::{Report, Row, WorkloadSummary};

const LEGEND: &str = "A ratio is ± its 95% confidence interval, which covers the scatter within each \
run but not a change in the machine between them.";
const OTHER_BOARDS: &str = "* The runs timed different numbers of the workload's first boards.";

pub fn text(old: &Report, new: &Report) -> Option<String> {
    let columns = |[name, label, old, new, ratio]: [&str; 5]| {
        format!(
            "  {} {}{old:>7}{new:>8}  {ratio}\n",
            fitted(name, 12),
            fitted(label, 25)
        )
    };
    let (mut lines, mut has_other_boards) = (String::new(), false);
    for workload in &new.workloads {
        let same = |other: &&WorkloadSummary| {
            (&other.name, other.depth) == (&workload.name, workload.depth)
        };
        let Some(earlier) = old.workloads.iter().find(same) else {
            continue;
        };
        for now in new.rows_of(workload) {
            let Some(was) = old.rows_of(earlier).find(|was| is_same_row(was, now)) else {
                continue;
            };
            let ratio = now.speed_up_since(was)?;
            has_other_boards |= was.boards != now.boards;
            // A row is labelled as software if it was so in either run.
            let machine = [old, new].map(|report| &report.machine).into_iter();
            let label = machine
                .map(|machine| words::label(now, machine))
                .max_by_key(String::len)?;
            lines += &columns([
                &workload.name,
                &label,
                &rounded(was.boards_per_second),
                &rounded(now.boards_per_second),
                &(speed_up(&ratio) + if was.boards == now.boards { "" } else { " *" }),
            ]);
        }
    }
    if lines.is_empty() {
        return None;
    }
    let mut text = String::new();
    for (title, report) in [("Old", old), ("New", new)] {
        text += &format!("{title}:\n");
        let lines = words::setting(report)
            .into_iter()
            .chain(words::busy_warning(report));
        text.extend(lines.map(|line| wrapped("  ", &line)));
    }
    text =
        text + "\n" + &columns(["boards/s", "", "old", "new", "new against old"]) + &lines + "\n";
    text.extend(has_other_boards.then(|| wrapped("", OTHER_BOARDS)));
    Some(text + &wrapped("", LEGEND))
}

/// A GPU row is the same whatever number of threads feed it.
fn is_same_row(one: &Row, other: &Row) -> bool {
    (&one.backend, &one.kernel) == (&other.backend, &other.kernel)
        && (one.kernel.is_some() || one.threads == other.threads)
}
