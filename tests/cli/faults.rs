//! Nothing is lost, and nothing is left behind.

use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Ran, SAMPLE, Sandbox};

#[test]
fn only_a_complete_result_replaces_a_file() {
    let sandbox = Sandbox::new().with("out", "old");
    let path = sandbox.0.path().join("out");
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    sandbox
        .pipe("-o out", SAMPLE.repeat(50_000) + "3\n")
        .fails(2, "cut short");
    assert_eq!(
        (sandbox.read("out"), sandbox.files()),
        ("old".into(), vec!["out".into()])
    );

    std::os::unix::fs::symlink("out", sandbox.0.path().join("link")).unwrap();
    assert_eq!(sandbox.pipe("-o link", SAMPLE).quietly(), "");
    assert_eq!(
        (
            sandbox.read("out"),
            path.metadata().unwrap().permissions().mode() & 0o777
        ),
        ("16\n".into(), 0o640)
    );
}

#[test]
fn an_interrupt_leaves_the_old_file_and_no_litter() {
    let sandbox = Sandbox::new().with("out", "old");
    let mut child = sandbox
        .command("-o out")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // More than a pipe holds, so the run is under way when this returns.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(SAMPLE.repeat(50_000).as_bytes()).unwrap();
    assert_eq!(sandbox.files().len(), 2);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(
        (sandbox.read("out"), sandbox.files()),
        ("old".into(), vec!["out".into()])
    );
}

#[test]
fn a_write_that_fails_is_exit_3() {
    let sandbox = Sandbox::new()
        .with("in", SAMPLE.repeat(5000))
        .with("out", "old");
    let mut limited = Command::new("sh");
    limited
        .args([
            "-c",
            "ulimit -f 1; exec \"$0\" in -o out",
            env!("CARGO_BIN_EXE_tilemax"),
        ])
        .current_dir(sandbox.0.path());
    Ran::from(limited.output().unwrap()).fails(3, "cannot write out");
    assert_eq!(
        (sandbox.read("out"), sandbox.files().len()),
        ("old".into(), 2)
    );
    sandbox
        .run("in -o nowhere/out")
        .fails(3, "cannot write nowhere/out");
    if cfg!(target_os = "linux") {
        sandbox.run("in -o /dev/full").fails(3, "No space left");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::new().with("in", SAMPLE.repeat(200_000));
    for arguments in ["solve in", "play L in", "gen --count 100000000"] {
        let mut child = sandbox
            .command(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).quietly(), "");
    }
}

#[test]
fn endless_rubbish_is_refused_even_when_going_on() {
    for byte in [b'7', b'[', 0] {
        let mut child = Sandbox::new()
            .command("--keep-going")
            .current_dir("/")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let written = std::io::copy(
            &mut std::io::repeat(byte).take(1 << 30),
            child.stdin.as_mut().unwrap(),
        );
        assert_eq!(written.unwrap_err().kind(), std::io::ErrorKind::BrokenPipe);
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}
