//! The answers that an input states: in the prose beside a board, or in a file of their own.

mod file;
mod labels;

use super::Value;
use super::number::abridged;
use crate::puzzle::Answer;
pub(crate) use file::AnswerFiles;
use labels::{Meaning, may_follow_answer, meaning};

/// How plainly a label calls a number the answer. A plainer emphasis overrides the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Emphasis {
    /// `got 16`, a wrong program's output, which is never taken.
    Wrong,
    /// `Output 2` may be only the title of what follows.
    Guess,
    /// `output: 16`, which may be a wrong program's.
    Output,
    /// `=> 16`
    Arrow,
    /// `answer 16`
    Named,
}

/// The plainest labels in the lines beside one board.
#[derive(Default)]
pub(super) struct Stated {
    emphasis: Option<Emphasis>,
    first: Option<Answer>,
    /// The first that differs from it.
    other: Option<Answer>,
}

impl Stated {
    pub fn is_empty(&self) -> bool {
        self.emphasis.is_none()
    }

    pub fn add(&mut self, answer: Answer, emphasis: Emphasis) {
        if emphasis == Emphasis::Wrong {
            return;
        }
        if Some(emphasis) > self.emphasis {
            (self.emphasis, self.first, self.other) = (Some(emphasis), Some(answer), None);
        } else if Some(emphasis) == self.emphasis && self.first.as_ref() != Some(&answer) {
            self.other.get_or_insert(answer);
        }
    }

    pub fn take(&mut self) -> Option<Answer> {
        let all = std::mem::take(self);
        let answer = match all.other {
            Some(other) => Answer::Impossible(format!("{} and {other}", all.first?).into()),
            None => all.first?,
        };
        (matches!(answer, Answer::Whole(_)) || all.emphasis > Some(Emphasis::Guess))
            .then_some(answer)
    }
}

/// What one line of prose says about answers.
#[derive(Default)]
pub(super) struct Statement {
    pub values: Vec<(Answer, Emphasis)>,
    /// The line is a label, such as `Answer:`, whose number may be on the next line.
    pub label: Option<Emphasis>,
}

/// The words since the last number.
#[derive(Default)]
struct Label {
    strongest: Option<Emphasis>,
    is_wrong: bool,
    /// The last word was one that a value can follow.
    is_open: bool,
    has_sign: bool,
    /// It has a word such as `sample`, whose number counts cases.
    is_numbered: bool,
}

impl Label {
    fn add(&mut self, word: &str) {
        let was_open = std::mem::replace(&mut self.is_open, true);
        match meaning(word) {
            Some(Meaning::Wrong) => self.is_wrong = true,
            Some(Meaning::Correct) => {
                (self.strongest, self.is_wrong) = (Some(Emphasis::Named), false)
            }
            Some(Meaning::Answer) => self.strongest = Some(Emphasis::Named),
            Some(Meaning::Arrow) => {
                (self.strongest, self.has_sign) = (self.strongest.max(Some(Emphasis::Arrow)), true)
            }
            Some(Meaning::Output) => self.strongest = self.strongest.max(Some(Emphasis::Output)),
            Some(Meaning::Sign) => {
                self.has_sign = true;
                self.is_open = was_open || !word.starts_with(char::is_alphabetic) || word == "be";
            }
            Some(Meaning::Numbered) => (self.is_numbered, self.is_open) = (true, false),
            None => self.is_open = false,
        }
    }

    fn emphasis(&self) -> Option<Emphasis> {
        self.is_wrong.then_some(Emphasis::Wrong).or(self.strongest)
    }
}

