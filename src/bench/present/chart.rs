//! The report as an SVG chart for a 16:9 slide: a bar for each speed-up, from a line for the CPU.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::style::{ALARM, Canvas, Drawn, FAINT, INK, STRIPE, colour};
use super::sweep_chart;
use super::words::{self, counted, fitted, rounded};
use crate::bench::ratio::Ratio;
use crate::bench::report::{Report, Row, WorkloadSummary};
use crate::input::terminal_text;

const WIDTH: i32 = 1280;
const HEIGHT: i32 = 720;
const MARGIN: i32 = 32;
/// Above the plot and below it.
const HEADER: i32 = 140;
const FOOTER: i32 = 100;
/// The ends of the longest bars. Their labels lie beyond.
const LEFT: i32 = 540;
const RIGHT: i32 = WIDTH - 260;
/// The least height of a workload, below which the chart grows taller.
const BAND: i32 = 60;
const BAR: i32 = 24;

pub fn svg(report: &Report) -> String {
    let mut svg = String::new();
    let height = HEIGHT.max(HEADER + BAND * report.workloads.len() as i32 + FOOTER);
    let size = (WIDTH as u32, height as u32 + sweep_chart::height(report));
    let draw = |canvas: Canvas<'_>| {
        canvas.fill(&WHITE)?;
        let (bars, sweeps) = canvas.split_vertically(height);
        Chart::new(report, bars, height).draw()?;
        sweep_chart::draw(report, &sweeps)?;
        canvas.present()
    };
    draw(SVGBackend::with_string(&mut svg, size).into_drawing_area())
        .expect("a string takes any drawing");
    svg
}

struct Chart<'a, 'svg> {
    report: &'a Report,
    canvas: Canvas<'svg>,
    height: i32,
    /// The logarithms of the ratios at `LEFT` and `RIGHT`.
    range: (f64, f64),
}

/// The GPU's rows, or the CPU's if there are none. The best comes first.
fn bars<'a>(report: &'a Report, workload: &'a WorkloadSummary) -> Vec<(&'a Row, Ratio)> {
    let has_gpu = report.results.iter().any(|row| row.kernel.is_some());
    let rows = report
        .rows_of(workload)
        .filter(|row| row.kernel.is_some() == has_gpu);
    let mut bars = Vec::from_iter(rows.filter_map(|row| Some((row, row.speed_up?))));
    bars.reverse();
    bars
}

impl<'a, 'svg> Chart<'a, 'svg> {
    fn new(report: &'a Report, canvas: Canvas<'svg>, height: i32) -> Self {
        let all = report
            .workloads
            .iter()
            .flat_map(|workload| bars(report, workload));
        let logs = all.flat_map(|(_, ratio)| [ratio.low.ln(), ratio.high.ln()]);
        let range = logs.fold((-0.1, 0.1), |(low, high), log| {
            (log.min(low), log.max(high))
        });
        Self {
            report,
            canvas,
            height,
            range,
        }
    }

    fn draw(self) -> Drawn {
        let (report, bottom) = (self.report, self.height - FOOTER);
        let verdict = words::verdict(report);
        for (y, line) in (36..).step_by(36).zip(textwrap::wrap(&verdict, 70)) {
            self.write(&line, (MARGIN, y), (34, FontStyle::Bold), INK, HPos::Left)?;
        }
        let band = (bottom - HEADER) / report.workloads.len().max(1) as i32;
        for (index, workload) in (0..).zip(&report.workloads) {
            let top = HEADER + index * band;
            if index % 2 == 0 {
                let corners = [(MARGIN - 8, top), (WIDTH - MARGIN + 8, top + band)];
                self.canvas
                    .draw(&Rectangle::new(corners, STRIPE.filled()))?;
            }
            self.draw_workload(workload, top + band / 2)?;
        }
        let ends = [(self.x(1.0), HEADER - 4), (self.x(1.0), bottom)];
        self.canvas
            .draw(&PathElement::new(ends, INK.stroke_width(2)))?;
        let baseline = format!("CPU, {}", counted(report.machine.threads, "thread"));
        self.write(
            &baseline,
            (self.x(1.0), HEADER - 20),
            (23, FontStyle::Bold),
            INK,
            HPos::Center,
        )?;
        self.draw_legend()?;

        let [cpu, gpu, version] = words::setting(report);
        let (note, ink) = match words::busy_warning(report) {
            Some(warning) => (format!("{version}: {warning}."), ALARM),
            None => (
                format!(
                    "{version}. Same boards on both sides; logarithmic scale; 95% confidence intervals."
                ),
                FAINT,
            ),
        };
        for (y, (line, ink)) in
            (bottom + 26..)
                .step_by(24)
                .zip([(cpu, FAINT), (gpu, FAINT), (note, ink)])
        {
            self.write(&line, (MARGIN, y), (20, FontStyle::Normal), ink, HPos::Left)?;
        }
        Ok(())
    }

