//! Starting, ending and replaying other processes.

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::{Test, shell, stress};

pub const TESTS: &[Test] = tests![
    "bash" => stress_tells_failures_apart,
    "setsid" => stress_leaves_no_process,
    "bash" => stress_spares_the_children_that_it_inherits,
    "bash" => a_replay_passes_the_same_arguments,
    "parallel" => parallel_gives_one_processs_output,
];

fn stress_tells_failures_apart() {
    let crash = stress("-- bash -c 'echo oops >&2; kill -SEGV $$'");
    assert_eq!(
        (&crash["verdict"], &crash["stderr"]),
        (&json!("crash"), &json!("oops\n"))
    );
    assert_eq!(stress("--time-limit 0.1 -- sleep 60")["verdict"], "timeout");
    for program in ["echo 2 2", "true", "yes"] {
        let report = stress(&format!("-- {program}"));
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
    assert!(
        sandbox
            .run("stress --threads 1 --time-limit 1 -- sh escape.sh")
            .fails(1, "")
            .starts_with("Time-out after 1 run")
    );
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
