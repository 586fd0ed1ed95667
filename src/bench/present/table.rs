//! The report for a terminal of 80 columns: the answer first, then each workload's rows.

use thousands::Separable;

use super::words::{self, fitted, rounded, speed_up, wrapped};
use crate::bench::report::{GpuDetail, Report, Row, WorkloadSummary};
use crate::input::terminal_text;

const LEGEND: &str = "Each row solves the workload's first boards, as many as fit its time. A ratio is \
to the CPU on all threads, on those same boards, ± its 95% confidence interval. Rates are medians, ± \
half the range. The reference and sequences try every line; cpu and tree prune by the same rules. A GPU's \
phases are timed one at a time, so they do not add up to its row, in which they overlap.";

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
        "workload",
        "kernel",
        "against the CPU",
        "GPU ready",
        "with start-up",
    ];
    format!("\n{:>80}\n", "boards needed to beat the CPU") + &columns(header) + &lines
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
    text + &phases(report, workload) + &sweep(report, workload)
}

/// A column for each kernel.
fn phases(report: &Report, workload: &WorkloadSummary) -> String {
    let rows = report.rows_of(workload);
    let rows = Vec::from_iter(rows.filter_map(|row| Some((row, row.gpu.as_ref()?))));
    if rows.is_empty() {
        return String::new();
    }
    let line = |label: &str, cell: &dyn Fn(&Row, &GpuDetail) -> Option<String>| {
        let cells = rows.iter().map(|(row, gpu)| cell(row, gpu));
        columns(label, 52, cells)
    };
    let time = |label, seconds: fn(&Row, &GpuDetail) -> Option<f64>| {
        line(label, &|row, gpu| {
            Some(rounded(seconds(row, gpu)? * 1e3) + " ms")
        })
    };
    let kernel = match rows.iter().all(|(_, gpu)| gpu.kernel_timed_by_device) {
        true => "  kernel, by the device's clock",
        false => "  kernel, by the host's clock",
    };
    [
        "\n".into(),
        line("where the GPU's time goes", &|row, _| row.kernel.clone()),
        time(
            "the row's boards, with these phases overlapping:",
            |row, _| Some(row.boards as f64 / row.boards_per_second),
        ),
        time("  host, summed over its threads", |_, gpu| gpu.host_seconds),
        time("  upload", |_, gpu| Some(gpu.upload_seconds)),
        time(kernel, |_, gpu| Some(gpu.kernel_seconds)),
        time("  readback", |_, gpu| Some(gpu.readback_seconds)),
        time("opening the device, once", |_, gpu| {
            Some(gpu.start_up_seconds)
        }),
        time("compiling, once", |_, gpu| Some(gpu.compile_seconds)),
        line("nodes a board", &|_, gpu| gpu.nodes_per_board.map(rounded)),
        line("lanes busy", &|_, gpu| {
            Some(format!("{:.0}%", 100.0 * gpu.busy_lanes?))
        }),
    ]
    .concat()
}

/// A column for each row, and a line for each size of batch.
fn sweep(report: &Report, workload: &WorkloadSummary) -> String {
    let rows = Vec::from_iter(report.rows_of(workload).filter(|row| !row.sweep.is_empty()));
    let Some(longest) = rows
        .iter()
        .map(|row| &row.sweep)
        .max_by_key(|points| points.len())
    else {
        return String::new();
    };
    let headings = Vec::from_iter(
        rows.iter()
            .map(|row| words::two_line_label(row, &report.machine)),
    );
    let mut text = "\n  boards a second, by the size of the batch\n".to_owned();
    for (line, label) in ["", "batch"].into_iter().enumerate() {
        text += &columns(
            label,
            13,
            headings.iter().map(|heading| Some(heading[line].clone())),
        );
    }
    for (index, point) in longest.iter().enumerate() {
        let rate = |row: &&Row| Some(rounded(row.sweep.get(index)?.boards_per_second));
        text += &columns(
            &point.boards.separate_with_commas(),
            13,
            rows.iter().map(rate),
        );
    }
    text
}

/// `label` in `width` columns, and then `cells`, with a dash for each that is missing.
fn columns(label: &str, width: usize, cells: impl Iterator<Item = Option<String>>) -> String {
    let cell =
        |cell: Option<String>| format!("{:>13}", terminal_text(cell.as_deref().unwrap_or("-")));
    format!("  {label:<width$}{}\n", String::from_iter(cells.map(cell)))
}
