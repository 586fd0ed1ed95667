//! The report as an SVG chart: a 16:9 slide with a bar for each speed-up, and below it any sweep,
//! as a line chart for each workload.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use thousands::Separable;

use super::words::{self, counted, fitted, rounded};
use crate::bench::ratio::Ratio;
use crate::bench::report::{Machine, Report, Row, SweepPoint, WorkloadSummary};
use crate::escape::terminal_text;

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

const WIDTH: i32 = 1280;
const HEIGHT: i32 = 720;
const MARGIN: i32 = 32;
/// Above the bars and below them.
const HEADER: i32 = 140;
const FOOTER: i32 = 170;
/// The part of the footer that the axis takes.
const AXIS: i32 = 70;
/// The ends of the longest bars. Their labels lie beyond.
const LEFT: i32 = 540;
const RIGHT: i32 = WIDTH - 260;
/// The least height of a workload, below which the chart grows taller.
const BAND: i32 = 72;
const BAR: i32 = 20;

const SWEEP_HEADER: i32 = 100;
const PANEL_HEIGHT: i32 = 340;
const PANELS_ACROSS: usize = 3;

const INK: RGBColor = RGBColor(30, 30, 30);
const FAINT: RGBColor = RGBColor(105, 105, 105);
const STRIPE: RGBColor = RGBColor(244, 244, 244);
const ALARM: RGBColor = RGBColor(190, 0, 0);

const METHOD: &str = "Same boards on both sides; 95% confidence intervals.";

pub fn svg(report: &Report) -> String {
    let height = HEIGHT.max(HEADER + BAND * report.workloads.len() as i32 + FOOTER);
    let mut swept = Vec::from_iter(&report.workloads);
    swept.retain(|workload| report.rows_of(workload).any(|row| !row.sweep.is_empty()));
    let sweep_height = match swept.len().div_ceil(PANELS_ACROSS) as i32 {
        0 => 0,
        down => SWEEP_HEADER + down * PANEL_HEIGHT,
    };
    let draw = |canvas: Canvas<'_>| {
        canvas.fill(&WHITE)?;
        let (upper, lower) = canvas.split_vertically(height);
        BarChart::new(report, upper).draw(height - FOOTER)?;
        draw_sweeps(report, &swept, &lower)?;
        canvas.present()
    };
    let mut svg = String::new();
    let size = (WIDTH as u32, (height + sweep_height) as u32);
    draw(SVGBackend::with_string(&mut svg, size).into_drawing_area())
        .expect("a string takes any drawing");
    svg
}

struct BarChart<'a, 'svg> {
    report: &'a Report,
    canvas: Canvas<'svg>,
    /// For each workload: the rows of the GPU and of `auto`, or the CPU's if there are none. The best comes first.
    bars: Vec<Vec<(&'a Row, Ratio)>>,
}

impl<'a, 'svg> BarChart<'a, 'svg> {
    fn new(report: &'a Report, canvas: Canvas<'svg>) -> Self {
        let has_gpu = report.results.iter().any(|row| row.kernel.is_some());
        let bar =
            |row: &'a Row| ((row.backend != "cpu") == has_gpu).then_some((row, row.speed_up?));
        let bars_of = |workload| {
            let mut bars = Vec::from_iter(report.rows_of(workload).filter_map(bar));
            bars.reverse();
            bars
        };
        Self {
            report,
            canvas,
            bars: report.workloads.iter().map(bars_of).collect(),
        }
    }

    /// The bars end at `bottom`.
    fn draw(&self, bottom: i32) -> Drawn {
        let report = self.report;
        let verdict = words::verdict(report);
        for (y, line) in (36..).step_by(36).zip(textwrap::wrap(&verdict, 70)) {
            self.write(&line, (MARGIN, y), bold(34), HPos::Left)?;
        }
        let band = (bottom - HEADER) / report.workloads.len().max(1) as i32;
        for ((index, workload), bars) in (0..).zip(&report.workloads).zip(&self.bars) {
            let top = HEADER + index * band;
            if index % 2 == 0 {
                let corners = [(MARGIN - 8, top), (WIDTH - MARGIN + 8, top + band)];
                fill(&self.canvas, corners, STRIPE)?;
            }
            self.draw_workload(workload, bars, top + band / 2)?;
        }

        let (x, y) = (self.x(1.0), HEADER - 20);
        self.draw_line([(x, HEADER - 4), (x, bottom)])?;
        let baseline = format!("CPU, {}", counted(report.machine.threads, "thread"));
        self.write(&baseline, (x, y), bold(23), HPos::Center)?;
        self.draw_axis(bottom)?;
        let fullest = self.bars.iter().max_by_key(|bars| bars.len());
        for (x, (row, _)) in (MARGIN..).step_by(170).zip(fullest.into_iter().flatten()) {
            let corners = [(x, y - 10), (x + 20, y + 10)];
            fill(&self.canvas, corners, colour(row, &report.machine))?;
            let label = words::label(row, &report.machine);
            let name = row.kernel.as_ref().unwrap_or(if row.backend == "auto" {
                &row.backend
            } else {
                &label
            });
            self.write(name, (x + 28, y), plain(23, INK), HPos::Left)?;
        }

        let [cpu, gpu, version] = words::setting(report);
        let note = match words::busy_warning(report) {
            Some(warning) => (format!("{version}: {warning}."), ALARM),
            None => (format!("{version}. {METHOD}"), FAINT),
        };
        let footer = [(cpu, FAINT), (gpu, FAINT), note];
        for (y, (line, ink)) in (bottom + AXIS + 26..).step_by(24).zip(footer) {
            self.write(&line, (MARGIN, y), plain(20, ink), HPos::Left)?;
        }
        Ok(())
    }

