//! The command line with an adapter, and with one that fails.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::iter::repeat_n;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::common::{self, SAMPLE, Sandbox, boards, judge_text};
use crate::{adapter, repeat_until};

fn faulty_command(sandbox: &Sandbox, arguments: &str, fault: &str) -> std::process::Command {
    let mut command = sandbox.command(&format!("solve --moves --kernel tree {arguments}"));
    command
        .args(["--adapter", &adapter().name])
        .env("TILEMAX_GPU_FAULT", fault);
    command
}

pub fn a_failed_gpu_prints_no_wrong_line(fault: &str, cause: &str) {
    let sandbox = Sandbox::new().with("boards", judge_text(&boards(repeat_n(4, 2000))).repeat(120));
    let expected = sandbox.run("solve boards --moves --backend cpu").quietly();
    let output = faulty_command(&sandbox, "boards --backend gpu --threads 1", fault).output();
    let printed = common::Ran::from(output.unwrap()).fails(3, cause);
    assert!(printed.len() < expected.len() && expected.starts_with(&printed));
}

/// The input goes on until the GPU has started, been given work, and failed.
pub fn a_failed_gpu_changes_nothing_under_auto(fault: &str, cause: &str) {
    let (sandbox, text) = (Sandbox::new(), judge_text(&boards(repeat_n(4, 2000))));
    let expected = sandbox.pipe("solve --moves --backend cpu", &text).quietly();
    let mut child = faulty_command(&sandbox, "--output answers", fault)
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, mut stderr) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stderr.take().unwrap()),
    );
    let (mut copies, mut warnings) = (0, String::new());
    std::thread::scope(|scope| {
        let warned = scope.spawn(|| stderr.read_line(&mut warnings));
        let feed = || {
            stdin.write_all(text.as_bytes()).unwrap();
            copies += 1;
            warned.is_finished()
        };
        let fed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| repeat_until(feed)));
        drop(stdin);
        fed.unwrap();
    });
    stderr.read_to_string(&mut warnings).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(
        warnings.starts_with("warning: the GPU failed") && warnings.contains(cause),
        "{warnings}"
    );
    assert_eq!(warnings.lines().count(), 1, "{warnings}");
    assert!(sandbox.read("answers") == expected.repeat(copies));
}

pub fn the_command_line_names_its_adapter() {
    let (sandbox, adapter) = (Sandbox::new(), adapter());
    let ran = sandbox.pipe("solve --backend gpu --moves", SAMPLE);
    assert_eq!(
        ran.stderr.contains("software adapter"),
        adapter.is_software()
    );
    assert_eq!(ran.fails(0, ""), "16 L\n");
    assert!(sandbox.run("devices").quietly().contains(&adapter.name));
    sandbox
        .pipe("solve --backend gpu --adapter no-such-card", SAMPLE)
        .fails(3, &adapter.name);
}

pub fn verbose_says_what_was_chosen_and_why() {
    let sandbox = Sandbox::new().with("board", SAMPLE);
    let ran = sandbox.run("solve board --backend gpu --verbose");
    for choice in [
        "info: back end: gpu, set in place of auto".into(),
        "info: GPU kernel: sequences, the gpu back end's default".into(),
        format!("info: adapter: {}", adapter().name),
    ] {
        assert!(ran.stderr.contains(&choice), "{}", ran.stderr);
    }
    assert!(!ran.stderr.contains("wgpu") && ran.fails(0, "") == "16\n");

    let mut command = sandbox.command("solve board --backend gpu");
    let logged = common::Ran::from(command.env("RUST_LOG", "debug").output().unwrap()).stderr;
    assert!(logged.contains("debug: wgpu") && logged.contains("sequences (4x4, 4 planes"));
}

pub fn a_bad_board_gets_its_place_and_cause() {
    let text = format!("{SAMPLE}2\n2 3\n2 2\n{SAMPLE}");
    let ran = Sandbox::new().pipe("solve --backend gpu --moves --keep-going", &text);
    let on_cpu = Sandbox::new().pipe("solve --backend cpu --moves --keep-going", &text);
    assert!(on_cpu.stderr.contains(":6:3") && ran.stderr.ends_with(&on_cpu.stderr));
    assert_eq!((ran.code, ran.stdout), (on_cpu.code, on_cpu.stdout));
}

pub fn bench_has_a_row_for_each_kernel() {
    let sandbox = Sandbox::new().with("boards", judge_text(&boards(repeat_n(4, 50))));
    let table = sandbox
        .run("bench boards --quick --details --sweep --json report.json --svg chart.svg")
        .fails(0, "");
    assert_eq!(
        table.contains("gpu tree (software)"),
        adapter().is_software()
    );
    assert_eq!(
        table.starts_with("There is no GPU here"),
        adapter().is_software()
    );
    assert!(
        table.contains("nodes a board") && table.lines().all(|line| line.chars().count() <= 80)
    );
    assert!(table.contains("  host, summed") && table.contains("phases overlapping"));
    assert!(sandbox.read("chart.svg").contains("sequences"));

    let report: serde_json::Value = serde_json::from_str(&sandbox.read("report.json")).unwrap();
    let mut rows = report["results"].as_array().unwrap().clone();
    assert!(
        rows.iter()
            .any(|row| row["backend"] == "auto" && row["speed_up"].is_object())
    );
    rows.retain(|row| row["backend"] == "gpu");
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row["kernel"])),
        ["sequences", "tree"]
    );
    for row in &rows {
        for figure in [
            &row["gpu"]["compile_seconds"],
            &row["gpu"]["host_seconds"],
            &row["gpu"]["kernel_seconds"],
            &row["sweep"][0]["boards_per_second"],
            &row["speed_up"]["low"],
        ] {
            assert!(figure.as_f64() > Some(0.0), "{row}");
        }
        assert_eq!(row["gpu"]["busy_lanes"].is_f64(), row["kernel"] == "tree");
    }
}

