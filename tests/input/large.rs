//! Input that spans many slices, read on several threads, from a file and from a stream.

use std::num::NonZeroUsize;

use tilemax::input::{Chunk, InputError, Reader, Source};
use tilemax::internals::was_read_ahead;
use tilemax::{Board, Claim, Solver, VectorLevel};

use crate::common::{Sandbox, boards, judge_text};
use crate::{boards_of, chunks_at, levels, rows_of};

const COPIES: usize = 60;

fn some_boards() -> Vec<Board> {
    boards([4, 4, 4, 1, 3, 4, 20, 32, 2].into_iter().cycle().take(45))
}

/// The chunks, which must be the same whichever way they are read.
fn stream(text: &str) -> Result<Vec<(u64, Board, Claim)>, InputError> {
    let sandbox = Sandbox::new().with("in", text);
    let path = sandbox.0.path().join("in");
    let run = |source: Source, level| {
        let solver = Solver::builder()
            .threads(NonZeroUsize::new(4).unwrap())
            .vector_level(level)
            .build()
            .unwrap();
        let mut records = Vec::new();
        let list = |chunk: Chunk| {
            Ok(chunk
                .records()
                .zip(chunk.boards().iter())
                .map(|(record, board)| (record.index(), board, record.claim()))
                .collect::<Vec<_>>())
        };
        let keep = |some| {
            records.extend(some);
            Ok::<_, InputError>(())
        };
        solver
            .stream(Reader::new([source]).exponents(false), list, keep)
            .map(|()| records)
    };
    let streamed = run(
        Source::from_bytes(&path.to_string_lossy(), text),
        VectorLevel::best(),
    );
    for level in levels() {
        assert!(run(Source::from_path(&path), level) == streamed, "{level}");
    }
    streamed
}

#[test]
fn every_form_survives_being_cut() {
    let boards = some_boards();
    let each = |write: &dyn Fn(&Board) -> String| {
        boards.iter().map(write).collect::<String>().repeat(COPIES)
    };
    let clean = judge_text(&boards).repeat(COPIES);
    for (text, has_answers) in [
        (clean.clone(), false),
        (clean.replace('\n', " \r\n"), false),
        (format!("{}\n{clean}", boards.len() * COPIES), false),
        (clean.replace('\n', " "), false),
        (clean.replace(['\n', ' '], "\u{a0}"), false),
        (
            each(&|board| format!("{board}Answer:\n{}\n", board.largest())),
            true,
        ),
        (
            each(&|board| format!("answer {}\n{board}", board.largest())),
            true,
        ),
        (
            each(&|board| {
                format!(
                    "{{\"board\":{:?},\"answer\":{}}}\n",
                    board.to_rows(),
                    board.largest()
                )
            }),
            true,
        ),
        (
            format!(
                "[\n{}]",
                each(&|board| format!("{{\"board\":{:?}}},\n", board.to_rows()))
            ),
            false,
        ),
        (
            format!("[{}]", each(&|board| format!("{:?},", board.to_rows()))),
            false,
        ),
    ] {
        assert!(text.len() > 1 << 20);
        let expected = (1..).zip(boards.iter().cycle().take(boards.len() * COPIES));
        let expected: Vec<_> = expected
            .map(|(index, board)| (index, board.clone(), has_answers.then(|| board.largest())))
            .collect();
        assert!(
            stream(&text).unwrap()
                == Vec::from_iter(expected.iter().cloned().map(|(index, board, answer)| (
                    index,
                    board,
                    answer.into_iter().fold(Claim::default(), Claim::answer)
                ))),
            "{}",
            text.chars().take(80).collect::<String>()
        );
    }
}

#[test]
fn an_error_far_in_has_its_own_line_and_board() {
    let boards = some_boards();
    let lines: String = boards
        .iter()
        .map(|board| format!("{{\"board\":{:?}}}\n", board.to_rows()))
        .collect();
    for (good, bad, column) in [
        (judge_text(&boards), "2\n2 3\n2 2\n", 3),
        (lines, "\n{\"board\":[[3]]}\n", 12),
    ] {
        let good = good.repeat(COPIES);
        let error = stream(&[&good, bad, &good].concat()).unwrap_err();
        let place = (error.line(), error.column(), error.board());
        assert_eq!(
            place,
            (
                Some(good.lines().count() as u64 + 2),
                Some(column),
                Some((boards.len() * COPIES + 1) as u64)
            )
        );
    }
}

#[test]
fn every_tile_is_read_at_every_vector_level() {
    let tiles = [0]
        .into_iter()
        .chain((0..=30).map(|exponent| 1u64 << exponent));
    let boards: Vec<_> = tiles
        .map(|tile| Board::from_rows([[tile, 2], [0, tile]]).unwrap())
        .collect();
    for level in levels() {
        let chunks = chunks_at(level, judge_text(&boards).as_bytes()).unwrap();
        assert!(chunks.iter().all(was_read_ahead), "{level}");
        assert_eq!(boards_of(&chunks), boards, "{level}");
    }
    for value in (3..1100u64)
        .chain([2047, 4097, 8191, 10240, 81920])
        .filter(|value| !value.is_power_of_two())
    {
        for level in levels() {
            let error = chunks_at(level, format!("2\n2 {value}\n2 2\n").as_bytes()).unwrap_err();
            assert_eq!(error.column(), Some(3), "{value} at {level}");
        }
    }
}

#[test]
fn grids_survive_being_cut() {
    let boards: Vec<_> = some_boards()
        .into_iter()
        .filter(|board| board.size() > 1)
        .collect();
    let text = boards
        .iter()
        .map(|board| rows_of(board, ","))
        .collect::<String>()
        .repeat(COPIES);
    let expected = boards.iter().cycle().take(COPIES * boards.len()).cloned();
    assert!(
        stream(&text)
            .unwrap()
            .into_iter()
            .map(|record| record.1)
            .eq(expected)
    );
}
