//! The report for a terminal.

use super::report::{Described, Report, Row, rounded};
use crate::terminal::printable;

pub const LEGEND: &str = "
Exhaustive rows all try every line, and pruned rows all skip by the same rules: compare hardware
within one kind, and algorithms across the two. Each row solves the workload's first boards, as
many as fit its time, and every answer is checked. Rates are medians, ± half the range.
";

pub fn section(report: &Report, workload: &Described) -> String {
    let rows = report.rows_of(workload);
    let rate = |backend| {
        rows.clone()
            .find(|row| row.backend == backend)
            .map_or(f64::NAN, |row| row.boards_per_second)
    };
    let mut text = format!(
        "\n{}, depth {}: {}\n",
        printable(&workload.name),
        workload.depth,
        workload.stresses
    );
    text += &columns(
        [
            "",
            "search",
            "boards",
            "boards/s",
            "spread",
            "× reference",
            "× 1 thread",
        ]
        .map(String::from),
    );
    for row in rows.clone() {
        text += &columns([
            row.label(&report.machine),
            if row.prunes { "pruned" } else { "exhaustive" }.into(),
            row.boards.to_string(),
            rounded(row.boards_per_second),
            format!("±{:.0}%", 100.0 * row.spread),
            rounded(row.boards_per_second / rate("reference")),
            rounded(row.boards_per_second / rate("cpu")),
        ]);
    }
    text.extend(rows.clone().filter_map(phases));
    text
}

fn columns(
    [
        label,
        search,
        boards,
        rate,
        spread,
        over_reference,
        over_cpu,
    ]: [String; 7],
) -> String {
    format!(
        "  {label:<26}{search:<11}{boards:>8}{rate:>10}{spread:>8}{over_reference:>13}{over_cpu:>12}\n"
    )
}

fn phases(row: &Row) -> Option<String> {
    let gpu = row.gpu.as_ref()?;
    let [start_up, compile, upload, kernel, readback] = [
        gpu.start_up_seconds,
        gpu.compile_seconds,
        gpu.upload_seconds,
        gpu.kernel_seconds,
        gpu.readback_seconds,
    ]
    .map(|seconds| format!("{:.2}", seconds * 1e3));
    let clock = if gpu.kernel_timed_by_device {
        "timestamp queries"
    } else {
        "the host's clock"
    };
    let verdict = gpu
        .overtakes_cpu
        .as_ref()
        .map_or("never overtakes the CPU".into(), |at| {
            format!(
                "overtakes the CPU at {} boards, or {} from a cold start",
                at.warm_boards, at.cold_boards
            )
        });
    Some(format!(
        "  {}: {verdict}\n    ms: start-up {start_up}, compile {compile}, upload {upload}, kernel {kernel} ({clock}), readback {readback}\n",
        row.kernel?
    ))
}