pub fn a_missing_driver_is_named() {
    let sandbox = Sandbox::new().with("board", SAMPLE);
    let mut command = sandbox.command("solve board --backend gpu");
    command
        .env("VK_DRIVER_FILES", "gone.json")
        .env("VK_ICD_FILENAMES", "gone.json");
    crate::common::Ran::from(command.output().unwrap()).fails(3, "names no file that exists");
}

pub fn bench_can_require_hardware() {
    let sandbox = Sandbox::new().with("boards", SAMPLE);
    let ran = sandbox.run("bench boards --quick --require-hardware --json report.json");
    if adapter().is_software() {
        assert_eq!(ran.fails(3, "is a software adapter"), "");
        assert_eq!(sandbox.files(), ["boards"]);
    } else {
        assert!(ran.fails(0, "").starts_with("The GPU"));
    }
}

pub fn devices_fails_an_adapter_that_is_wrong() {
    let mut command = Sandbox::new().command("devices --test --adapter");
    command
        .current_dir("/")
        .arg(adapter().name)
        .env("TILEMAX_GPU_FAULT", "miscompiled");
    let printed = common::Ran::from(command.output().unwrap()).fails(3, "self-test");
    assert_eq!(printed.matches("FAILED").count(), 2, "{printed}");
}

/// The manifest of Mesa's software driver, if it is installed.
fn lavapipe_manifest() -> Option<PathBuf> {
    let manifests = fs::read_dir("/usr/share/vulkan/icd.d").ok()?.flatten();
    let is_lavapipe = |path: &PathBuf| path.to_string_lossy().contains("lvp_icd");
    manifests.map(|entry| entry.path()).find(is_lavapipe)
}

/// A copy of a driver stands in for a card's second API.
pub fn adapters_of_one_name_are_told_apart_by_number() {
    let (sandbox, original) = (
        Sandbox::new().with("board", SAMPLE),
        lavapipe_manifest().expect("Mesa's Vulkan drivers are installed"),
    );
    let mut manifest: serde_json::Value =
        serde_json::from_slice(&fs::read(&original).unwrap()).unwrap();
    let library = std::mem::replace(&mut manifest["ICD"]["library_path"], "./twin.so".into());
    let folder = format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH);
    let library = Path::new(&folder).join(library.as_str().unwrap());
    let sandbox = sandbox
        .with("twin.so", fs::read(library).unwrap())
        .with("twin.json", manifest.to_string());
    let drivers = std::env::join_paths([original, sandbox.0.path().join("twin.json")]).unwrap();
    let run = |arguments, fault| {
        let mut command = sandbox.command(arguments);
        command
            .env("VK_DRIVER_FILES", &drivers)
            .env("VK_ICD_FILENAMES", &drivers);
        common::Ran::from(command.env("TILEMAX_GPU_FAULT", fault).output().unwrap())
    };
    let listed = run("devices", "").quietly();
    assert!(listed.contains("gpu 1 llvmpipe") && listed.contains("gpu 2 llvmpipe"));
    let second = run("solve board --backend gpu --adapter 2 -v", "");
    assert_eq!(second.fails(0, "vulkan), number 2"), "16\n");
    // The fault only cuts each test short.
    let tested = run("devices --test -v", "miscompiled").stderr;
    assert!(
        tested.contains("number 1") && tested.contains("number 2"),
        "{tested}"
    );
}

pub fn a_jobs_steps_run_on_its_own_kernel() {
    let sandbox = Sandbox::new();
    sandbox.run("gen --count 300 -o set").quietly();
    for job in [
        "solve set --each-move",
        "filter set --unique",
        "gen --count 9 --unique",
    ] {
        for (depth, used, unused) in [(6, "tree", "sequences"), (4, "sequences", "tree")] {
            let ran = sandbox.run(&format!("{job} --depth {depth} --backend gpu --verbose"));
            assert!(
                !ran.stderr.contains(&format!("kernel: {unused}")),
                "{}",
                ran.stderr
            );
            let expected = sandbox.run(&format!("{job} --depth {depth}")).quietly();
            assert_eq!(ran.fails(0, &format!("kernel: {used}")), expected);
        }
    }
}

pub fn gen_makes_the_same_bytes_on_any_back_end() {
    for (job, code) in [
        (
            "gen --count 3000 --size 3..4 --needs-moves 5 --unique --distinct --format jsonl",
            0,
        ),
        (
            "gen --count 90 --depth 13 --needs-moves 11..13 --balanced",
            0,
        ),
        ("gen --count 999 --size 1 --answer 2..8 --distinct", 2),
    ] {
        let run = |flags| {
            Sandbox::new()
                .run(&format!("{job} {flags}"))
                .fails(code, "")
        };
        assert!(
            run("--backend gpu --kernel tree") == run("--backend cpu --threads 1"),
            "{job}"
        );
    }
}