    fn draw_legend(&self) -> Drawn {
        let all = self
            .report
            .workloads
            .iter()
            .map(|workload| bars(self.report, workload));
        let fullest = all.max_by_key(Vec::len).unwrap_or_default();
        let y = HEADER - 20;
        for (x, (row, _)) in (MARGIN..).step_by(150).zip(fullest) {
            self.canvas.draw(&Rectangle::new(
                [(x, y - 10), (x + 20, y + 10)],
                colour(row, &self.report.machine).filled(),
            ))?;
            let name = row
                .kernel
                .clone()
                .unwrap_or_else(|| words::label(row, &self.report.machine));
            self.write(&name, (x + 28, y), (23, FontStyle::Normal), INK, HPos::Left)?;
        }
        Ok(())
    }

    fn draw_workload(&self, workload: &WorkloadSummary, middle: i32) -> Drawn {
        let name = fitted(&workload.name, 18);
        self.write(
            name.trim_end(),
            (MARGIN, middle - 12),
            (26, FontStyle::Bold),
            INK,
            HPos::Left,
        )?;
        let cpu = self
            .report
            .rows_of(workload)
            .filter(|row| row.backend == "cpu")
            .last();
        let rate = cpu.map_or(f64::NAN, |row| row.boards_per_second);
        let detail = format!("{} moves, CPU {} boards/s", workload.depth, rounded(rate));
        self.write(
            &detail,
            (MARGIN, middle + 14),
            (20, FontStyle::Normal),
            FAINT,
            HPos::Left,
        )?;

        let bars = bars(self.report, workload);
        let first = middle - (bars.len() as i32 - 1) * (BAR + 2) / 2;
        for (y, (row, ratio)) in (first..).step_by(BAR as usize + 2).zip(bars) {
            let corners = [
                (self.x(1.0), y - BAR / 2),
                (self.x(ratio.times), y + BAR / 2),
            ];
            self.canvas.draw(&Rectangle::new(
                corners,
                colour(row, &self.report.machine).filled(),
            ))?;
            let (low, high) = (self.x(ratio.low), self.x(ratio.high));
            self.canvas.draw(&PathElement::new(
                [(low, y), (high, y)],
                INK.stroke_width(2),
            ))?;
            let (x, anchor) = if ratio.high < 1.0 {
                (low - 10, HPos::Right)
            } else {
                (high + 10, HPos::Left)
            };
            let weight = if row.prunes {
                FontStyle::Bold
            } else {
                FontStyle::Normal
            };
            self.write(&words::speed_up(&ratio), (x, y), (23, weight), INK, anchor)?;
        }
        Ok(())
    }

    fn x(&self, ratio: f64) -> i32 {
        let (low, high) = self.range;
        LEFT + ((ratio.ln() - low) / (high - low) * f64::from(RIGHT - LEFT)) as i32
    }

    fn write(
        &self,
        text: &str,
        at: (i32, i32),
        (size, weight): (i32, FontStyle),
        ink: RGBColor,
        anchor: HPos,
    ) -> Drawn {
        let style = ("sans-serif", size, weight)
            .into_font()
            .color(&ink)
            .pos(Pos::new(anchor, VPos::Center));
        self.canvas.draw(&Text::new(terminal_text(text), at, style))
    }
}
