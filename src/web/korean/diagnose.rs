//! Known mistakes, and where they depart from the rules.

use super::Korean;
use crate::Direction;
use crate::diagnose::{
    Departure, Directions, Fault, Mistake, MoveProblem, Step, WrongSlide, joined,
};

impl Korean for Mistake {
    fn korean(&self) -> String {
        match (self.fault, self.style.turns()) {
            (Fault::MissingDirection(_), true) => {
                "보드의 네 가지 회전 중 하나를 시도하지 않습니다".into()
            }
            (fault, true) => format!("보드를 회전하는 프로그램에서, {}", fault.korean()),
            (fault, false) => fault.korean(),
        }
    }
}

impl Korean for Fault {
    fn korean(&self) -> String {
        match *self {
            Self::Slide(slide, directions) => {
                return format!("{} 때 {}", directions.korean(), slide.korean());
            }
            Self::ZeroAtSizeOne => "1×1 보드에서 0을 출력합니다",
            Self::MergeOnlyMax => "최댓값을 0에서 시작해 합칠 때만 갱신합니다",
            Self::LeafOnlyScore => {
                "변화 없는 이동을 건너뛰면서 마지막 깊이에서만 최댓값을 구합니다"
            }
            Self::NarrowTiles | Self::NarrowResult => "32768이 16비트 정수 범위를 넘습니다",
            Self::GreatestRow { .. } => "max(max(board))처럼 사전순으로 마지막인 행만 봅니다",
            Self::MergeRequired => "아무것도 합치지 않는 이동을 버립니다",
            Self::OneMoveFewer => "탐색을 한 수 일찍 멈춥니다",
            Self::OneMoveMore => "탐색을 한 수 더 합니다",
            Self::EarlyBound => "가지치기를 한 단계 일찍 합니다",
            Self::NoRepeat { .. } => "같은 방향으로 연속해서 이동하지 않습니다",
            Self::MissingDirection(way) => {
                return format!(
                    "{} 이동을 시도하지 않거나, 그 이동이 아무것도 바꾸지 않습니다",
                    word(way)
                );
            }
            Self::SharedBoard => "분기 사이에 보드를 복원하지 않습니다",
            Self::OneBackup => "모든 깊이가 백업 하나를 같이 써서 더 깊은 호출이 덮어씁니다",
            Self::SiblingChain => {
                "자식에게는 복사본을 주지만 방향을 바꿀 때 부모 보드를 복원하지 않습니다"
            }
            Self::ShortRestore(edges) => {
                let lines = [edges.row.then_some("행"), edges.column.then_some("열")];
                let lines = joined(lines.into_iter().flatten(), "과 ");
                let which = if edges.is_last { "마지막" } else { "첫" };
                return format!("분기 사이에 보드의 {which} {lines}을 복원하지 않습니다");
            }
            Self::VisitedSet { .. } => {
                "남은 이동이 더 많아도 이미 방문한 보드는 다시 탐색하지 않습니다"
            }
        }
        .into()
    }
}

impl Korean for Directions {
    fn korean(&self) -> String {
        match *self {
            Self::ALL => "이동할".into(),
            some => format!("{} 이동", joined(some.iter().map(word), "·")),
        }
    }
}

impl Korean for WrongSlide {
    fn korean(&self) -> String {
        match self {
            Self::DoubleMerge => "이미 합쳐진 블록이 다음 블록과 또 합쳐집니다",
            Self::Cascade => "이미 합쳐진 블록이 앞 블록과 또 합쳐집니다",
            Self::CascadeBothWays => "이미 합쳐진 블록이 양옆 블록과 또 합쳐집니다",
            Self::WrongEnd => "같은 블록 세 개를 반대쪽부터 합칩니다",
            Self::NoGapMerge => "밀기 전에 합쳐서, 빈칸이 있으면 합쳐지지 않습니다",
            Self::NoSlideAfterMerge => "합친 뒤 생긴 빈칸을 메우지 않습니다",
            Self::OneMergePerLine => "한 줄에서 한 번만 합칩니다",
            Self::StaleCells | Self::StaleTiles => "이전 이동의 ‘합쳐짐’ 표시가 남아 있습니다",
            Self::GapDoubleMerge => "빈칸 너머로 합친 뒤에도 계속 훑습니다",
            Self::MergeAtOldCell => "블록이 이미 떠난 칸에서 합칠지 판단합니다",
            Self::BoxedInteger => "Java Integer의 ==처럼 128 이상을 합치지 못합니다",
        }
        .into()
    }
}

impl Korean for Departure {
    fn korean(&self) -> String {
        match self {
            Self::WrongSlide(wrong) => {
                let earlier = match &wrong.earlier[..] {
                    [] => String::new(),
                    moves => format!("{} 다음 ", joined(moves, "")),
                };
                let (step, number) = (wrong.step.korean(), wrong.number);
                let line = if wrong.step.1.is_horizontal() {
                    "행"
                } else {
                    "열"
                };
                let [before, right, wrong] = wrong.tiles.each_ref().map(|line| joined(line, " "));
                format!("{earlier}{step}, {number}{line}:  {before}\n정답  {right}\n실제  {wrong}")
            }
            Self::OnSiblingsBoard((step, sibling)) => format!(
                "{}을 앞서 시도한 {sibling}의 결과 위에서 합니다",
                step.korean()
            ),
            Self::OnSiblingsBackup((step, sibling)) => format!(
                "{}을 앞서 시도한 {sibling} 뒤에 저장된 보드에서 합니다",
                step.korean()
            ),
            Self::OnSiblingsEdge((step, sibling)) => format!(
                "{}을 앞서 시도한 {sibling}의 가장자리가 남은 보드에서 합니다",
                step.korean()
            ),
            Self::AlreadyVisited(best) => {
                format!("최적 수순({best})이 더 긴 수순에서 이미 방문 표시한 보드를 지납니다")
            }
            Self::Pruned(best) => {
                format!("마지막 합치기를 셈하지 않아 최적 수순({best})이 잘립니다")
            }
            Self::InBestLine(step, best, problem) => {
                format!("최적 수순({best})의 {}{}", step.korean(), problem.korean())
            }
            Self::OneTooMany(step, line) => {
                format!("{}의 {}은 제한을 넘습니다", joined(line, ""), step.korean())
            }
            Self::AtStart(answer) => format!("이동하기 전부터 보드에 {answer} 블록이 있습니다"),
            Self::NotAtLeaf(answer, best, depth) => format!(
                "{}번 이동하면 {answer} 블록이 생기지만, 그 뒤로 {depth}번을 다 채워 움직일 수 없습니다",
                best.len()
            ),
            Self::NotInGreatestRow(answer) => {
                format!("{answer} 블록이 사전순으로 마지막인 행에 오는 일이 없습니다")
            }
        }
    }
}

impl Korean for Step {
    fn korean(&self) -> String {
        format!("{}번째 이동({})", self.0, self.1)
    }
}

/// Each starts with the particle that follows its step.
impl Korean for MoveProblem {
    fn korean(&self) -> String {
        match self {
            Self::NeverPlayed | Self::NeverTried => "을 하지 않습니다",
            Self::Repeats => "이 직전 이동과 같습니다",
            Self::MergesNothing => "은 합치는 것이 없지만 꼭 필요합니다",
            Self::Overflows => "에서 32768이 생깁니다",
        }
        .into()
    }
}

fn word(direction: Direction) -> &'static str {
    ["위쪽", "아래쪽", "왼쪽", "오른쪽"][direction as usize]
}
