//! The report as an SVG chart: a dot for each row on a logarithmic axis, with its range.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::report::{Report, rounded};
use crate::terminal::printable;

const WIDTH: i32 = 900;
const ROW: i32 = 19;
const HEADER: i32 = 100;
const FOOTER: i32 = 48;
/// The plot's edges.
const LEFT: i32 = 220;
const RIGHT: i32 = WIDTH - 60;

const INK: RGBColor = RGBColor(40, 40, 40);
const GRID: RGBColor = RGBColor(222, 222, 222);
const CPU: RGBColor = RGBColor(0, 114, 178);
const GPU: RGBColor = RGBColor(213, 94, 0);

pub fn svg(report: &Report) -> String {
    let mut svg = String::new();
    draw(report, &mut svg).expect("a string takes any drawing");
    svg
}

fn draw(report: &Report, svg: &mut String) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
    let bottom = HEADER + ROW * (report.results.len() + 2 * report.workloads.len()) as i32;
    let canvas =
        SVGBackend::with_string(svg, (WIDTH as u32, (bottom + FOOTER) as u32)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let write = |text: &str, at, size: i32, weight, anchor| {
        let style = ("sans-serif", size, weight)
            .into_font()
            .color(&INK)
            .pos(Pos::new(anchor, VPos::Center));
        canvas.draw(&Text::new(printable(text), at, style))
    };
    write(
        "tilemax: boards solved a second",
        (16, 20),
        22,
        FontStyle::Bold,
        HPos::Left,
    )?;
    let legend =
        "Filled dots prune; hollow dots try every line. Bars span the fastest and slowest sample."
            .to_owned();
    for (y, line) in (46..)
        .step_by(17)
        .zip(report.machine.lines().into_iter().chain([legend]))
    {
        write(&line, (16, y), 14, FontStyle::Normal, HPos::Left)?;
    }

    let decades = report
        .results
        .iter()
        .map(|row| row.boards_per_second.log10());
    let (low, high) = (
        decades.clone().fold(f64::MAX, f64::min).floor(),
        decades.fold(f64::MIN, f64::max).floor() + 1.0,
    );
    let x =
        |rate: f64| LEFT + ((rate.log10() - low) / (high - low) * f64::from(RIGHT - LEFT)) as i32;
    for rate in (low as i32..=high as i32).map(|decade| 10f64.powi(decade)) {
        canvas.draw(&PathElement::new(
            [(x(rate), HEADER), (x(rate), bottom)],
            GRID,
        ))?;
        let label = if rate < 1.0 {
            rate.to_string()
        } else {
            rounded(rate).replace(".00", "").replace(".0", "")
        };
        write(
            &label,
            (x(rate), bottom + 12),
            14,
            FontStyle::Normal,
            HPos::Center,
        )?;
    }
    write(
        "boards a second (logarithmic)",
        ((LEFT + RIGHT) / 2, bottom + 32),
        14,
        FontStyle::Normal,
        HPos::Center,
    )?;

    let mut y = HEADER;
    for workload in &report.workloads {
        y += ROW;
        write(
            &format!("{}, depth {}", workload.name, workload.depth),
            (16, y),
            15,
            FontStyle::Bold,
            HPos::Left,
        )?;
        for row in report.rows_of(workload) {
            y += ROW;
            let colour = if row.kernel.is_some() { GPU } else { CPU };
            let ends = row
                .seconds
                .iter()
                .map(|seconds| x(row.boards as f64 / seconds));
            let (slowest, fastest) = (
                ends.clone().min().unwrap_or(LEFT),
                ends.max().unwrap_or(LEFT),
            );
            let dot = (x(row.boards_per_second), y);
            write(
                &row.label(&report.machine),
                (LEFT - 16, y),
                14,
                FontStyle::Normal,
                HPos::Right,
            )?;
            canvas.draw(&PathElement::new(
                [(slowest, y), (fastest, y)],
                colour.stroke_width(2),
            ))?;
            canvas.draw(&Circle::new(
                dot,
                4,
                if row.prunes { colour } else { WHITE }.filled(),
            ))?;
            canvas.draw(&Circle::new(dot, 4, colour.stroke_width(2)))?;
            write(
                &rounded(row.boards_per_second),
                (fastest + 10, y),
                14,
                FontStyle::Normal,
                HPos::Left,
            )?;
        }
        y += ROW;
    }
    canvas.present()
}
