//! Finds the stated answer in a line of prose, in English or Korean.

/// How plainly a number is called the answer. A plainer statement overrides the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// `Output 2` may be only the title of what follows.
    Guess,
    /// `output: 16`, which may be a wrong program's.
    Output,
    /// `=> 16`
    Arrow,
    /// `answer 16`
    Named,
}

/// The answer that the lines beside one board state.
#[derive(Default)]
pub(super) struct Stated {
    strength: Option<Strength>,
    /// `None` if the plainest statements disagree.
    value: Option<u64>,
}

impl Stated {
    pub fn hear(&mut self, value: u64, strength: Strength) {
        if Some(strength) > self.strength {
            *self = Self {
                strength: Some(strength),
                value: Some(value),
            };
        } else if Some(strength) == self.strength && self.value != Some(value) {
            self.value = None;
        }
    }

    pub fn take(&mut self) -> Option<u64> {
        std::mem::take(self).value
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Right(Strength),
    /// A wrong program's output.
    Wrong,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Statement {
    pub values: Vec<(u64, Claim)>,
    /// The line is a label, such as `Answer:`, whose number may be on the next line.
    pub heading: Option<Claim>,
}

/// The words since the last number.
#[derive(Default)]
struct Label {
    strength: Option<Strength>,
    is_wrong: bool,
    /// The last word was one that a value can follow.
    is_open: bool,
    has_sign: bool,
    /// It has a word such as `sample`, whose number counts cases.
    is_numbered: bool,
}

#[derive(Clone, Copy)]
enum Meaning {
    Wrong,
    Correct,
    Answer,
    Arrow,
    Output,
    /// It may stand between a label and its value.
    Sign,
    /// Its number counts cases.
    Numbered,
}

/// Korean words take endings and run together, so these are looked for within a word.
const STEMS: [(Meaning, &[&str]); 4] = [
    (
        Meaning::Wrong,
        &["오답", "틀", "잘못", "내답", "내코드", "내출력"],
    ),
    (Meaning::Correct, &["정답", "기대", "기댓", "예상", "올바"]),
    (Meaning::Output, &["출력", "결과"]),
    (Meaning::Numbered, &["예제", "예시", "테스트"]),
];

fn meaning(word: &str) -> Option<Meaning> {
    Some(match word {
        "wrong" | "incorrect" | "wa" | "not" | "got" | "gets" | "gives" | "prints" | "printed"
        | "actual" | "received" | "my" | "mine" | "your" | "yours" | "buggy" | "bad" | "내"
        | "나의" | "제" | "실제" => Meaning::Wrong,
        "correct" | "expected" | "expect" | "right" => Meaning::Correct,
        "answer" | "ans" => Meaning::Answer,
        "=>" | "->" | "→" | "⇒" => Meaning::Arrow,
        "output" | "out" | "result" => Meaning::Output,
        ":" | "=" | "：" | "is" | "be" | "은" | "는" => Meaning::Sign,
        "sample" | "example" | "case" | "test" => Meaning::Numbered,
        _ if word.is_ascii() => return None,
        _ => {
            let has = |stems: &[&str]| stems.iter().any(|stem| word.contains(stem));
            match STEMS.iter().find(|(_, stems)| has(stems)) {
                Some(&(meaning @ (Meaning::Wrong | Meaning::Correct), _)) => meaning,
                _ if word.starts_with('답') => Meaning::Answer,
                found => found?.0,
            }
        }
    })
}

impl Label {
    fn add(&mut self, word: &str) {
        let was_open = std::mem::replace(&mut self.is_open, true);
        match meaning(word) {
            Some(Meaning::Wrong) => self.is_wrong = true,
            Some(Meaning::Correct) => {
                (self.strength, self.is_wrong) = (Some(Strength::Named), false)
            }
            Some(Meaning::Answer) => self.strength = Some(Strength::Named),
            Some(Meaning::Arrow) => {
                (self.strength, self.has_sign) = (self.strength.max(Some(Strength::Arrow)), true)
            }
            Some(Meaning::Output) => self.strength = self.strength.max(Some(Strength::Output)),
            Some(Meaning::Sign) => {
                self.has_sign = true;
                self.is_open = was_open || !word.starts_with(char::is_alphabetic) || word == "be";
            }
            Some(Meaning::Numbered) => (self.is_numbered, self.is_open) = (true, false),
            None => self.is_open = false,
        }
    }

    fn claim(&self) -> Option<Claim> {
        if self.is_wrong {
            Some(Claim::Wrong)
        } else {
            self.strength.map(Claim::Right)
        }
    }
}

pub(super) fn read(line: &str) -> Statement {
    let line = line.to_lowercase();
    let (mut statement, mut label, mut rest) =
        (Statement::default(), Label::default(), line.as_str());
    while let Some(word) = next_word(&mut rest) {
        if word == "," || word == ";" {
            label = Label::default();
        } else if !word.starts_with(|first: char| first.is_ascii_digit()) {
            label.add(word);
        } else if rest.starts_with(['번', '회', 'x'])
            || counts_cases(rest) && !label.has_sign
            || label.is_numbered && !label.has_sign
        {
            // The number belongs to the label: `answer 2: 16`.
        } else if let (Some(mut claim), true, Ok(value)) =
            (label.claim(), label.is_open, word.replace(',', "").parse())
        {
            if claim == Claim::Right(Strength::Output) && !label.has_sign {
                (statement.heading, claim) = (Some(claim), Claim::Right(Strength::Guess));
            }
            statement.values.push((value, claim));
            label = Label::default();
        }
    }
    match statement.values.last_mut() {
        None => statement.heading = label.claim(),
        // `=> 64 (wrong)`
        Some((_, claim)) if label.is_wrong && *claim != Claim::Right(Strength::Named) => {
            *claim = Claim::Wrong
        }
        Some(_) => {}
    }
    statement
}

/// Whether what follows a number makes it a case's number.
fn counts_cases(rest: &str) -> bool {
    rest.trim_start().starts_with([':', '='])
}

/// The next number, run of letters, or sign.
fn next_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    loop {
        let first = rest.chars().next()?;
        let run =
            |belongs: fn(char) -> bool| rest.find(|letter| !belongs(letter)).unwrap_or(rest.len());
        let length = if first.is_ascii_digit() {
            with_thousands(rest, run(|letter| letter.is_ascii_digit()))
        } else if first.is_alphabetic() {
            run(char::is_alphabetic)
        } else if rest.starts_with("=>") || rest.starts_with("->") {
            2
        } else {
            first.len_utf8()
        };
        let word;
        (word, *rest) = rest.split_at(length);
        if first.is_alphanumeric() || word == "->" || ",;:=：→⇒".contains(first) {
            return Some(word);
        }
    }
}

/// Extends a number's `length` over groups such as `,024`.
fn with_thousands(text: &str, mut length: usize) -> usize {
    while let [b',', group @ ..] = &text.as_bytes()[length..]
        && group
            .iter()
            .take_while(|digit| digit.is_ascii_digit())
            .count()
            == 3
    {
        length += 4;
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stated(lines: &str) -> Option<u64> {
        let mut stated = Stated::default();
        for (value, claim) in lines.lines().flat_map(|line| read(line).values) {
            if let Claim::Right(strength) = claim {
                stated.hear(value, strength);
            }
        }
        stated.take()
    }

    #[test]
    fn the_answer_is_found_among_other_numbers() {
        for lines in [
            "=> 16",
            "--> 16",
            "// Answer: 16",
            "**answer** = 16",
            "the answer is 16.",
            "answer should be 16",
            "답 : 16",
            "정답은 16입니다",
            "답 3: 16",
            "answer for case 3: 16",
            "Sample Output 2: 16",
            "wrong => 64\n=> 16",
            "answer 16, my answer 64",
            "wrong 64 correct 16",
            "output: 64\nexpected: 16",
            "출력: 64 / 정답: 16",
            "=> 16\n=> 64 (wrong)",
            "틀린 답: 64\n답: 16",
            "answer in 5 moves: 16",
        ] {
            assert_eq!(stated(lines), Some(16), "{lines}");
        }
        assert_eq!(stated("answer: 1,024"), Some(1024));
    }

    #[test]
    fn titles_wrong_outputs_and_disagreements_state_nothing() {
        for lines in [
            "Case 16:",
            "2048 practice",
            "예제 출력 1",
            "wrong answer: 64",
            "오답 : 64",
            "내 출력: 64",
            "got 64",
            "answer 8\nanswer 16",
        ] {
            assert_eq!(stated(lines), None, "{lines}");
        }
    }
}
