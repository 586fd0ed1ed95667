//! Two reports side by side.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use tilemax::bench::{Report, Row, WorkloadSummary};

use super::words::{self, fitted, rounded, speed_up, wrapped};
use crate::cli::failure::{Failure, Outcome};

/// Enough for thousands of workloads.
const MOST_BYTES: u64 = 64 << 20;
const LEGEND: &str = "A ratio is ± its 95% confidence interval, which covers the scatter within each \
run but not a change in the machine between them.";
const OTHER_BOARDS: &str = "* The runs timed different numbers of the workload's first boards.";

pub fn read(path: &Path) -> Outcome<Report> {
    let refusal = |cause: String| Failure::Usage(format!("{}: {cause}", path.display()));
    let not_a_report = |cause| refusal(format!("not a report of `bench --json`: {cause}"));
    let (file, mut text) = (File::open(path), Vec::new());
    let decoded = file.map(|file| DecodeReaderBytesBuilder::new().strip_bom(true).build(file));
    decoded
        .and_then(|decoded| decoded.take(MOST_BYTES + 1).read_to_end(&mut text))
        .map_err(|error| refusal(error.to_string()))?;
    if text.len() as u64 > MOST_BYTES {
        return Err(not_a_report(format!("it is over {} MiB", MOST_BYTES >> 20)));
    }
    let json: serde_json::Value = serde_json::from_slice(&text).unwrap_or_default();
    if let Some(version) = json["format_version"]
        .as_u64()
        .filter(|&version| version > Report::FORMAT_VERSION.into())
    {
        return Err(refusal(format!(
            "format version {version} needs a later tilemax"
        )));
    }
    let report: Report =
        serde_json::from_slice(&text).map_err(|error| not_a_report(error.to_string()))?;
    match report
        .results
        .iter()
        .position(|row| row.speed_up_since(row).is_none())
    {
        Some(index) => Err(not_a_report(format!(
            "result {} needs boards, and two or more times above zero",
            index + 1
        ))),
        None => Ok(report),
    }
}

/// A table of the rows that both have, unless there is none.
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
