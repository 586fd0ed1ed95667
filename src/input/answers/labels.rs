//! The words that say what a number beside a board is, in English and Korean.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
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

/// `word` is in lower case.
pub(super) fn meaning(word: &str) -> Option<Meaning> {
    Some(match word {
        "wrong" | "incorrect" | "wa" | "not" | "got" | "gets" | "gives" | "prints" | "printed"
        | "actual" | "received" | "my" | "mine" | "your" | "yours" | "buggy" | "bad" | "내"
        | "나의" | "제" | "실제" => Meaning::Wrong,
        "correct" | "expected" | "expect" | "right" | "should" => Meaning::Correct,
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

/// Whether `word`, right after a number, leaves that number an answer. `moves` and `times` do not.
pub(super) fn may_follow_answer(word: &str) -> bool {
    let links = "after and as at because but by for from however if in instead is on or since so \
                 using via was when whereas which while with yet";
    meaning(word).is_some()
        || links.split(' ').any(|link| link == word)
        || word.chars().all(|letter| "udlr".contains(letter))
}
