//! A seed gives `gen` the same bytes in every release, and its checksums are of the first one's
//! output. The others keep the boards of `suite` and `stress` from changing by accident.

use crate::common::{Ran, Sandbox, tilemax};

fn checksum(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    crc.sum()
}

#[test]
fn gen_makes_the_same_boards() {
    for (flags, expected) in [
        ("--count 300 --size 1..32 --seed 4", 0xfbb18bf1),
        (
            "--count 300 --size 3..6 --family small --format jsonl --depth 7",
            0xc149a58d,
        ),
        (
            "--count 200 --seed 2 --needs-moves 4 --unique --distinct",
            0x43c2ab9a,
        ),
        (
            "--count 50 --size 6 --family sparse --tiles 1..1073741824",
            0x5b638188,
        ),
    ] {
        let text = Sandbox::new().run(&format!("gen {flags}")).quietly();
        assert_eq!(checksum(&text), expected, "{flags}");
    }
}

#[test]
fn suite_chooses_the_same_cases() {
    let sandbox = Sandbox::new();
    assert_eq!(
        checksum(&sandbox.run("suite . --seed 2").quietly()),
        0x676192d6
    );
    let inputs = sandbox
        .files()
        .into_iter()
        .filter(|name| name.ends_with(".in"));
    assert_eq!(
        checksum(&String::from_iter(inputs.map(|name| sandbox.read(&name)))),
        0x37bbaedf
    );
    assert_eq!(
        checksum(&sandbox.run("suite shallow --depth 3").fails(0, "")),
        0xffdcb5a5
    );
}

#[test]
#[cfg_attr(windows, ignore = "its solution is a POSIX shell script")]
fn stress_tries_the_same_boards() {
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.command(r#"stress --runs 300 --threads 1 -- sh -c 'tee -a boards | "$0"'"#);
    Ran::from(command.arg(tilemax()).output().unwrap()).quietly();
    assert_eq!(checksum(&sandbox.read("boards")), 0xdfb4f8ed);
}

#[test]
#[cfg_attr(windows, ignore = "its solutions are POSIX commands")]
fn stress_and_explain_give_the_same_reports() {
    let sandbox = Sandbox::new();
    assert_eq!(
        checksum(&sandbox.run("stress -- echo 2").fails(1, "")),
        0xf9a09501
    );
    assert_eq!(
        checksum(&sandbox.run("stress -- false").fails(1, "")),
        0x43b91dad
    );
    let explained = sandbox.pipe("explain --got 32", "3\n2 2 2\n0 2 0\n8 8 8\n");
    assert_eq!(checksum(&explained.quietly()), 0xade0f627);
}
