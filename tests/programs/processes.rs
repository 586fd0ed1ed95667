//! Starting, ending and replaying other processes.

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::{Test, shell, stress};

pub const TESTS: &[Test] = tests![
    stress_tells_failures_apart,
    stress_leaves_no_process,
    stress_spares_the_children_that_it_inherits,
    a_replay_passes_the_same_arguments,
    a_replay_gives_the_same_verdict,
    parallel_gives_one_processs_output,
];

fn stress_tells_failures_apart() {
    let crash = stress("-- bash -c 'echo oops >&2; kill -SEGV $$'");
    assert_eq!(
        (&crash["verdict"], &crash["stderr"]),
        (&json!("crash"), &json!("oops\n"))
    );
    assert_eq!(stress("--time-limit 0.1 -- sleep 60")["verdict"], "timeout");
    for program in ["echo 2 2", "true", "yes"] {
        let report = stress(&format!("--time-limit 10 -- {program}"));
        assert_eq!(
            (&report["got"], &report["unreadable"]),
            (&Value::Null, &json!(true)),
            "{program}"
        );
    }
    Sandbox::new()
        .run("stress -- ./no-such-program")
        .fails(2, "cannot run ./no-such-program");
}

fn stress_leaves_no_process() {
    let sandbox = Sandbox::new().with(
        "escape.sh",
        "sleep 60 & echo $! >> ids\nsetsid sleep 60 & echo $! >> ids\nwait\n",
    );
    // On a busy machine, the script may need longer to start its children.
    let sandbox = sandbox.with("ids", "");
    for seconds in [1, 4, 16, 50] {
        let arguments = format!("stress --threads 1 --time-limit {seconds} -- sh escape.sh");
        assert!(
            sandbox
                .run(&arguments)
                .fails(1, "")
                .starts_with("Time-out after 1 run")
        );
        if sandbox.read("ids").lines().count() >= 2 {
            break;
        }
    }
    let ids = sandbox.read("ids");
    let is_gone = |id| !std::path::Path::new("/proc").join(id).exists();
    assert!(
        ids.lines().count() >= 2 && ids.lines().all(is_gone),
        "{ids}"
    );
}

fn stress_spares_the_children_that_it_inherits() {
    let sandbox = Sandbox::new().with("leaves.sh", "sleep 60 > /dev/null & echo 2\n");
    let script = "(sleep 60 > /dev/null 2>&1 & echo $! > id; exec \"$0\" stress --runs 1 -- sh leaves.sh) \
        && kill $(cat id)";
    assert!(
        shell(&sandbox, script)
            .quietly()
            .starts_with("Passed 1 run:")
    );
}

fn a_replay_passes_the_same_arguments() {
    let arguments = [
        "a\tb",
        "two\nlines",
        "ends\n\n",
        "it's $HOME `id` %s \\",
        "\x1b[2J",
        "",
    ];
    let sandbox = Sandbox::new().with("echo.sh", r#"printf '<%s>' "$@""#);
    let output = sandbox
        .command("stress -- sh echo.sh")
        .args(arguments)
        .output();
    let report = String::from_utf8(output.unwrap().stdout).unwrap();
    let replay = report.split_once("Replay: ").unwrap().1.trim_end();
    assert!(!replay.contains(char::is_control), "{replay:?}");
    assert_eq!(
        shell(&sandbox, replay).quietly(),
        format!("<{}>", arguments.join("><"))
    );
}

fn a_replay_gives_the_same_verdict() {
    // Each program acts otherwise with no limit, or when it is run beside the user's files.
    let sandbox = Sandbox::new()
        .with("input.txt", "2")
        .with("slow.py", "import time; time.sleep(600); print(0)")
        .with("local.py", "print(open('input.txt').read())");
    for (arguments, verdict) in [
        ("slow.py --time-limit 0.1", "Time-out"),
        (
            "--time-limit 0.1 --save s --count-first -- sleep 600",
            "Time-out",
        ),
        (
            "--time-limit 0.1 --input-file=-in --depth 3 -- sleep 600",
            "Time-out",
        ),
        ("local.py --last-line", "Crash"),
        ("--time-limit 10 --save s -- yes", "Unreadable output"),
    ] {
        let report = sandbox.run(&format!("stress {arguments}")).fails(1, "");
        let again = shell(&sandbox, report.split_once("Replay: ").unwrap().1).fails(1, "");
        assert!(report.starts_with(verdict), "{report}");
        assert_eq!(again.lines().next(), report.lines().next());
    }
    let piped = "stress --save s -- sh -c 'test -p /dev/stdin && echo 0'";
    let report = sandbox.run(piped).fails(1, "");
    let again = shell(&sandbox, report.split_once("Replay: ").unwrap().1);
    assert_eq!(again.quietly(), "0\n");
}

fn parallel_gives_one_processs_output() {
    let sandbox = Sandbox::new();
    sandbox
        .run("gen --count 20000 --size 2..8 --format jsonl -o set.jsonl")
        .quietly();
    let split = shell(
        &sandbox,
        "parallel --pipe --keep-order --block 200k \"'$0'\" solve --moves --threads 1 < set.jsonl",
    )
    .fails(0, "");
    assert_eq!(split.lines().count(), 20_000);
    assert!(split == sandbox.run("solve --moves set.jsonl").quietly());
}
