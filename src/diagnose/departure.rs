//! Shows the first move at which a mistake departs from the rules.

use super::case::Case;
use super::model::Model;
use super::parts::{Lines, Scoring, State};
use super::slide::{ModelBoard, Rule};
use crate::puzzle::{Board, Direction};

pub(super) struct Departure {
    pub words: String,
    /// The board that the words speak of, unless that is the starting one.
    pub board: Option<Board>,
}

pub(super) fn departure(mistake: Model, case: &Case) -> Option<Departure> {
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
    if mistake.rule != Rule::Right {
        // An answer that is too high shows on the mistake's own line, and one that is too low on
        // the best line.
        let is_high = prediction.prints > case.answer();
        return first_wrong_slide(
            mistake,
            start,
            if is_high { &prediction.line } else { &best },
        );
    }
    let ([first, second, ..], answer, depth) = (mistake.order, case.answer(), case.depth);
    let words = match (mistake.state, mistake.lines, mistake.scoring) {
        (State::Shared, ..) => {
            format!("move {depth} ({second}) is played on the board that its sibling {first} left")
        }
        (State::OneBackup, ..) => format!(
            "move {} ({second}) is played on the board that was saved after its sibling {first}",
            depth.saturating_sub(1)
        ),
        (State::SiblingChain, ..) => {
            format!("move 1 ({second}) is played on the board that its sibling {first} left")
        }
        (State::Visited { .. }, ..) => format!(
            "the best line {} passes a board that a longer line has already marked",
            letters(&best)
        ),
        (_, Lines::OneMoveFewer, _) => of_best(best.len().checked_sub(1)?, "is never played")?,
        (_, Lines::EarlyBound, _) => format!(
            "the best line {} is cut off, since its last doubling is not counted on",
            letters(&best)
        ),
        (_, Lines::OneMoveMore, _) => format!(
            "move {} ({}) of {} is one too many",
            prediction.line.len(),
            prediction.line.last()?,
            letters(&prediction.line)
        ),
        (_, Lines::Without(missing), _) => of_best(
            best.iter().position(|&step| step == missing)?,
            "is never tried",
        )?,
        (_, Lines::NoRepeat { .. }, _) => of_best(
            1 + best.windows(2).position(|pair| pair[0] == pair[1])?,
            "repeats the move before it",
        )?,
        (_, Lines::OnlyMerging, _) => {
            let merges_nothing = |(grid, &direction): (&ModelBoard, _)| {
                grid.clone().slide(grid, direction, Rule::Right) == 0
            };
            of_best(
                positions.iter().zip(&best).position(merges_nothing)?,
                "merges nothing, but is needed",
            )?
        }
        (.., Scoring::Merges | Scoring::NothingAtSizeOne) => {
            format!("before any move, the board already holds {answer}")
        }
        (.., Scoring::Leaves) => format!(
            "{answer} is there after {} moves, but no line of {depth} moves that all change the board keeps it",
            best.len()
        ),
        (.., Scoring::GreatestRow { .. }) => {
            format!("{answer} is never in the row that starts with the largest tiles")
        }
        (.., Scoring::NarrowTiles | Scoring::NarrowResult) => of_best(
            positions
                .iter()
                .rposition(|grid| grid.largest() <= i16::MAX as u64)?,
            "makes 32768",
        )?,
        (.., Scoring::Everywhere) => return None,
    };
    Some(Departure { words, board: None })
}

fn first_wrong_slide(
    mistake: Model,
    mut grid: ModelBoard,
    line: &[Direction],
) -> Option<Departure> {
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
            let words = format!(
                "move {} ({direction}){after}, {kind} {}:  {before}  should give  {right}  but gives  {wrong}",
                index + 1,
                number + 1
            );
            let board = (index > 0).then(|| grid.to_board());
            return Some(Departure { words, board });
        }
        grid = wrong;
    }
    None
}

fn letters(line: &[Direction]) -> String {
    line.iter().map(|direction| direction.letter()).collect()
}
