//! Reports for a terminal of 80 columns: one by itself, or two side by side.

use thousands::Separable;

use super::words::{self, fitted, rounded, speed_up};
use crate::bench::report::{GpuDetail, Report, Row, WorkloadSummary};
use crate::escape::terminal_text;

const RATIO: &str = "against the CPU";
const LEGEND: &str = "Each row solves the workload's first boards, as many as fit its time. A ratio is \
to the CPU on all threads, on those same boards, ± its 95% confidence interval. Rates are medians, ± \
half the range. The reference and sequences try every line; cpu and tree prune by the same rules. A GPU's \
phases are timed one at a time, so they do not add up to its row, in which they overlap.";

const COMPARISON_LEGEND: &str = "A ratio is ± its 95% confidence interval, which covers the scatter \
within each run but not a change in the machine between them.";
const OTHER_BOARDS: &str = "* The runs timed different numbers of the workload's first boards.";

/// The verdict, a line for each workload, and last what to use. `details` go before that.
pub fn single(report: &Report, details: bool) -> String {
    let mut text = wrapped("", &words::verdict(report));
    text.extend(words::busy_warning(report).map(|warning| wrapped("", &format!("But {warning}."))));
    text += &overview(report);
    text += "\n";
    text.extend(words::setting(report).map(|line| wrapped("", &line)));
    text.extend(details.then(|| crossovers(report)));
    for workload in &report.workloads {
        text.extend(
            [rows, phases]
                .iter()
                .filter(|_| details)
                .map(|part| part(report, workload)),
        );
        text += &sweep(report, workload);
    }
    text.extend(details.then(|| "\n".to_owned() + &wrapped("", LEGEND)));
    text + "\n" + &wrapped("", &words::advice(report))
}

/// The CPU on all threads, and against it the faster kernel and `auto`.
fn overview(report: &Report) -> String {
    let columns = |[name, depth, cpu, gpu, auto]: [&str; 5]| {
        let line = format!(
            "  {} {depth:>5}{cpu:>14}  {gpu:<21}{auto}",
            fitted(name, 14)
        );
        line.trim_end().to_owned() + "\n"
    };
    let line = |workload: &WorkloadSummary| {
        let cpu =
            words::last_row(report, workload, "cpu").map(|row| rounded(row.boards_per_second));
        let [gpu, auto] = [
            words::best_gpu_row(report, workload),
            words::last_row(report, workload, "auto"),
        ]
        .map(|row| {
            row.and_then(|row| row.speed_up.as_ref())
                .map_or("-".into(), speed_up)
        });
        columns([
            &workload.name,
            &workload.depth.to_string(),
            &cpu.unwrap_or_default(),
            &gpu,
            &auto,
        ])
    };
    let gpu = match &report.machine.adapter {
        Some(adapter) if adapter.software => "software adapter",
        _ => "GPU",
    };
    let header = columns(["workload", "moves", "CPU boards/s", gpu, "both (auto)"]);
    format!(
        "\n{header}{}",
        String::from_iter(report.workloads.iter().map(line))
    )
}

/// A line for each workload's faster kernel.
fn crossovers(report: &Report) -> String {
    let columns = |name: &str, kernel: &str, ratio: &str, warm: &str, cold: &str| {
        let name = fitted(name, 17);
        format!("  {name} {kernel:<10}{ratio:<22}{warm:>12}{cold:>16}\n")
    };
    let line = |workload: &WorkloadSummary| {
        let row = words::best_gpu_row(report, workload)?;
        let (kernel, ratio) = (row.kernel.as_ref()?, speed_up(&row.speed_up?));
        let from = row.gpu.as_ref()?.overtakes_cpu.as_ref();
        let never = || "never".to_owned();
        let warm = from.map_or_else(never, |from| from.warm_boards.separate_with_commas());
        let cold = from.map_or_else(never, |from| rounded(from.cold_boards as f64));
        Some(columns(&workload.name, kernel, &ratio, &warm, &cold))
    };
    let lines: String = report.workloads.iter().filter_map(line).collect();
    if lines.is_empty() {
        return lines;
    }
    let header = columns("workload", "kernel", RATIO, "GPU ready", "with start-up");
    format!("\n{:>80}\n{header}{lines}", "boards needed to beat the CPU")
}

fn rows(report: &Report, workload: &WorkloadSummary) -> String {
    let columns = |[label, boards, rate, spread, ratio]: [&str; 5]| {
        let line = format!("  {label:<25}{boards:>11}{rate:>10}{spread:>8}  {ratio}");
        line.trim_end().to_owned() + "\n"
    };
    let (name, depth, stresses) = (&workload.name, workload.depth, &workload.stresses);
    let mut text = "\n".to_owned() + &wrapped("", &format!("{name}, depth {depth}: {stresses}"));
    text += &columns(["", "boards", "boards/s", "spread", RATIO]);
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
        let name = row.kernel.as_ref().unwrap_or(&row.backend);
        let seconds = rounded(row.seconds_per_board);
        let note = format!("{name} is left out: one board would take about {seconds} s.");
        text += &wrapped("  ", &note);
    }
    text
}