    fn draw_workload(&self, workload: &WorkloadSummary, bars: &[(&Row, Ratio)], y: i32) -> Drawn {
        let name = fitted(&workload.name, 18);
        self.write(name.trim_end(), (MARGIN, y - 12), bold(26), HPos::Left)?;
        let cpu = words::last_row(self.report, workload, "cpu");
        let rate = cpu.map_or(f64::NAN, |row| row.boards_per_second);
        let detail = format!("{} moves, CPU {} boards/s", workload.depth, rounded(rate));
        self.write(&detail, (MARGIN, y + 14), plain(20, FAINT), HPos::Left)?;

        let first = y - (bars.len() as i32 - 1) * (BAR + 2) / 2;
        for (y, (row, ratio)) in (first..).step_by(BAR as usize + 2).zip(bars) {
            let [one, low, end, high] =
                [1.0, ratio.low, ratio.times, ratio.high].map(|r| self.x(r));
            let corners = [(one, y - BAR / 2), (end, y + BAR / 2)];
            fill(&self.canvas, corners, colour(row, &self.report.machine))?;
            self.draw_line([(low, y), (high, y)])?;
            let (x, anchor) = match ratio.high < 1.0 {
                true => (low - 10, HPos::Right),
                false => (high + 10, HPos::Left),
            };
            let font = if row.prunes { bold(21) } else { plain(21, INK) };
            self.write(&words::speed_up(ratio), (x, y), font, anchor)?;
        }
        Ok(())
    }

    /// Its ticks are powers of 2, 10, 100 or 1,000: the first that leaves room for their labels.
    fn draw_axis(&self, y: i32) -> Drawn {
        self.draw_line([(LEFT, y), (RIGHT, y)])?;
        let has_room = |base: &f64| self.x(*base) - self.x(1.0) >= 70;
        let base = [2.0, 10.0, 100.0].into_iter().find(has_room).unwrap_or(1e3);
        for power in -12..=12i32 {
            let x = self.x(base.powi(power));
            if (LEFT..=RIGHT).contains(&x) {
                let times = whole(base.powi(power.abs()));
                let label = if power < 0 {
                    format!("1/{times}")
                } else {
                    times
                };
                self.draw_line([(x, y), (x, y + 8)])?;
                self.write(&label, (x, y + 22), plain(20, INK), HPos::Center)?;
            }
        }
        let title = "Speed, as a multiple of the CPU's (logarithmic scale)";
        self.write(
            title,
            ((LEFT + RIGHT) / 2, y + 50),
            plain(22, INK),
            HPos::Center,
        )
    }

    /// The scale is logarithmic, and just holds every confidence interval.
    fn x(&self, ratio: f64) -> i32 {
        let ratios = self.bars.iter().flatten().map(|(_, ratio)| ratio);
        let low = ratios
            .clone()
            .map(|each| each.low.ln())
            .fold(-0.1, f64::min);
        let high = ratios.map(|each| each.high.ln()).fold(0.1, f64::max);
        let share = (ratio.ln() - low) / (high - low);
        LEFT + (share.clamp(-1.0, 2.0) * f64::from(RIGHT - LEFT)) as i32
    }

    fn draw_line(&self, ends: [(i32, i32); 2]) -> Drawn {
        let line = PathElement::new(ends, INK.stroke_width(2));
        self.canvas.draw(&line)
    }

