//! Finds the cause of a crash in what a program wrote to stderr.

/// The lines that are shown.
const LINES: usize = 5;

/// What begins the report of a sanitizer, Java, Rust, C++, or Node and Python.
const MARKS: [&str; 6] = [
    UNDEFINED_MARK,
    ADDRESS_MARK,
    "Exception in thread ",
    " panicked at ",
    "terminate called ",
    "Error: ",
];
/// Frames in Java's or Node's own code, which would crowd out the user's line.
const LIBRARY_FRAMES: [&str; 2] = ["at java.base/", "node:internal/"];
const UNDEFINED_MARK: &str = ": runtime error: ";
const ADDRESS_MARK: &str = "ERROR: AddressSanitizer: ";
/// libstdc++ checks an index with this, and aborts.
const ASSERTION_MARK: &str = ": Assertion '";

/// The first lines of the last report, or else the last lines.
pub fn cause(stderr: &str) -> Vec<&str> {
    let is_own = |line: &&str| !LIBRARY_FRAMES.iter().any(|mark| line.contains(mark));
    let lines = Vec::from_iter(stderr.lines().filter(is_own));
    let is_marked = |line: &&str| MARKS.iter().any(|mark| line.contains(mark));
    let start = lines.iter().rposition(is_marked).unwrap_or(lines.len());
    let start = start.min(lines.len().saturating_sub(LINES));
    lines.into_iter().skip(start).take(LINES).collect()
}

/// What a sanitizer found, and the number of the innermost line of `file` that its report names.
pub fn sanitizer_report(stderr: &str, file: &str) -> Option<(String, Option<usize>)> {
    let after = |mark| Some(stderr.rsplit_once(mark)?.1.lines().next()?.trim());
    let (mark, what): (_, String) = match (after(UNDEFINED_MARK), after(ADDRESS_MARK)) {
        (Some(what), _) => (UNDEFINED_MARK, what.into()),
        (_, Some(what)) => match what.split([' ', ':']).next()? {
            "ABRT" => (
                ADDRESS_MARK,
                format!("a container is misused: '{}", after(ASSERTION_MARK)?),
            ),
            kind => (ADDRESS_MARK, kind.into()),
        },
        _ => return None,
    };
    let start = stderr[..stderr.rfind(mark)?].rfind('\n').unwrap_or(0);
    let lines = stderr[start..].split(file).skip(1).filter_map(|rest| {
        let mut parts = rest
            .strip_prefix(':')?
            .split(|it: char| !it.is_ascii_digit());
        parts.next()?.parse().ok()
    });
    // The stack runs out wherever the recursion happens to be, so the call that repeats is named.
    let repeats = |line: &usize| lines.clone().filter(|other| other == line).count();
    let line = match &*what {
        "stack-overflow" => lines.clone().max_by_key(repeats),
        _ => lines.clone().next(),
    };
    Some((what, line))
}

/// Whether AddressSanitizer saw a read or a write outside an object.
pub fn is_memory_error(stderr: &str) -> bool {
    let has_access = |report: &str| report.contains("READ ") || report.contains("WRITE ");
    stderr
        .rsplit_once(ADDRESS_MARK)
        .is_some_and(|(_, report)| has_access(report))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_found_above_a_long_trace_and_below_one() {
        let frames = "  at frame\n".repeat(20);
        for first in [
            "Exception in thread \"main\" java.lang.StackOverflowError",
            "thread 'main' panicked at a.rs:3:9:",
            "TypeError: Cannot read properties of undefined",
            "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6020",
        ] {
            assert_eq!(cause(&format!("debugging\n{first}\n{frames}"))[0], first);
        }
        let scanner = "\tat java.base/java.util.Scanner.next(Scanner.java:1594)\n".repeat(6);
        let java = format!("Exception in thread \"main\"\n{scanner}\tat Main.main(Main.java:3)");
        assert_eq!(cause(&java)[1], "\tat Main.main(Main.java:3)");
        for last in ["IndexError: list index out of range", "no known words"] {
            assert_eq!(cause(&format!("{frames}{last}\n"))[LINES - 1], last);
        }
    }

    #[test]
    fn a_report_gives_the_innermost_line_of_the_users_file() {
        let stderr = "a.cpp:1: debugging\n\
            ==7==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x7ffd\n\
            #0 0x40 in std::fill /usr/include/c++/12/bits/stl_algobase.h:922\n\
            #1 0x41 in slide() /home/a.cpp/a.cpp:17:5\n\
            #2 0x42 in main /home/a.cpp/a.cpp:40\n";
        let expected = ("stack-buffer-overflow".into(), Some(17));
        assert_eq!(sanitizer_report(stderr, "a.cpp"), Some(expected));
        let endless = stderr.replace("stack-buffer", "stack") + &"#3 a.cpp:40\n".repeat(9);
        assert_eq!(sanitizer_report(&endless, "a.cpp").unwrap().1, Some(40));
        assert_eq!(sanitizer_report("Segmentation fault", "a.cpp"), None);
    }
}
