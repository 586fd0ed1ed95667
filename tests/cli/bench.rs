//! `bench` with no GPU. Its GPU rows are tested in `tests/gpu/`.

use serde_json::Value;

use crate::common::{SAMPLE, Sandbox};

/// What the first release wrote for `bench a --quick`.
const RELEASED_REPORT: &str = include_str!("../stored/bench-version-1.json");

/// Stdout. The only thing that a good run may say besides is that the machine was busy.
fn bench(sandbox: &Sandbox, arguments: &str) -> String {
    let ran = sandbox.run_without_gpu(&format!("bench {arguments}"));
    assert!(
        ran.stderr
            .lines()
            .all(|line| line.contains("the machine was busy")),
        "{}",
        ran.stderr
    );
    ran.fails(0, "")
}

fn altered(change: impl FnOnce(&mut Value)) -> String {
    let mut report = serde_json::from_str(RELEASED_REPORT).unwrap();
    change(&mut report);
    report.to_string()
}

#[test]
fn the_cpu_rows_run_without_an_adapter() {
    let sandbox = Sandbox::new().with("a", SAMPLE);
    let table = bench(
        &sandbox,
        "a --quick --threads 2 --vector portable --json r.json --svg r.svg",
    );
    assert!(table.starts_with("No GPU was found") && table.contains("portable, 2 threads"));
    assert!(table.lines().all(|line| line.chars().count() <= 80));
    assert!(sandbox.read("r.svg").contains("cpu, 1 thread"));

    let report: Value = serde_json::from_str(&sandbox.read("r.json")).unwrap();
    assert_eq!(report["format_version"], 1);
    assert!(humantime::parse_rfc3339(report["date"].as_str().unwrap()).is_ok());
    let share = report["workloads"][0]["share_of_cores"].as_f64().unwrap();
    assert_eq!(table.contains("the machine was busy"), share < 0.85);
    let samples = |row: &Value, field| row[field].as_array().unwrap().len();
    let rows = report["results"].as_array().unwrap().iter();
    let counts = rows.map(|row| {
        (
            samples(row, "seconds"),
            samples(row, "baseline_seconds"),
            row["speed_up"].is_object(),
        )
    });
    assert_eq!(
        Vec::from_iter(counts),
        [(5, 0, false), (5, 5, true), (5, 0, false)]
    );
}

#[test]
fn a_sweep_times_each_row_at_each_power_of_four() {
    let sandbox = Sandbox::new().with("a", SAMPLE.repeat(20));
    let table = bench(&sandbox, "a --quick --sweep -d 2 --json r.json --svg r.svg");
    let batches = table
        .lines()
        .skip_while(|line| !line.starts_with("  batch "));
    let first_words = batches.map_while(|line| line.split_whitespace().next());
    assert_eq!(Vec::from_iter(first_words), ["batch", "1", "4", "16"]);
    assert!(sandbox.read("r.svg").contains("by the size of the batch"));

    let report: Value = serde_json::from_str(&sandbox.read("r.json")).unwrap();
    for row in report["results"].as_array().unwrap() {
        let points = row["sweep"].as_array().unwrap();
        assert_eq!(
            Vec::from_iter(points.iter().map(|point| &point["boards"])),
            [1, 4, 16]
        );
        assert!(
            points
                .iter()
                .all(|point| point["boards_per_second"].as_f64() > Some(0.0))
        );
    }
    assert!(!bench(&sandbox, "a --quick -d 2").contains("size of the batch"));
}

#[test]
fn a_comparison_takes_no_flag_that_times() {
    let sandbox = Sandbox::new().with("old", RELEASED_REPORT);
    assert!(bench(&sandbox, "--compare old old --verbose").contains("about equal"));
    for flag in ["--sweep", "--depth 3", "--strict", "boards"] {
        let ran = sandbox.run(&format!("bench --compare old old {flag}"));
        ran.fails(2, "cannot be used with");
    }
}

#[test]
fn a_row_that_would_take_too_long_is_left_out_and_named() {
    let table = bench(
        &Sandbox::new().with("a", SAMPLE),
        "a --quick --depth 16 --details",
    );
    assert!(table.contains("reference is left out") && !table.contains("reference, 1 thread"));
}

#[test]
fn a_file_name_in_the_chart_stays_text() {
    let sandbox = Sandbox::new().with("a&b", SAMPLE);
    let chart = bench(&sandbox, "a&b --quick --depth 2 --threads 1 --svg -");
    assert!(chart.starts_with("<svg") && chart.contains("a&amp;b"));
}

