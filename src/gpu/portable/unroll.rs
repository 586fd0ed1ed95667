//! The `#pragma unroll` that WGSL lacks.
//!
//! The shaders are valid as written, but a driver that keeps one of their loops also moves the
//! board to scratch memory. So each loop of these forms is written out, once for each index:
//!
//! ```text
//! for (var row: i32 = 1; row < SIZE - 1; row++) { // unroll
//! for (var row: i32 = 0; row < SIZE; row += step) { // unroll
//! for (var step: i32 = 1; step < SIZE; step *= 2) { // unroll
//! ```
//!
//! A bound or a step is a sum or difference of numbers, of the indices of marked loops, and of
//! constants that are declared as `const NAME = 20;`.

const MARK: &str = ") { // unroll";

type Known<'a> = [(&'a str, i32)];

pub fn unroll(source: &str) -> String {
    let lines: Vec<_> = source.lines().collect();
    let constants: Vec<_> = lines.iter().copied().filter_map(constant).collect();
    let mut output = String::new();
    expand(&lines, &constants, &mut output);
    output
}

fn constant(line: &str) -> Option<(&str, i32)> {
    let (name, value) = line.strip_prefix("const ")?.split_once(" = ")?;
    Some((name, value.strip_suffix(';')?.parse().ok()?))
}

fn expand(mut lines: &[&str], known: &Known<'_>, output: &mut String) {
    while let [line, rest @ ..] = lines {
        lines = rest;
        let Some(header) = Header::parse(line) else {
            output.extend([line, "\n"]);
            continue;
        };
        let Header { indent, index, .. } = header;
        let length = rest
            .iter()
            .position(|line| line.strip_prefix(indent) == Some("}"))
            .expect("a loop closes at its own indent");
        let mut value = evaluate(header.start, known);
        while let known = [known, &[(index, value)]].concat()
            && value < evaluate(header.end, &known)
        {
            output.push_str(&format!("{indent}{{ const {index} = {value};\n"));
            expand(&rest[..length], &known, output);
            output.extend([indent, "}\n"]);
            value = match header.update.split_once("= ") {
                Some((" *", factor)) => value * evaluate(factor, &known),
                Some((_, step)) => value + evaluate(step, &known),
                None => value + 1,
            };
        }
        lines = &rest[length + 1..];
    }
}

#[derive(Clone, Copy)]
struct Header<'a> {
    indent: &'a str,
    index: &'a str,
    start: &'a str,
    end: &'a str,
    /// What follows the index in the last clause.
    update: &'a str,
}

impl<'a> Header<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (indent, rest) = line.strip_suffix(MARK)?.split_once("for (var ")?;
        let (index, rest) = rest.split_once(": i32 = ")?;
        let (start, rest) = rest.split_once("; ")?;
        let (end, update) = rest.split_once(" < ")?.1.split_once("; ")?;
        Some(Self {
            indent,
            index,
            start,
            end,
            update: update.strip_prefix(index)?,
        })
    }
}

fn evaluate(sum: &str, known: &Known<'_>) -> i32 {
    let term = |term: &str| match known.iter().rfind(|(name, _)| *name == term) {
        Some(&(_, value)) => value,
        None => term.parse().expect("a term is a number or a known name"),
    };
    let difference = |terms: &str| terms.split(" - ").map(term).reduce(|a, b| a - b);
    sum.split(" + ").filter_map(difference).sum()
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_inner_loop_may_use_the_outer_index() {
        let source = "\
const N = 4;
for (var a: i32 = 1; a < N; a *= 2) { // unroll
 for (var b: i32 = a - 1; b < N; b += a + a) { // unroll
  f(a, b);
 }
}
for (var c: i32 = 0; c < N - c; c++) { // unroll
}";
        let expected = "\
const N = 4;
{ const a = 1;
 { const b = 0;\n  f(a, b);\n }
 { const b = 2;\n  f(a, b);\n }
}
{ const a = 2;
 { const b = 1;\n  f(a, b);\n }
}
{ const c = 0;\n}
{ const c = 1;\n}
";
        assert_eq!(super::unroll(source), expected);
    }
}
