//! Verdicts, against a replay on the reference solver.

mod common;

use common::{board, seeded, solutions};
use proptest::prelude::*;
use tilemax::internals::reference_slide;
use tilemax::{Backend, Batch, Board, Claim, Depth, Direction, Line, Request, Solver, Verdict};

fn line() -> impl Strategy<Value = Line> {
    let direction = prop::sample::select(Direction::ALL.to_vec());
    let length = prop_oneof![9 => 0..6usize, 1 => 15..40usize];
    length
        .prop_flat_map(move |length| prop::collection::vec(direction.clone(), length))
        .prop_map(Line::from_iter)
}

fn replayed(board: &Board, line: &Line) -> u64 {
    let slide = |rows: Vec<_>, step| reference_slide(&rows, step);
    line.moves()
        .fold(board.to_rows(), slide)
        .concat()
        .into_iter()
        .max()
        .unwrap()
}

fn claim(line: &Line, is_shortest: bool) -> Claim {
    Claim::default()
        .line(&line.to_string())
        .shortest(is_shortest)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_solvers_own_line_is_right(
        boards in prop::collection::vec(board(1..=4), 1..20),
        depth in prop_oneof![(0..9u8).prop_map(Depth::from), Just(Depth::Unlimited)],
    ) {
        let batch = Batch::from_iter(&boards);
        let results = Solver::new().run(&batch, &Request::new(depth).lines(true))?;
        let own = results.iter().map(Result::unwrap);
        let claims = Vec::from_iter(own.map(|it| claim(&it.moves(), true).answer(it.answer())));
        for (judgement, solved) in results.judge(&batch, &claims).into_iter().zip(results) {
            prop_assert_eq!(judgement.verdict, Verdict::Right);
            prop_assert_eq!(judgement.reached, Some(solved?.answer()));
        }
    }

    #[test]
    fn any_lines_verdict_agrees_with_the_reference(
        replies in prop::collection::vec((prop_oneof![4 => board(3..=4), 1 => board(1..=20)], line()), 1..80),
        depth in 0..5u8,
        is_shortest: bool,
    ) {
        let (boards, lines): (Vec<_>, Vec<_>) = replies.into_iter().unzip();
        let (batch, best) = (Batch::from_iter(&boards), solutions(Backend::Reference, depth, &boards));
        let claims = Vec::from_iter(lines.iter().map(|line| claim(line, is_shortest)));
        let results = Solver::new().run(&batch, &Request::new(depth).lines(is_shortest))?;
        for (index, judgement) in results.judge(&batch, &claims).into_iter().enumerate() {
            let (board, line, best) = (&boards[index], &lines[index], &best[index]);
            let expected = match replayed(board, line) {
                _ if line.len() > depth.into() => Verdict::TooLong,
                reached if reached < best.answer() => Verdict::FallsShort,
                _ if is_shortest && line.len() > best.moves().len() => Verdict::NotShortest,
                _ => Verdict::Right,
            };
            prop_assert_eq!((judgement.verdict, judgement.reached), (expected, Some(replayed(board, line))));
            prop_assert_eq!(results.get(index).unwrap()?.judge(board, line), expected);
        }
    }
}

#[test]
fn a_claim_is_as_good_as_its_worst_part() {
    let claim = Claim::default;
    let (claims, expected): (Vec<_>, Vec<_>) = [
        (claim().answer(8), Verdict::Right),
        (claim().answer(8).line("L"), Verdict::FallsShort),
        (claim().answer(4).line("LU"), Verdict::WrongAnswer),
        (claim().answer(8).line("?"), Verdict::Unreadable),
        (claim().answer(4).line("?"), Verdict::WrongAnswer),
        (claim().answer(8).needs_line(true), Verdict::Missing),
        (claim().answer(8).shortest(true), Verdict::Missing),
        (claim(), Verdict::Missing),
        // These results have no line to compare with.
        (claim().line("LU").shortest(true), Verdict::Unproved),
    ]
    .into_iter()
    .unzip();
    let batch = Batch::from_tiles(2, &[2, 2, 4, 0].repeat(claims.len())).unwrap();
    let judged = Solver::new()
        .run(&batch, &Request::new(5))
        .unwrap()
        .judge(&batch, &claims);
    assert_eq!(Vec::from_iter(judged.iter().map(|it| it.verdict)), expected);
}