/// A column for each kernel.
fn phases(report: &Report, workload: &WorkloadSummary) -> String {
    let rows = report.rows_of(workload);
    let rows = Vec::from_iter(rows.filter_map(|row| Some((row, row.gpu.as_ref()?))));
    if rows.is_empty() {
        return String::new();
    }
    let kernel = match rows.iter().all(|(_, gpu)| gpu.kernel_timed_by_device) {
        true => "  kernel, by the device's clock",
        false => "  kernel, by the host's clock",
    };
    let cells = |&(row, gpu): &(&Row, &GpuDetail)| {
        let time = |seconds: f64| match seconds < 1.0 {
            true => Some(rounded(seconds * 1e3) + " ms"),
            false => Some(rounded(seconds) + " s"),
        };
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let whole = time(row.boards as f64 / row.boards_per_second);
        let host = gpu.host_seconds.and_then(time);
        [
            ("where the GPU's time goes", row.kernel.clone()),
            ("the row's boards, with these phases overlapping:", whole),
            ("  host, summed over its threads", host),
            ("  upload", time(gpu.upload_seconds)),
            (kernel, time(gpu.kernel_seconds)),
            ("  readback", time(gpu.readback_seconds)),
            ("opening the device, once", time(gpu.start_up_seconds)),
            ("compiling, once", time(gpu.compile_seconds)),
            ("nodes a board", gpu.nodes_per_board.map(rounded)),
            ("lanes busy", gpu.busy_lanes.map(percent)),
        ]
    };
    let columns = Vec::from_iter(rows.iter().map(cells));
    let mut text = "\n".to_owned();
    for (index, (label, _)) in columns[0].iter().enumerate() {
        text += &line(label, 52, &columns, |column| column[index].1.clone());
    }
    text
}

/// A column for each row, and a line for each size of batch.
fn sweep(report: &Report, workload: &WorkloadSummary) -> String {
    let rows = Vec::from_iter(report.rows_of(workload).filter(|row| !row.sweep.is_empty()));
    let Some(longest) = rows.iter().max_by_key(|row| row.sweep.len()) else {
        return String::new();
    };
    let backend = |row: &&Row| match words::is_software(row, &report.machine) {
        true => Some("software".into()),
        false => Some(row.backend.clone()),
    };
    let mut text = "\n".to_owned()
        + &wrapped(
            "  ",
            &format!(
                "{}: boards a second, by the size of the batch",
                workload.name
            ),
        );
    text += &line("", 11, &rows, backend);
    text += &line("batch", 11, &rows, |row| Some(words::variant(row)));
    for (index, point) in longest.sweep.iter().enumerate() {
        let rate = |row: &&Row| Some(rounded(row.sweep.get(index)?.boards_per_second));
        text += &line(&point.boards.separate_with_commas(), 11, &rows, rate);
    }
    text
}

/// `label`, padded to `width`, and then a cell or a dash for each of `columns`.
fn line<T>(
    label: &str,
    width: usize,
    columns: &[T],
    cell: impl Fn(&T) -> Option<String>,
) -> String {
    let (mut line, each) = (
        format!("  {label:<width$}"),
        ((78 - width) / columns.len().max(1)).min(13),
    );
    for cell in columns.iter().map(cell) {
        line += &format!("{:>each$}", terminal_text(cell.as_deref().unwrap_or("-")));
    }
    line + "\n"
}

pub fn comparison(old: &Report, new: &Report) -> Option<String> {
    let columns = |[name, label, old, new, ratio]: [&str; 5]| {
        let (name, label) = (fitted(name, 12), fitted(label, 25));
        format!("  {name} {label}{old:>7}{new:>8}  {ratio}\n")
    };
    let (mut lines, mut has_other_boards) = (String::new(), false);
    for workload in &new.workloads {
        for now in new.rows_of(workload) {
            let Some(was) = same_row(old, workload, now) else {
                continue;
            };
            has_other_boards |= was.boards != now.boards;
            let mark = if was.boards == now.boards { "" } else { " *" };
            // A row is labelled as software if it was so in either run.
            let was_software = words::is_software(was, &old.machine);
            lines += &columns([
                &workload.name,
                &words::label(now, &if was_software { old } else { new }.machine),
                &rounded(was.boards_per_second),
                &rounded(now.boards_per_second),
                &(speed_up(&now.speed_up_since(was)?) + mark),
            ]);
        }
    }
    if lines.is_empty() {
        return None;
    }
    let mut text = String::new();
    for (title, report) in [("Old", old), ("New", new)] {
        text += &format!("{title}:\n");
        text.extend(words::setting(report).map(|line| wrapped("  ", &line)));
        text.extend(words::busy_warning(report).map(|line| wrapped("  ", &line)));
    }
    let header = columns(["boards/s", "", "old", "new", "new against old"]);
    text += &format!("\n{header}{lines}\n");
    text.extend(has_other_boards.then(|| wrapped("", OTHER_BOARDS)));
    Some(text + &wrapped("", COMPARISON_LEGEND))
}

/// The row of `report` that timed what `row` did. A GPU row is the same whatever threads feed it.
fn same_row<'a>(report: &'a Report, workload: &WorkloadSummary, row: &Row) -> Option<&'a Row> {
    let mut workloads = report.workloads.iter();
    let same = workloads.find(|own| own.name == workload.name && own.depth == workload.depth)?;
    let mut rows = report.rows_of(same);
    rows.find(|own| own.backend == row.backend && words::variant(own) == words::variant(row))
}

/// `text` as lines of at most 80 columns, each after `indent`.
fn wrapped(indent: &str, text: &str) -> String {
    let options = textwrap::Options::new(80)
        .initial_indent(indent)
        .subsequent_indent(indent);
    textwrap::fill(&terminal_text(text), options) + "\n"
}
