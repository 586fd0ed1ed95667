//! Input that can be read in two ways is refused, and each choice settles it.

use std::iter::repeat_n;

use tilemax::Board;
use tilemax::input::{Advice, Chunk, Format, Reader};
use tilemax::internals::Doubt;

use crate::common::boards;
use crate::datasets::npy;
use crate::{all, chunks, default_reader, flat_row, read, reader};

/// Fails unless the whole source is one error, with this doubt.
#[track_caller]
fn assert_doubts(reader: Reader, doubt: Doubt) {
    let chunks = chunks(reader.keep_going(true)).unwrap();
    let records = Vec::from_iter(chunks.iter().flat_map(Chunk::records));
    assert_eq!(records.len(), 1, "{records:?}");
    let advice = records[0]
        .error()
        .expect("it is refused")
        .suggestions()
        .next();
    assert_eq!(advice, Some(Advice::Settle(doubt)));
}

#[test]
fn a_square_of_rows_may_be_one_board_or_many() {
    for size in [3, 4, 5] {
        let (area, many) = (size * size, boards(repeat_n(size, size * size)));
        let rows = Vec::from_iter(many.iter().map(|board| Vec::from_iter(board.tiles())));
        let one = [Board::from_rows(&rows).unwrap()];
        let text = String::from_iter(many.iter().map(|board| flat_row(board, ",")));
        let numbers = rows.iter().flatten().flat_map(|tile| tile.to_le_bytes());
        let array = npy("<u8", false, &format!("({area}, {area})"), numbers);
        for bytes in [
            text.clone().into_bytes(),
            format!("{rows:?}\n").into(),
            array,
        ] {
            assert_doubts(reader(&bytes), Doubt::FlatOrGrid);
            assert_eq!(all(reader(&bytes).format(Format::Flat)).unwrap(), many);
            assert_eq!(all(reader(&bytes).format(Format::Grid)).unwrap(), one);
        }
        assert_eq!(text.parse::<Board>().unwrap(), one[0]);
        for labelled in [
            format!("{area}\n{text}"),
            format!("{{\"board\": {rows:?}}}"),
            format!("[{rows:?}]"),
        ] {
            assert_eq!(read(labelled).unwrap(), one);
        }
        assert_eq!(read(format!("{text}\n{text}")).unwrap().len(), 2);
    }
}

#[test]
fn rows_that_run_past_a_square_may_be_boards_with_other_columns() {
    let many = boards(repeat_n(4, 34));
    let text = String::from_iter(
        many.iter()
            .map(|it| flat_row(it, ",").replace('\n', ",2\n")),
    );
    assert_doubts(reader(&text), Doubt::FlatOrGrid);
    assert_eq!(
        all(reader(&text).format(Format::Flat).size(4)).unwrap(),
        many
    );
    assert_eq!(all(reader(&text).format(Format::Grid)).unwrap().len(), 2);
}

#[test]
fn a_one_and_nothing_above_17_may_be_exponents() {
    let largest = |reader| Vec::from_iter(all(reader).unwrap().iter().map(Board::largest));
    for bytes in [
        b"2 2\n4 0\n\n1 1\n2 0\n".to_vec(),
        b"id,c0,c1,c2,c3\na,2,2,4,0\nb,1,1,2,0\n".into(),
        b"[[2,2],[4,0]]\n[[1,1],[2,0]]\n".into(),
        npy("|u1", false, "(2, 2, 2)", [2, 2, 4, 0, 1, 1, 2, 0]),
    ] {
        assert_doubts(default_reader(&bytes), Doubt::Exponents);
        assert_eq!(largest(default_reader(&bytes).exponents(true)), [16, 4]);
        assert_eq!(largest(default_reader(&bytes).exponents(false)), [4, 2]);
    }
    assert_eq!(largest(default_reader("2\n1 1\n2 0\n")), [2]);
    assert_eq!(largest(default_reader("1 1\n32 0\n")), [32]);
}

#[test]
fn such_a_board_far_into_a_set_is_refused_too() {
    for (good, bad) in [("2,2\n64,0\n", "1,1\n2,0\n"), ("[[64]]\n", "[[1]]\n")] {
        let text = [good.repeat(90_000), bad.into(), good.repeat(90_000)].concat();
        let error = all(default_reader(text)).unwrap_err();
        assert_eq!(
            (error.board(), error.kind()),
            (Some(90_001), &Doubt::Exponents.into())
        );
    }
}
