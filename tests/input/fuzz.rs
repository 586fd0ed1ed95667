//! Damaged input never panics, and the fast path never reads what the general one would not.
//!
//! `PROPTEST_CASES=1000000 cargo test --test input fuzz` runs for longer.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use tilemax::Board;
use tilemax::input::{Chunk, Format};
use tilemax::internals::keep_fields;
use tilemax::internals::was_read_ahead;

use crate::common::{board, seeded};
use crate::{chunks, flat_row, levels, reader, rows_of, stream_at};

const SCRAPS: [&str; 36] = [
    "", " ", "\n", "\r", "\r\n", "\t", "0", "1", "2", "3", "16", "1024", "16384", "33", "-", ".",
    ",", ";", "e", "#", "//", "/*", "[", "]", "{", "}", "(", "\"", ":", "\\", "=> 4", "answer\n",
    "답", "\u{a0}", "\u{2028}", "\0",
];

fn damaged(
    text: impl Strategy<Value = String>,
    scraps: &'static [&'static str],
) -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec((any::<Index>(), 0..4usize, select(scraps)), 0..4);
    (text, edits).prop_map(|(text, edits)| {
        let mut bytes = text.into_bytes();
        for (at, removed, scrap) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), scrap.bytes());
        }
        bytes
    })
}

fn any_form() -> impl Strategy<Value = String> {
    (prop::collection::vec(board(1..=4), 0..4), 0..9).prop_map(|(boards, form)| {
        let write = |board: &Board| match form {
            0 => board.to_string(),
            1 => format!("제목\n{board}답:\n4\n"),
            2 => board.to_string().replace('\n', " "),
            3 => rows_of(board, ",").replace('0', ""),
            4 => rows_of(board, "\t") + "\n",
            5 => format!(
                "{{\"id\":\"é\",\"board\":{:?},\"answer\":2}}\n",
                board.to_rows()
            ),
            6 => format!("id,board,depth\n\"a\n\"\"\",\"{:?}\",3\n", board.to_rows()),
            7 => format!("x\tc0\tc1\tc2\tc3\né\t{}", flat_row(board, "\t")),
            _ => format!("b = [{:?}]\n", board.to_rows()),
        };
        boards.iter().map(write).collect()
    })
}

/// Each record's number, board, `id` and error.
fn contents(chunks: &[Chunk]) -> Vec<String> {
    let records = chunks.iter().flat_map(Chunk::records);
    records.map(|record| format!("{record:?}")).collect()
}

fn cases() -> u32 {
    std::env::var("PROPTEST_CASES").map_or(4000, |cases| cases.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(cases()))]

    #[test]
    fn stopping_and_going_on_agree_on_the_first_error(bytes in damaged(any_form(), &SCRAPS), format in select(Format::ALL), strict in prop::bool::weighted(0.1), board in select(&[None, None, None, Some("board"), Some("2:5")][..])) {
        let reader = keep_fields(reader(&bytes).format(format).strict(strict));
        let reader = board.into_iter().fold(reader, |reader, name| reader.board(name));
        let all = chunks(reader.clone().keep_going(true))?;
        let first_error = all.iter().flat_map(|chunk| chunk.records()).find_map(|record| record.error().cloned());
        prop_assert_eq!(chunks(reader).err(), first_error);
    }

}

/// A comment at the end takes text off the fast paths, and keeping fields does so for a table. So that the test
/// cannot pass without them, it counts the texts that took one.
#[test]
fn the_fast_paths_agree_with_the_general_ones() {
    let each = |sizes, write: fn(&Board) -> String| {
        let text = move |boards: Vec<Board>| boards.iter().map(write).collect::<String>();
        prop::collection::vec(board(sizes), 2..5)
            .prop_map(text)
            .boxed()
    };
    for (format, clean) in [
        (Format::Judge, each(1..=6, Board::to_string)),
        (
            Format::Judge,
            each(1..=6, |board| {
                format!("\n{board}")
                    .replace(' ', "  ")
                    .replace('\n', " \r\n")
            }),
        ),
        (
            Format::Grid,
            each(3..=3, |board| rows_of(board, ",") + "\n"),
        ),
        (Format::Grid, each(2..=2, |board| rows_of(board, "\t"))),
        (Format::Flat, each(3..=3, |board| flat_row(board, " "))),
        (
            Format::Flat,
            each(2..=2, |board| {
                format!("{:?}\n", Vec::from_iter(board.tiles()))
            })
            // The fast path leaves a blank line among lists to the general one.
            .prop_map(|text| text.trim_end().to_owned())
            .boxed(),
        ),
    ] {
        let (mut runner, texts) = (TestRunner::new(seeded(1)), damaged(clean, &SCRAPS[..30]));
        let (mut fast, mut all) = (0, 0);
        for _ in 0..cases() / 4 {
            let reader = |bytes: &[u8]| reader(bytes).format(format);
            let bytes = [texts.new_tree(&mut runner).unwrap().current(), vec![b'\n']].concat();
            let general = match format {
                Format::Flat if str::from_utf8(&bytes).is_ok() => {
                    chunks(keep_fields(reader(&bytes)))
                }
                Format::Flat => continue,
                _ => chunks(reader(&[&bytes[..], b"#\n#"].concat())),
            };
            assert!(format == Format::Flat || !general.iter().flatten().any(was_read_ahead));
            let expected = general.map(|chunks| contents(&chunks));
            for level in levels() {
                let chunks = stream_at(level, reader(&bytes));
                fast += u32::from(chunks.iter().flatten().any(was_read_ahead));
                all += 1;
                let found = chunks.map(|chunks| contents(&chunks));
                assert_eq!(found, expected, "{level}: {}", bytes.escape_ascii());
            }
        }
        // A quarter of the texts are undamaged, and some damage leaves a text clean.
        assert!(
            (all / 5..all * 2 / 3).contains(&fast),
            "{format}: {fast} of {all}"
        );
    }
}
