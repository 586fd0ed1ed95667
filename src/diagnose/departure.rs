//! Shows the first move at which a mistake departs from the rules.

use super::case::Case;
use super::model::Model;
use super::slide::{ModelBoard, Rule};
use crate::puzzle::Direction;

pub(super) fn departure(mistake: Model, case: &Case) -> Option<String> {
    let prediction = mistake
        .predict(case)
        .filter(|prediction| prediction.prints != case.answer())?;
    let best: Vec<_> = case.solution.moves().iter().collect();
    let of_best = |index: usize, what: &str| {
        Some(format!(
            "move {} ({}) of the best line {} {what}",
            index + 1,
            best.get(index)?,
            letters(&best)
        ))
    };
    let start = ModelBoard::new(&case.board);
    let positions: Vec<_> = best
        .iter()
        .scan(start.clone(), |grid, &direction| {
            Some(std::mem::replace(grid, grid.slid(direction, Rule::Right)))
        })
        .collect();
    match mistake {
        // An answer that is too high shows on the mistake's own line, and one that is too low on
        // the best line.
        Model::Slide(..) => first_wrong_slide(
            mistake,
            start,
            if prediction.prints > case.answer() {
                &prediction.line
            } else {
                &best
            },
        ),
        Model::SharedBoard(order) => Some(format!(
            "move {} ({}) is played on the board that its sibling {} left",
            case.depth, order[1], order[0]
        )),
        Model::TooFewMoves => of_best(best.len().checked_sub(1)?, "is never played"),
        Model::EarlyBound(_) => Some(format!(
            "the best line {} is cut off, since its last doubling is not counted on",
            letters(&best)
        )),
        Model::TooManyMoves => Some(format!(
            "move {} ({}) of {} is one too many",
            prediction.line.len(),
            prediction.line.last()?,
            letters(&prediction.line)
        )),
        Model::MissingDirection(missing) => of_best(
            best.iter().position(|&direction| direction == missing)?,
            "is never tried",
        ),
        Model::MergeRequired => {
            let merges_nothing = |(grid, &direction): (&ModelBoard, _)| {
                grid.clone().slide(grid, direction, Rule::Right) == 0
            };
            of_best(
                positions.iter().zip(&best).position(merges_nothing)?,
                "merges nothing, but is needed",
            )
        }
        Model::MergeOnlyMax | Model::SizeOne => Some(format!(
            "before any move, the board already holds {}",
            case.answer()
        )),
        Model::LeafOnlyScore => Some(format!(
            "{} is there after {} moves, but no line of {} moves that all change the board keeps it",
            case.answer(),
            best.len(),
            case.depth
        )),
        Model::NarrowTiles | Model::NarrowResult => of_best(
            positions
                .iter()
                .rposition(|grid| grid.largest() <= i16::MAX as u64)?,
            "makes 32768",
        ),
    }
}

fn first_wrong_slide(mistake: Model, mut grid: ModelBoard, line: &[Direction]) -> Option<String> {
    for (index, &direction) in line.iter().enumerate() {
        let (right, wrong) = (
            grid.slid(direction, Rule::Right),
            grid.slid(direction, mistake.rule(direction)),
        );
        let (size, kind) = (
            grid.size,
            if direction.is_horizontal() {
                "row"
            } else {
                "column"
            },
        );
        let show = |grid: &ModelBoard, number: usize| {
            let is_in_line = |cell: usize| {
                number
                    == if direction.is_horizontal() {
                        cell / size
                    } else {
                        cell % size
                    }
            };
            grid.tiles()
                .enumerate()
                .filter(|&(cell, _)| is_in_line(cell))
                .map(|(_, tile)| tile.to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        if let Some(number) = (0..size).find(|&number| show(&right, number) != show(&wrong, number))
        {
            let after = if index == 0 {
                String::new()
            } else {
                format!(", after {}", letters(&line[..index]))
            };
            let [before, right, wrong] = [&grid, &right, &wrong].map(|grid| show(grid, number));
            return Some(format!(
                "move {} ({direction}){after}, {kind} {}:  {before}  should give  {right}  but gives  {wrong}",
                index + 1,
                number + 1
            ));
        }
        grid = wrong;
    }
    None
}

fn letters(line: &[Direction]) -> String {
    line.iter().map(|direction| direction.letter()).collect()
}