    fn write(&self, text: &str, at: (i32, i32), font: TextStyle<'_>, anchor: HPos) -> Drawn {
        let font = font.pos(Pos::new(anchor, VPos::Center));
        self.canvas.draw_text(&terminal_text(text), &font, at)
    }
}

fn draw_sweeps(report: &Report, workloads: &[&WorkloadSummary], canvas: &Canvas<'_>) -> Drawn {
    let rows = workloads.iter().map(|workload| report.rows_of(workload));
    let Some(fullest) = rows.max_by_key(|rows| rows.clone().count()) else {
        return Ok(());
    };
    let title = "Boards a second, by the size of the batch (logarithmic scales)";
    canvas.draw_text(title, &bold(34), (MARGIN, 16))?;
    let mut x = MARGIN;
    for row in fullest {
        let (colour, label) = (
            colour(row, &report.machine),
            words::label(row, &report.machine),
        );
        fill(canvas, [(x, 66), (x + 20, 86)], colour)?;
        canvas.draw_text(&terminal_text(&label), &plain(20, INK), (x + 28, 68))?;
        x += 44 + 9 * label.len() as i32;
    }
    let count = workloads.len();
    let grid = (count.div_ceil(PANELS_ACROSS), count.min(PANELS_ACROSS));
    let panels = canvas.margin(SWEEP_HEADER, 0, 16, 16).split_evenly(grid);
    let mut pairs = workloads.iter().zip(&panels);
    pairs.try_for_each(|(workload, panel)| draw_sweep(report, workload, panel))
}

/// Both axes are logarithms: of the batch to base 4, and of the speed to base 10.
fn draw_sweep(report: &Report, workload: &WorkloadSummary, panel: &Canvas<'_>) -> Drawn {
    let place = |point: &SweepPoint| {
        let (boards, speed) = (point.boards as f64, point.boards_per_second.abs());
        speed.is_normal().then(|| (boards.log(4.0), speed.log10()))
    };
    let line = |row: &Row| Vec::from_iter(row.sweep.iter().filter_map(place));
    let points = report.rows_of(workload).flat_map(line);
    let widest = points.clone().map(|point| point.0).fold(1.0, f64::max);
    let speeds = points.map(|point| point.1);
    let highest = speeds.clone().fold(1.0, f64::max).ceil();
    let lowest = speeds.fold(highest - 1.0, f64::min).floor();

    let name = fitted(&workload.name, 24);
    let mut chart = ChartBuilder::on(panel)
        .caption(name.trim_end(), ("sans-serif", 24, FontStyle::Bold))
        .margin(14)
        .margin_right(36)
        .x_label_area_size(48)
        .y_label_area_size(56)
        .build_cartesian_2d(0.0..widest, lowest..highest)?;
    // Only a whole power is labelled.
    let label = |base: f64, exponent: f64, text: fn(f64) -> String| {
        let is_whole = (exponent - exponent.round()).abs() < 1e-6;
        String::from_iter(is_whole.then(|| text(base.powf(exponent.round()))))
    };
    let boards = |count: f64| count.round().separate_with_commas();
    chart
        .configure_mesh()
        .x_labels(6)
        .x_desc("boards in the batch")
        .x_label_formatter(&|&exponent| label(4.0, exponent, boards))
        .y_label_formatter(&|&exponent| label(10.0, exponent, whole))
        .max_light_lines(0)
        .bold_line_style(STRIPE)
        .label_style(plain(17, FAINT))
        .draw()?;
    for row in report.rows_of(workload) {
        let (points, colour) = (line(row), colour(row, &report.machine));
        let dot = |&point: &_| Circle::new(point, 3, colour.filled());
        chart.draw_series(points.iter().map(dot))?;
        chart.draw_series([PathElement::new(points, colour.stroke_width(3))])?;
    }
    Ok(())
}

/// A round number, such as `1k`.
fn whole(value: f64) -> String {
    rounded(value).replace(".00", "").replace(".0", "")
}

fn plain(size: i32, ink: RGBColor) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&ink)
}

fn bold(size: i32) -> TextStyle<'static> {
    let font = ("sans-serif", size, FontStyle::Bold).into_font();
    font.color(&INK)
}

fn fill(canvas: &Canvas<'_>, corners: [(i32, i32); 2], colour: RGBColor) -> Drawn {
    canvas.draw(&Rectangle::new(corners, colour.filled()))
}

/// From Okabe and Ito's palette, which colour-blind readers can tell apart, and a grey.
fn colour(row: &Row, machine: &Machine) -> RGBColor {
    match (&row.kernel, row.prunes) {
        (Some(_), true) => RGBColor(213, 94, 0),
        (Some(_), false) => RGBColor(150, 160, 172),
        (None, _) if row.backend == "auto" => RGBColor(204, 121, 167),
        (None, true) if row.threads == machine.threads => RGBColor(0, 114, 178),
        (None, true) => RGBColor(86, 180, 233),
        (None, false) => RGBColor(0, 158, 115),
    }
}