impl Statement {
    pub fn read(line: &str) -> Self {
        let line = line.to_lowercase();
        let (mut statement, mut label, mut rest) = (Self::default(), Label::default(), &*line);
        let starts_word = |text: &str| text.starts_with(|first: char| first.is_ascii_alphabetic());
        while let Some(word) = next_word(&mut rest) {
            let next = next_word(&mut { rest });
            if word == "," || word == ";" {
                // `answer,16` is a label and its value in two cells.
                if !next.is_some_and(is_number) {
                    label = Label::default();
                }
            } else if !is_number(word) {
                label.add(word);
            } else if rest.starts_with(['번', '회', '개', 'x'])
                || !label.has_sign && (label.is_numbered || matches!(next, Some(":" | "=")))
            {
                // The number belongs to the label: `answer 2: 16`.
            } else if starts_word(rest.trim_start()) && !next.is_some_and(may_follow_answer) {
                // It counts something: `answer in 5 moves: 16`.
                label.is_open = false;
            } else if let (Some(mut emphasis), true) = (label.emphasis(), label.is_open) {
                if emphasis == Emphasis::Output && !label.has_sign {
                    (statement.label, emphasis) = (Some(emphasis), Emphasis::Guess);
                }
                statement.values.push((answer(word), emphasis));
                label = Label::default();
            }
        }
        match statement.values.last_mut() {
            None => statement.label = label.emphasis(),
            // `=> 64 (wrong)`
            Some((_, emphasis)) if label.is_wrong && *emphasis != Emphasis::Named => {
                *emphasis = Emphasis::Wrong
            }
            Some(_) => {}
        }
        statement
    }
}

fn is_number(word: &str) -> bool {
    let unsigned = word.strip_prefix(['-', '\u{2212}']).unwrap_or(word);
    unsigned.starts_with(|first: char| first.is_ascii_digit())
}

/// The answer that `text` states, which may have thousands separators.
#[inline]
pub(crate) fn answer(text: &str) -> Answer {
    let text = text.trim();
    let has_thousands = text.contains(',') && text.split(',').skip(1).all(|group| group.len() == 3);
    let value = match has_thousands {
        true => Value::parse(text.replace(',', "").as_bytes()),
        false => Value::parse(text.as_bytes()),
    };
    match value {
        Value::Whole(answer) => Answer::Whole(answer),
        Value::Other | Value::TooLong => Answer::Impossible(abridged(text).into()),
        Value::Word => Answer::Unreadable(abridged(text).into()),
    }
}

/// The next number, run of letters, or sign.
fn next_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let is_letter = char::is_alphabetic;
    loop {
        let first = rest.chars().next()?;
        let length = if is_number(rest) {
            first.len_utf8() + number_length(&rest.as_bytes()[first.len_utf8()..])
        } else if is_letter(first) {
            rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len())
        } else if rest.starts_with("=>") || rest.starts_with("->") {
            2
        } else {
            first.len_utf8()
        };
        let word;
        (word, *rest) = rest.split_at(length);
        if is_letter(first) {
            // The dash of `case-2` is no minus.
            *rest = rest
                .strip_prefix('-')
                .filter(|rest| is_number(rest))
                .unwrap_or(rest);
        }
        if is_letter(first) || is_number(word) || word == "->" || ",;:=：→⇒".contains(first) {
            return Some(word);
        }
    }
}

/// The length of the digits at the start, with any points, commas and exponent among them.
fn number_length(text: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += match text[length..] {
            [b'0'..=b'9', ..] | [b'.' | b',' | b'e', b'0'..=b'9', ..] => 1,
            [b'e', b'+' | b'-', b'0'..=b'9', ..] => 2,
            _ => return length,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stated(lines: &str) -> Option<Answer> {
        let mut stated = Stated::default();
        for (value, emphasis) in lines.lines().flat_map(|line| Statement::read(line).values) {
            stated.add(value, emphasis);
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
            "answer,16",
            "\"answer\";\"16\";;",
            "answer: 16.0",
            "answer - 16",
            "answer: 16 LUR",
            "expected 16 but got 8",
            "output: 2 (should be 16)",
        ] {
            assert_eq!(stated(lines), Some(Answer::Whole(16)), "{lines}");
        }
        assert_eq!(stated("answer: 1,024"), Some(Answer::Whole(1024)));
    }

    #[test]
    fn what_cannot_be_right_is_kept_as_written() {
        for (lines, text) in [
            ("answer: 16.5", "16.5"),
            ("answer: 16,5", "16,5"),
            ("=> -8", "-8"),
            ("answer 8\nanswer 16", "8 and 16"),
        ] {
            assert_eq!(
                stated(lines),
                Some(Answer::Impossible(text.into())),
                "{lines}"
            );
        }
    }

    #[test]
    fn titles_counts_and_wrong_outputs_state_nothing() {
        for lines in [
            "Case 16:",
            "2048 practice",
            "예제 출력 1",
            "wrong answer: 64",
            "오답 : 64",
            "내 출력: 64",
            "got 64",
            "Right 2 times",
            "answer: 5 moves",
        ] {
            assert_eq!(stated(lines), None, "{lines}");
        }
    }
}
