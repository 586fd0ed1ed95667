//! A sweep as line charts: for each workload, boards a second against the size of the batch.

use plotters::prelude::*;
use thousands::Separable;

use super::style::{Canvas, Drawn, FAINT, INK, STRIPE, colour};
use super::words::{self, fitted, rounded};
use crate::bench::report::{Report, Row, WorkloadSummary};
use crate::input::terminal_text;

const HEADER: u32 = 100;
const PANEL_HEIGHT: u32 = 340;
const PANELS_ACROSS: usize = 3;

fn swept(report: &Report) -> Vec<&WorkloadSummary> {
    let has_points = |workload: &_| report.rows_of(workload).any(|row| !row.sweep.is_empty());
    Vec::from_iter(
        report
            .workloads
            .iter()
            .filter(|workload| has_points(workload)),
    )
}

/// 0 if the report has no sweep.
pub fn height(report: &Report) -> u32 {
    match swept(report).len().div_ceil(PANELS_ACROSS) as u32 {
        0 => 0,
        down => HEADER + down * PANEL_HEIGHT,
    }
}

pub fn draw(report: &Report, canvas: &Canvas<'_>) -> Drawn {
    let workloads = swept(report);
    let rows = workloads
        .iter()
        .map(|workload| Vec::from_iter(report.rows_of(workload)));
    let Some(fullest) = rows.max_by_key(Vec::len) else {
        return Ok(());
    };
    let title = ("sans-serif", 34, FontStyle::Bold).into_font().color(&INK);
    canvas.draw_text(
        "Boards a second, by the size of the batch",
        &title,
        (32, 16),
    )?;
    let mut x = 32;
    for row in fullest {
        let swatch = colour(row, &report.machine).filled();
        canvas.draw(&Rectangle::new([(x, 66), (x + 20, 86)], swatch))?;
        let label = words::label(row, &report.machine);
        let style = ("sans-serif", 20).into_font().color(&INK);
        canvas.draw_text(&terminal_text(&label), &style, (x + 28, 68))?;
        x += 60 + 9 * label.len() as i32;
    }
    let grid = (
        workloads.len().div_ceil(PANELS_ACROSS),
        workloads.len().min(PANELS_ACROSS),
    );
    let panels = canvas.margin(HEADER, 0, 16, 16).split_evenly(grid);
    let mut pairs = workloads.into_iter().zip(&panels);
    pairs.try_for_each(|(workload, panel)| draw_panel(report, workload, panel))
}

/// Both axes are logarithms: of the batch to base 4, and of the speed to base 10.
fn draw_panel(report: &Report, workload: &WorkloadSummary, panel: &Canvas<'_>) -> Drawn {
    let line = |row: &Row| {
        let points = row
            .sweep
            .iter()
            .filter(|point| point.boards_per_second.is_normal());
        let logs = points.map(|point| {
            (
                (point.boards as f64).log(4.0),
                point.boards_per_second.abs().log10(),
            )
        });
        Vec::from_iter(logs)
    };
    let points = Vec::from_iter(report.rows_of(workload).flat_map(line));
    let widest = points.iter().map(|point| point.0).fold(1.0, f64::max);
    let speeds = points.iter().map(|point| point.1);
    let highest = speeds.clone().fold(1.0, f64::max).ceil();
    let lowest = speeds.fold(highest - 1.0, f64::min).floor();

    let mut chart = ChartBuilder::on(panel)
        .caption(
            fitted(&workload.name, 24).trim_end(),
            ("sans-serif", 24, FontStyle::Bold),
        )
        .margin(14)
        .margin_right(36)
        .x_label_area_size(48)
        .y_label_area_size(56)
        .build_cartesian_2d(0.0..widest, lowest..highest)?;
    // Only a whole power is labelled.
    let label = |exponent: f64, text: &dyn Fn(f64) -> String| match (exponent - exponent.round())
        .abs()
        < 1e-6
    {
        true => text(exponent.round()),
        false => String::new(),
    };
    let boards = |exponent| 4f64.powf(exponent).round().separate_with_commas();
    let speed = |exponent| {
        rounded(10f64.powf(exponent))
            .replace(".00", "")
            .replace(".0", "")
    };
    chart
        .configure_mesh()
        .x_labels(6)
        .x_desc("boards in the batch")
        .x_label_formatter(&|&exponent| label(exponent, &boards))
        .y_label_formatter(&|&exponent| label(exponent, &speed))
        .max_light_lines(0)
        .bold_line_style(STRIPE)
        .label_style(("sans-serif", 17).into_font().color(&FAINT))
        .draw()?;
    for row in report.rows_of(workload) {
        let (points, colour) = (line(row), colour(row, &report.machine));
        chart.draw_series(
            points
                .iter()
                .map(|&point| Circle::new(point, 3, colour.filled())),
        )?;
        chart.draw_series([PathElement::new(points, colour.stroke_width(3))])?;
    }
    Ok(())
}
