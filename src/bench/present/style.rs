//! The canvas and the colours that both charts use.

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::bench::report::{Machine, Row};

pub const INK: RGBColor = RGBColor(30, 30, 30);
pub const FAINT: RGBColor = RGBColor(105, 105, 105);
pub const STRIPE: RGBColor = RGBColor(244, 244, 244);
pub const ALARM: RGBColor = RGBColor(190, 0, 0);

pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// From Okabe and Ito's palette, which colour-blind readers can tell apart, and a grey.
pub fn colour(row: &Row, machine: &Machine) -> RGBColor {
    match (&row.kernel, row.prunes) {
        (Some(_), true) => RGBColor(213, 94, 0),
        (Some(_), false) => RGBColor(150, 160, 172),
        (None, true) if row.threads == machine.threads => RGBColor(0, 114, 178),
        (None, true) => RGBColor(86, 180, 233),
        (None, false) => RGBColor(0, 158, 115),
    }
}
