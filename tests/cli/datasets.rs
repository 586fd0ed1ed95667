//! Data sets in and out, stated depths, and answers as boards arrive.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::{SAMPLE, Sandbox};

/// It takes three moves to make 16.
const LADDER: &str = "[[2,2,4,8],[0,0,0,0],[0,0,0,0],[0,0,0,0]]";

#[test]
fn every_format_of_gen_holds_the_same_boards() {
    let sandbox = Sandbox::new();
    let make = |format: &str| {
        sandbox
            .run(&format!(
                "gen -n 9000 --size 5 --format {format} -o {format}"
            ))
            .quietly()
    };
    ["judge", "flat", "npy"]
        .map(make)
        .iter()
        .for_each(|printed| assert_eq!(printed, ""));
    for input in ["judge", "flat --input-format flat", "npy"] {
        assert!(
            sandbox
                .run(&format!("play - {input} --format judge"))
                .quietly()
                == sandbox.read("judge"),
            "{input}"
        );
    }
    sandbox
        .run("gen --size 3..4 --format npy")
        .fails(2, "one --size");
}

#[test]
fn answers_are_written_as_an_array() {
    let sandbox = Sandbox::new().with("in", format!("{SAMPLE}1\n64\n2\n2 2\n4 0\n"));
    let array = |flags: &str| {
        sandbox
            .run(&format!("in --format npy -o out {flags}"))
            .quietly();
        let bytes = std::fs::read(sandbox.0.path().join("out")).unwrap();
        let start = 10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]]));
        (
            String::from_utf8_lossy(&bytes[10..start]).replace(' ', ""),
            bytes[start..].to_vec(),
        )
    };
    let (header, numbers) = array("");
    assert!(
        header.contains("'descr':'<u8'") && header.contains("(3,)"),
        "{header}"
    );
    assert_eq!(numbers, [16u64, 64, 8].map(u64::to_le_bytes).concat());

    let (header, records) = array("--moves");
    assert!(
        header.contains("('answer','<u8'),('moves','<U2')"),
        "{header}"
    );
    let words = [
        16, 0, 'L' as u32, 0, 64, 0, 0, 0, 8, 0, 'L' as u32, 'U' as u32,
    ];
    assert_eq!(records, words.map(u32::to_le_bytes).concat());
    sandbox
        .run("in --format npy --keep-going")
        .fails(2, "cannot mark a bad board");
}

#[test]
fn a_records_own_depth_is_used_unless_one_is_given() {
    let record = |depth: &str| format!("{{\"board\":{LADDER},\"depth\":{depth}}}\n");
    let sandbox = Sandbox::new().with(
        "in",
        ["2", "null", "0", "2"]
            .map(record)
            .concat()
            .replace(",4,8]", ",4,0]"),
    );
    assert_eq!(
        sandbox.run("in --moves --format csv").quietly(),
        "source,index,size,depth,answer,moves,id\nin,1,4,2,8,LL,\nin,2,4,5,8,LL,\nin,3,4,0,4,,\nin,4,4,2,8,LL,\n"
    );
    assert_eq!(sandbox.run("in").quietly(), "8\n8\n4\n8\n");
    assert_eq!(sandbox.run("in --depth 5").quietly(), "8\n".repeat(4));
    let summary = sandbox.run("summary in --format json").quietly();
    assert!(summary.contains(r#""answers":{"4":1,"8":3}"#), "{summary}");
    assert!(
        sandbox
            .pipe("explain", record("2"))
            .quietly()
            .starts_with("The answer is 8, with no move.")
    );
    let too_deep = record("3") + &record("17") + &record("3");
    assert_eq!(
        sandbox
            .pipe("--depth stated", &too_deep)
            .fails(2, "board 2: depth 17 is too deep"),
        "16\n"
    );
    assert_eq!(
        sandbox
            .pipe("--depth stated --keep-going", too_deep)
            .fails(2, "board 2"),
        "16\nerror\n16\n"
    );
}

/// It would wait for ever if an answer did not come while the input was still open.
#[test]
fn a_named_format_answers_each_board_as_it_arrives() {
    for (flags, board) in [
        ("--strict", SAMPLE),
        ("--input-format judge", SAMPLE),
        ("--input-format grid", "8 8\n0 0\n"),
        ("--input-format flat", "8,8,0,0\n"),
        ("--input-format json", "{\"board\": [[16]]}\n"),
        ("--input-format hex", "3300000000000000\n"),
    ] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(flags);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            child
                .stdin
                .as_mut()
                .unwrap()
                .write_all(board.as_bytes())
                .unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), "16", "{flags}");
        }
        assert!(child.wait().unwrap().success() && answers.next().is_none());
    }
}

#[test]
fn advice_names_flags_on_stderr_and_in_a_row() {
    let sandbox = Sandbox::new().with("hex", "0123456789abcdef\n");
    let remedy = "hex digits: pass --input-format hex if";
    for format in ["csv", "jsonl"] {
        let ran = sandbox.run(&format!("hex --keep-going --format {format}"));
        assert!(ran.fails(2, remedy).contains(remedy), "{format}");
    }
    let hint = "note: if the cells are exponents, pass --exponents";
    sandbox.pipe("solve", "1\n3\n").fails(2, hint);
}
