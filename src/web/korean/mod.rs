//! The Korean for every value that the page shows as a sentence. Its English is its `Display`.
//!
//! No `match` in this folder has a wildcard arm, so a new variant does not compile until it has
//! its Korean.

#![deny(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants
)]

mod diagnose;
mod input;

use std::fmt::Display;

use serde_json::{Value, json};

use super::error::PageError;
use crate::bench::BenchError;
use crate::error::MEMORY_CAP;
use crate::names::{ParseError, Unparsed};
use crate::{MAX_DEPTH, SolveError};

pub(super) trait Korean {
    fn korean(&self) -> String;
}

/// A `Text`. The page gets both languages, so it can switch between them without asking again.
/// The English is in its alternate form, which may take several lines.
pub(super) fn both(value: &(impl Display + Korean)) -> Value {
    json!({ "en": format!("{value:#}"), "ko": value.korean() })
}

impl Korean for PageError {
    fn korean(&self) -> String {
        match self {
            Self::TooManyBoards { boards, cells } => format!(
                "이 페이지는 보드 {boards}개, 칸 {cells}개(레코드는 {cells}바이트)까지 받습니다. 명령줄 도구를 쓰세요"
            ),
            Self::UnlikeRecords => {
                "형식이나 머리글이 서로 달라 레코드를 한 파일에 담을 수 없습니다".into()
            }
            Self::Internal(detail) => format!("내부 오류가 생겼습니다: {detail}"),
        }
    }
}

impl Korean for SolveError {
    fn korean(&self) -> String {
        match self {
            Self::TooDeep { .. } => {
                format!("깊이가 너무 큽니다. 횟수를 정한 탐색은 {MAX_DEPTH}번까지입니다")
            }
            Self::NoVectorLevel(level) => format!("이 CPU에는 {level} 명령어가 없습니다"),
            Self::NoAdapter => "GPU 어댑터를 찾지 못했습니다".into(),
            Self::UnknownAdapter { wanted, found } => format!(
                "{wanted:?}에 맞는 GPU 어댑터가 없습니다. 있는 어댑터: {}",
                found.join(", ")
            ),
            // The detail is often the driver's own text, and is what a bug report needs.
            Self::Device(detail) => format!("GPU 오류: {detail}"),
            Self::Unsettled { found, bound } => format!(
                "{} MiB 안에서 답을 증명하지 못했습니다. 찾은 가장 큰 블록은 {found}이고, 블록의 합으로는 {bound}까지 가능합니다",
                MEMORY_CAP >> 20
            ),
            Self::Cancelled => "작업을 취소했습니다".into(),
        }
    }
}

impl Korean for BenchError {
    fn korean(&self) -> String {
        match self {
            Self::Solve(error) => error.korean(),
            Self::NoBoards(workload) => format!("{workload}: 측정할 보드가 없습니다"),
            Self::Disagreement(detail) => format!("커널의 결과가 CPU와 다릅니다: {detail}"),
            Self::WrongAnswer {
                workload,
                board,
                contender,
                got,
                expected,
            } => format!(
                "{workload}: {board}번 보드: {contender}의 답은 {got}인데 CPU의 답은 {expected}입니다"
            ),
        }
    }
}

impl Korean for ParseError {
    fn korean(&self) -> String {
        match &*self.0 {
            Unparsed::Name(name, known) => format!("{name:?}: {} 중 하나여야 합니다", known.join(", ")),
            Unparsed::Move(word) => format!("{word:?}: 이동으로 읽을 수 없습니다"),
            Unparsed::Encoding(_) => "알 수 없는 인코딩입니다. windows-1252, cp949, shift_jis, utf-16le 같은 이름을 쓰세요".into(),
        }
    }
}
