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
//!
//! A copy of the body gets names of its own, and no braces. Each pair would be two blocks in SPIR-V,
//! and some drivers take time and memory for every block times every variable.

const MARK: &str = ") { // unroll";

type Known<'a> = [(&'a str, i32)];

pub fn unroll(source: &str) -> String {
    let lines: Vec<_> = source.lines().collect();
    let constants: Vec<_> = lines.iter().copied().filter_map(constant).collect();
    let mut output = Vec::new();
    expand(&lines, &constants, &mut output);
    output.join("\n") + "\n"
}

fn constant(line: &str) -> Option<(&str, i32)> {
    let (name, value) = line.strip_prefix("const ")?.split_once(" = ")?;
    Some((name, value.strip_suffix(';')?.parse().ok()?))
}

fn expand(mut lines: &[&str], constants: &Known<'_>, output: &mut Vec<String>) {
    while let [line, rest @ ..] = lines {
        lines = rest;
        let Some(header) = Header::parse(line) else {
            output.push(line.to_string());
            continue;
        };
        let Header { indent, index, .. } = header;
        let length = rest
            .iter()
            .position(|line| line.strip_prefix(indent) == Some("}"))
            .expect("a loop closes at its own indent");
        let body = rest[..length].join("\n");
        let mut value = evaluate(header.start, constants);
        while let known = [constants, &[(index, value)]].concat()
            && value < evaluate(header.end, &known)
        {
            let copy = copy_of(&body, index, value, output.len());
            expand(&Vec::from_iter(copy.lines()), constants, output);
            value = match header.update.split_once("= ") {
                Some((" *", factor)) => value * evaluate(factor, &known),
                Some((_, step)) => value + evaluate(step, &known),
                None => value + 1,
            };
        }
        lines = &rest[length + 1..];
    }
}

/// `body` with `value` for `index`, and with `suffix` on each name that it declares.
fn copy_of(body: &str, index: &str, value: i32, suffix: usize) -> String {
    let ends_word = |next: char| !next.is_alphanumeric() && next != '_';
    let (mut copy, mut declared) = (String::new(), Vec::new());
    for piece in body.split_inclusive(ends_word) {
        let (word, end) = piece.split_at(piece.trim_end_matches(ends_word).len());
        if copy.ends_with(" let ") || copy.ends_with(" var ") {
            declared.push(word);
        }
        let is_field = copy.ends_with('.');
        if word == index && !is_field {
            copy += &format!("{value}{end}");
        } else if declared.contains(&word) && !is_field {
            copy += &format!("{word}_{suffix}{end}");
        } else {
            copy += piece;
        }
    }
    copy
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
 g(c);
}";
        let expected = "const N = 4;\n  f(1, 0);\n  f(1, 2);\n  f(2, 1);\n g(0);\n g(1);\n";
        assert_eq!(super::unroll(source), expected);
    }

    #[test]
    fn each_copy_declares_its_own_names() {
        let source = "\
for (var row: i32 = 0; row < 2; row++) { // unroll
 let last = so_far.last + rows[row].row;
 f(last, last_but_one);
}";
        let expected = " \
 let last_0 = so_far.last + rows[0].row;
 f(last_0, last_but_one);
 let last_2 = so_far.last + rows[1].row;
 f(last_2, last_but_one);
";
        assert_eq!(super::unroll(source), expected);
    }
}