#[test]
fn the_first_releases_report_compares_with_a_new_one() {
    let sandbox = Sandbox::new()
        .with("a", SAMPLE)
        .with("old.json", RELEASED_REPORT);
    bench(&sandbox, "a --quick --threads 2 --json new.json");
    let table = bench(&sandbox, "--compare old.json new.json");
    assert_eq!(
        table
            .lines()
            .filter(|line| line.starts_with("  a "))
            .count(),
        3,
        "{table}"
    );
    assert!(table.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn a_comparison_gives_each_ratio_and_marks_other_boards() {
    let timed = |boards: u32| {
        altered(|report| {
            for row in report["results"].as_array_mut().unwrap() {
                (row["boards"], row["seconds"]) = (boards.into(), [1.0; 3].into());
            }
            report["machine"]["cpu"] = "\u{1b}[2J".into();
        })
    };
    // As PowerShell saves what a command prints.
    let utf16 = format!("\u{feff}{}\r\n", timed(4))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    let sandbox = Sandbox::new()
        .with("old", format!("\u{feff}{}", timed(1)))
        .with("new", utf16);
    let table = bench(&sandbox, "--compare old new");
    assert_eq!(table.matches("4.00× faster ±0% *").count(), 5, "{table}");
    assert!(table.contains("gpu tree (software)") && !table.contains('\u{1b}'));
    assert_eq!(
        bench(&sandbox, "--compare old old")
            .matches("about equal ±0%\n")
            .count(),
        5
    );
}

#[test]
fn a_report_that_cannot_be_compared_is_refused_with_its_cause() {
    for (text, cause) in [
        (RELEASED_REPORT[..100].to_owned(), "line 1 column 100"),
        ("[]".into(), "bad: not a report"),
        (
            "{\n\"format_version\": \"1\"}".into(),
            "expected u32 at line 2",
        ),
        (
            altered(|report| report["format_version"] = 2.into()),
            "version 2 needs a later tilemax",
        ),
        (
            altered(|report| report["results"][1]["seconds"] = [0.0; 3].into()),
            "result 2 needs",
        ),
        (
            altered(|report| report["workloads"][0]["depth"] = 6.into()),
            "no row in common",
        ),
    ] {
        let sandbox = Sandbox::new()
            .with("good", RELEASED_REPORT)
            .with("bad", text);
        sandbox.run("bench --compare good bad").fails(2, cause);
    }
}

#[test]
fn hardware_cannot_be_required_or_tested_where_there_is_no_adapter() {
    for arguments in ["bench --require-hardware", "devices --test"] {
        let ran = Sandbox::new().run_without_gpu(arguments);
        assert_eq!(ran.fails(3, "no GPU adapter"), "");
    }
}

#[test]
fn a_saved_run_is_shown_on_one_screen_or_in_full() {
    let sandbox = Sandbox::new()
        .with("a", SAMPLE)
        .with("old.json", RELEASED_REPORT);
    let table = bench(&sandbox, "a --quick --json new.json --svg new.svg");
    assert_eq!(bench(&sandbox, "--show new.json --svg again.svg"), table);
    // JSON may lose a float's last bit, and so move a bar by a pixel.
    let words = |name| {
        String::from_iter(
            sandbox
                .read(name)
                .lines()
                .filter(|line| !line.starts_with('<')),
        )
    };
    assert_eq!(words("again.svg"), words("new.svg"));

    let short = bench(&sandbox, "--show old.json --svg old.svg");
    assert!(
        short.lines().count() < 24 && short.ends_with("it runs on the CPU alone.\n"),
        "{short}"
    );
    assert!(
        !short.contains("readback")
            && bench(&sandbox, "--show old.json --details").contains("readback")
    );
    assert!(sandbox.read("old.svg").contains("logarithmic scale"));
    sandbox
        .run("bench --show old.json --quick")
        .fails(2, "cannot be used with");
    sandbox
        .run("bench --show old.json --svg old.json")
        .fails(2, "would replace");
    assert_eq!(sandbox.read("old.json"), RELEASED_REPORT);
}

#[test]
fn the_last_sentence_names_the_fastest_back_end() {
    for (gpu, auto, advice) in [
        (0.2, 1.0, "--backend cpu"),
        (3.0, 3.8, "the default"),
        (9.0, 2.0, "--backend gpu"),
    ] {
        let report = altered(|report| {
            report["machine"]["adapter"]["software"] = false.into();
            let rows = report["results"].as_array_mut().unwrap();
            let ratio = |times: f64| serde_json::json!({"times": times, "low": 0.98 * times, "high": 1.02 * times});
            rows[4]["speed_up"] = ratio(gpu);
            rows.push(rows[2].clone());
            (rows[5]["backend"], rows[5]["speed_up"]) = ("auto".into(), ratio(auto));
        });
        let table = bench(&Sandbox::new().with("r", report), "--show r");
        assert!(
            table
                .rsplit("\n\n")
                .next()
                .unwrap()
                .starts_with(&format!("Use {advice}")),
            "{table}"
        );
    }
}
