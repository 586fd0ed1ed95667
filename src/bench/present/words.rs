//! The phrases and numbers that the table, the chart and the comparison share.

use unicode_width::UnicodeWidthStr;

use crate::bench::ratio::Ratio;
use crate::bench::report::{Machine, Report, Row, WorkloadSummary};
use crate::escape::terminal_text;

/// With less of its cores than this, a benchmark says that the machine was busy.
const UNDISTURBED: f64 = 0.85;
/// A smaller gain is no reason to choose a back end.
const WORTH_HAVING: f64 = 1.1;

/// The answer to "is the GPU faster here, and by how much?"
pub fn verdict(report: &Report) -> String {
    let Some(adapter) = &report.machine.adapter else {
        return "No GPU was found, so only the CPU was timed.".into();
    };
    let gpu = match adapter.software {
        true => "There is no GPU here. The software adapter",
        false => "The GPU",
    };
    let best_ratio = |workload| best_gpu_row(report, workload)?.speed_up;
    let ratios = Vec::from_iter(report.workloads.iter().filter_map(best_ratio));
    let wins = Vec::from_iter(ratios.iter().copied().filter(|ratio| ratio.low > 1.0));
    let candidates = if wins.is_empty() { &ratios } else { &wins };
    let Some(best) = candidates.iter().max_by(|a, b| a.times.total_cmp(&b.times)) else {
        return format!("{gpu} has no row here, so only the CPU is shown.");
    };
    let cpu = format!("the CPU on {}", counted(report.machine.threads, "thread"));
    let (best, workloads) = (speed_up(best), counted(ratios.len(), "workload"));
    match wins.len() {
        0 => format!("{gpu} does not beat {cpu}: at best it is {best}."),
        wins => format!("{gpu} beats {cpu} on {wins} of {workloads}: at best it is {best}."),
    }
}

/// The answer to "which back end should I use?"
pub fn advice(report: &Report) -> String {
    if report
        .machine
        .adapter
        .as_ref()
        .is_none_or(|adapter| adapter.software)
    {
        return "Use the default, auto: with no GPU, it runs on the CPU alone.".into();
    }
    let names = |holds: fn(Ratio, Option<Ratio>) -> bool| {
        let is_named = |workload: &&WorkloadSummary| {
            let auto = last_row(report, workload, "auto").and_then(|row| row.speed_up);
            best_gpu_row(report, workload)
                .and_then(|row| row.speed_up)
                .is_some_and(|gpu| holds(gpu, auto))
        };
        let named = report.workloads.iter().filter(is_named);
        Vec::from_iter(named.map(|workload| workload.name.as_str())).join(", ")
    };
    let gains = names(|gpu, auto| auto.unwrap_or(gpu).low > WORTH_HAVING);
    let alone =
        names(|gpu, auto| auto.is_some_and(|auto| gpu.low > WORTH_HAVING * auto.high.max(1.0)));
    match (gains.is_empty(), alone.is_empty()) {
        (true, true) => "Use --backend cpu: this GPU adds little or nothing to these jobs.".into(),
        (false, true) => {
            format!("Use the default, auto: on long jobs it gains from the GPU on {gains}.")
        }
        _ => format!(
            "Use --backend gpu --kernel tree for long jobs like {alone}, and otherwise the default, auto."
        ),
    }
}

/// The row of `backend` that has the most threads.
pub fn last_row<'a>(
    report: &'a Report,
    workload: &'a WorkloadSummary,
    backend: &str,
) -> Option<&'a Row> {
    report
        .rows_of(workload)
        .filter(|row| row.backend == backend)
        .last()
}

/// The row of the faster kernel.
pub fn best_gpu_row<'a>(report: &'a Report, workload: &'a WorkloadSummary) -> Option<&'a Row> {
    let times = |row: &Row| row.speed_up.map_or(0.0, |ratio| ratio.times);
    let rows = report.rows_of(workload).filter(|row| row.kernel.is_some());
    rows.max_by(|a, b| times(a).total_cmp(&times(b)))
}

