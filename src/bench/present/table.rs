//! The report for a terminal of 80 columns: the answer first, then each workload's rows.

use thousands::Separable;

use super::words::{self, fitted, rounded, speed_up, wrapped};
use crate::bench::report::{Report, Row, WorkloadSummary};

const LEGEND: &str = "Each row solves the workload's first boards, as many as fit its time. A ratio is \
to the CPU on all threads, on those same boards, ± its 95% confidence interval. Rates are medians, ± \
half the range. The reference and sequences try every line; cpu and tree prune by the same rules.";

pub fn text(report: &Report) -> String {
    let mut text = wrapped("", &words::verdict(report));
    text.extend(words::busy_warning(report).map(|warning| wrapped("", &format!("But {warning}."))));
    text += &summary(report);
    text += "\n";
    text.extend(words::setting(report).map(|line| wrapped("", &line)));
    text.extend(
        report
            .workloads
            .iter()
            .map(|workload| section(report, workload)),
    );
    text + "\n" + &wrapped("", LEGEND)
}

fn summary(report: &Report) -> String {
    let columns = |[name, kernel, ratio, warm, cold]: [&str; 5]| {
        let line = format!(
            "  {} {kernel:<10}{ratio:<22}{warm:>12}{cold:>16}",
            fitted(name, 17)
        );
        line.trim_end().to_owned() + "\n"
    };
    let line = |workload: &WorkloadSummary| {
        let row = words::best_gpu_row(report, workload)?;
        let [warm, cold] = match &row.gpu.as_ref()?.overtakes_cpu {
            Some(from) => [
                from.warm_boards.separate_with_commas(),
                rounded(from.cold_boards as f64),
            ],
            None => ["never".into(), "never".into()],
        };
        Some(columns([
            &workload.name,
            row.kernel.as_ref()?,
            &speed_up(&row.speed_up?),
            &warm,
            &cold,
        ]))
    };
    let lines: String = report.workloads.iter().filter_map(line).collect();
    if lines.is_empty() {
        return lines;
    }
    let header = [
        ["", "", "", "ahead from", "counting its"],
        [
            "workload",
            "kernel",
            "against the CPU",
            "boards",
            "start-up",
        ],
    ];
    "\n".to_owned() + &header.map(columns).concat() + &lines
}

fn section(report: &Report, workload: &WorkloadSummary) -> String {
    let columns = |[label, boards, rate, spread, ratio]: [&str; 5]| {
        let line = format!("  {label:<25}{boards:>11}{rate:>10}{spread:>8}  {ratio}");
        line.trim_end().to_owned() + "\n"
    };
    let title = format!(
        "{}, depth {}: {}",
        workload.name, workload.depth, workload.stresses
    );
    let mut text = "\n".to_owned() + &wrapped("", &title);
    text += &columns(["", "boards", "boards/s", "spread", "against the CPU"]);
    for row in report.rows_of(workload) {
        text += &columns([
            &words::label(row, &report.machine),
            &row.boards.separate_with_commas(),
            &rounded(row.boards_per_second),
            &format!("±{:.0}%", 100.0 * row.spread),
            &row.speed_up.as_ref().map(speed_up).unwrap_or_default(),
        ]);
    }
    for row in &workload.left_out {
        let (name, seconds) = (
            row.kernel.as_ref().unwrap_or(&row.backend),
            rounded(row.seconds_per_board),
        );
        text += &wrapped(
            "  ",
            &format!("{name} is left out: one board would take about {seconds} s."),
        );
    }
    text.extend(report.rows_of(workload).filter_map(gpu_detail));
    text
}

fn gpu_detail(row: &Row) -> Option<String> {
    let (kernel, gpu) = (row.kernel.as_ref()?, row.gpu.as_ref()?);
    let [start_up, compile, upload, dispatches, readback] = [
        gpu.start_up_seconds,
        gpu.compile_seconds,
        gpu.upload_seconds,
        gpu.kernel_seconds,
        gpu.readback_seconds,
    ]
    .map(|seconds| rounded(seconds * 1e3));
    let clock = if gpu.kernel_timed_by_device {
        "device"
    } else {
        "host"
    };
    let mut text = format!(
        "{kernel}, in ms: start-up {start_up}, compile {compile}, upload {upload}, kernel {dispatches} \
         by the {clock}'s clock, readback {readback}."
    );
    if let (Some(nodes), Some(busy)) = (gpu.nodes_per_board, gpu.busy_lanes) {
        text += &format!(
            " {} nodes a board, {:.0}% of lanes busy.",
            rounded(nodes),
            100.0 * busy
        );
    }
    Some(wrapped("  ", &text))
}
