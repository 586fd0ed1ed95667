//! A board's result does not depend on which others share its batch.

use proptest::test_runner::TestRunner;
use tilemax::Kernel;

use crate::common::{Sandbox, assert_solves, judge_text, mixed_boards, seeded};
use crate::solver;

/// Each size is a shader to compile, so there are few cases.
pub fn a_mixed_batch_equals_its_boards_one_at_a_time(kernel: Kernel) {
    let (solver, sandbox) = (solver(kernel, 2), Sandbox::new());
    let outcome = TestRunner::new(seeded(3)).run(&mixed_boards(), |boards| {
        let alone = Vec::from_iter(boards.iter().map(|one| solver.solve_board(one).unwrap()));
        assert_solves(&solver, &boards, &alone);
        let arguments = format!("solve --depth 2 --backend gpu --kernel {kernel}");
        let answers = alone.iter().map(|best| format!("{}\n", best.answer()));
        let printed = sandbox.pipe(&arguments, judge_text(&boards)).fails(0, "");
        assert_eq!(printed, String::from_iter(answers));
        Ok(())
    });
    outcome.unwrap();
}

pub fn a_record_that_is_too_deep_spoils_no_other(kernel: Kernel) {
    let record = |depth| format!("{{\"board\": [[2, 2], [4, 0]], \"depth\": {depth}}}\n");
    let sandbox = Sandbox::new().with("in", [12, 17, 1].map(record).concat());
    for (flag, printed) in [("--keep-going", "8\nerror\n4\n"), ("", "8\n")] {
        let arguments = format!("in --backend gpu --kernel {kernel} --depth stated {flag}");
        let ran = sandbox.run(&arguments);
        assert_eq!(ran.fails(2, "board 2: depth 17 is too deep"), printed);
    }
}