pub fn busy_warning(report: &Report) -> Option<String> {
    let workloads = report.workloads.iter();
    let shares = workloads.filter_map(|workload| workload.share_of_cores);
    let least = shares.fold(1.0, f64::min);
    (least < UNDISTURBED).then(|| format!(
        "the machine was busy, and the benchmark got as little as {:.0}% of its cores: do not quote these figures",
        100.0 * least
    ))
}

/// A line each for the CPU, the adapter, and the version with the date.
pub fn setting(report: &Report) -> [String; 3] {
    let machine = &report.machine;
    let threads = counted(machine.threads, "thread");
    let adapter = machine.adapter.as_ref().map(ToString::to_string);
    let day = String::from_iter(report.date.iter().map(|date| format!(", {date:.10}")));
    [
        format!("CPU: {}, {}, {threads}", machine.cpu, machine.vector_level),
        format!("GPU: {}", adapter.as_deref().unwrap_or("none found")),
        format!("tilemax {}{day}", report.tilemax_version),
    ]
}

/// Such as `cpu, 2 threads` or `gpu tree (software)`.
pub fn label(row: &Row, machine: &Machine) -> String {
    let comma = if row.kernel.is_some() { "" } else { "," };
    let note = if is_software(row, machine) {
        " (software)"
    } else {
        ""
    };
    format!("{}{comma} {}{note}", row.backend, variant(row))
}

/// What tells apart the rows of one back end: the kernel, or else the threads.
pub fn variant(row: &Row) -> String {
    row.kernel.clone().unwrap_or(counted(row.threads, "thread"))
}

pub fn is_software(row: &Row, machine: &Machine) -> bool {
    row.kernel.is_some() && machine.adapter.as_ref().is_some_and(|gpu| gpu.software)
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `3.20× faster ±4%`. It never gives a factor below 1.
pub fn speed_up(ratio: &Ratio) -> String {
    let margin = format!("±{:.0}%", (100.0 * (ratio.high / ratio.times - 1.0)).ceil());
    if ratio.low > 1.0 {
        format!("{}× faster {margin}", rounded(ratio.times))
    } else if ratio.high < 1.0 {
        format!("{}× slower {margin}", rounded(1.0 / ratio.times))
    } else {
        format!("about equal {margin}")
    }
}

/// Three significant digits, with `k`, `M` or `G`.
pub fn rounded(value: f64) -> String {
    // Rounded first, so that 999.7 becomes 1.00k.
    let value: f64 = format!("{value:.2e}").parse().unwrap_or(value);
    let (scale, suffix) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|unit| value >= unit.0)
        .unwrap_or((1.0, ""));
    let decimals = (2.0 - (value / scale).log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{:.decimals$}{suffix}", value / scale)
}

/// Exactly `width` columns: `name` and spaces, or else its end.
pub fn fitted(name: &str, width: usize) -> String {
    let mut name = terminal_text(name).into_owned();
    if name.width() > width {
        let ends = name.char_indices().rev().map(|(start, _)| &name[start..]);
        let longest = ends.take_while(|end| end.width() < width).last();
        name = format!("…{}", longest.unwrap_or_default());
    }
    let spaces = " ".repeat(width.saturating_sub(name.width()));
    name + &spaces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_is_a_factor_above_one_or_no_clear_difference() {
        let phrase = |low, times, high| speed_up(&Ratio { low, times, high });
        assert_eq!(phrase(3.1, 3.2, 3.3), "3.20× faster ±4%");
        assert_eq!(phrase(7.0e-7, 7.4e-7, 7.8e-7), "1.35M× slower ±6%");
        assert_eq!(phrase(0.9, 1.1, 1.34), "about equal ±22%");
    }

    #[test]
    fn rounding_up_to_a_thousand_takes_the_suffix() {
        assert_eq!([999.4, 999.7, 0.5].map(rounded), ["999", "1.00k", "0.500"]);
    }

    #[test]
    fn a_long_name_keeps_its_end() {
        assert_eq!(
            [fitted("ab", 4), fitted("abcdef", 4), fitted("가나다", 4)],
            ["ab  ", "…def", "…다 "]
        );
    }
}
