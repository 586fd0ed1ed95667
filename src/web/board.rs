//! One board: its moves, and what a wrong answer to it says.

use std::io::{Cursor, Write};

use js_sys::Function;
use serde_json::json;
use wasm_bindgen::prelude::*;
use zip::write::SimpleFileOptions;

use super::failure::Outcome;
use super::korean::both;
use super::one_thread;
use crate::diagnose::{Blame, Case, Departure, Mistake, Suite};
use crate::{Backend, Batch, Board, Depth, MAX_DEPTH, Request};

/// `tiles` came from here, but may have merged past what a starting board can hold.
fn board_of(tiles: &[f64]) -> Board {
    let tiles = Vec::from_iter(tiles.iter().map(|&tile| tile as u64));
    Board::from_valid_tiles(tiles.len().isqrt(), &tiles)
}

/// A `Slide`: the board after the move, and where each tile went.
#[wasm_bindgen]
pub fn slide(tiles: &[f64], direction: &str) -> Outcome<String> {
    let mut paths = Vec::new();
    let report = |from, to, merges| paths.push(json!({ "from": from, "to": to, "merges": merges }));
    let after = board_of(tiles).slide_and_report(direction.parse()?, report);
    Ok(json!({ "tiles": Vec::from_iter(after.tiles()), "paths": paths }).to_string())
}

/// The largest tile that each first move leads to, in the order U, D, L, R, or 0 if it changes nothing.
/// With no `limit` any number of moves is allowed, and there are no values if one has no proof.
#[wasm_bindgen(js_name = eachMove)]
pub fn each_move(tiles: &[f64], limit: Option<u8>) -> Outcome<Vec<f64>> {
    let request = Request::new(limit.map_or(Depth::Unlimited, Depth::from)).each_move(true);
    let solver = one_thread(Backend::Cpu, MAX_DEPTH)?;
    let results = solver.run(&Batch::from_iter([board_of(tiles)]), &request)?;
    let values = results.move_values().into_iter().flatten();
    let is_proved = results.first_error().is_none();
    Ok(values.filter(|_| is_proved).map(|it| it as f64).collect())
}

/// A `Blame`: the known mistakes that give `got`.
#[wasm_bindgen]
pub fn blame(tiles: &[f64], depth: u8, got: f64) -> Outcome<String> {
    let case = Case::new(board_of(tiles), depth)?;
    let blame = Blame::new(&case, got as i64);
    let describe = |mistake: &Mistake| {
        let departure = Departure::find(*mistake, &case);
        let board = departure.as_ref().and_then(Departure::board);
        json!({
            "name": mistake.name(),
            "description": both(mistake),
            "departure": departure.as_ref().map(both),
            "board": board.map(|board| Vec::from_iter(board.tiles())),
        })
    };
    let mistakes = Vec::from_iter(blame.mistakes.iter().map(describe));
    let test = blame.test.map(|test| {
        let board = Vec::from_iter(test.case.board().tiles());
        json!({ "board": board, "answer": test.case.answer(), "outcomes": Vec::from_iter(test.outcomes) })
    });
    let (others, is_complete) = (blame.others, blame.is_complete);
    Ok(
        json!({ "mistakes": mistakes, "others": others, "test": test, "isComplete": is_complete })
            .to_string(),
    )
}

/// The files of `tilemax suite`, in a zip archive. `progress` is called with the share that is done.
#[wasm_bindgen]
pub fn suite(depth: u8, progress: &Function) -> Outcome<Vec<u8>> {
    let report = |share: f64| drop(progress.call1(&JsValue::NULL, &share.into()));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in Suite::new(depth, 1, &report)?.files() {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}
