//! The `#pragma unroll` that WGSL lacks.
//!
//! The shaders are valid as written, but a driver that keeps one of their loops also moves the
//! board to scratch memory. So each loop of this form is written out, once for each index:
//!
//! ```text
//! for (var row: i32 = 1; row < SIZE - 1; row++) { // unroll
//! ```

const MARK: &str = "++) { // unroll";

/// Bounds are differences of numbers, of `constants` and of outer unrolled loops' indices.
pub(super) fn unroll(source: &str, constants: &[(&str, i32)]) -> String {
    let mut output = String::new();
    expand(&source.lines().collect::<Vec<_>>(), constants, &mut output);
    output
}

fn expand(mut lines: &[&str], constants: &[(&str, i32)], output: &mut String) {
    while let [line, rest @ ..] = lines {
        lines = rest;
        let Some((indent, index, start, end)) = parse_header(line) else {
            output.extend([line, "\n"]);
            continue;
        };
        let closes = |line: &&str| line.strip_prefix(indent) == Some("}");
        let length = rest
            .iter()
            .position(closes)
            .expect("a loop closes at its own indent");
        for value in evaluate(start, constants)..evaluate(end, constants) {
            output.push_str(&format!("{indent}{{ const {index} = {value};\n"));
            expand(
                &rest[..length],
                &[constants, &[(index, value)]].concat(),
                output,
            );
            output.extend([indent, "}\n"]);
        }
        lines = &rest[length + 1..];
    }
}

/// A marked loop's indent, index, start and end.
fn parse_header(line: &str) -> Option<(&str, &str, &str, &str)> {
    let (indent, rest) = line.strip_suffix(MARK)?.split_once("for (var ")?;
    let (index, rest) = rest.split_once(": i32 = ")?;
    let (start, rest) = rest.split_once("; ")?;
    let (end, _) = rest.split_once(" < ")?.1.split_once("; ")?;
    Some((indent, index, start, end))
}

fn evaluate(bound: &str, constants: &[(&str, i32)]) -> i32 {
    let term = |term: &str| match constants.iter().rfind(|(name, _)| *name == term) {
        Some(&(_, value)) => value,
        None => term
            .parse()
            .expect("a bound's term is a number or a known constant"),
    };
    bound
        .split(" - ")
        .map(term)
        .reduce(|difference, term| difference - term)
        .unwrap_or(0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_inner_bound_may_use_the_outer_index() {
        let source = "\
for (var a: i32 = 1; a < N; a++) { // unroll
 for (var b: i32 = N - a; b < N - 1; b++) { // unroll
  f(a, b);
 }
}
g();";
        let expected =
            "{ const a = 1;\n}\n{ const a = 2;\n { const b = 1;\n  f(a, b);\n }\n}\ng();\n";
        assert_eq!(super::unroll(source, &[("N", 3)]), expected);
    }
}
