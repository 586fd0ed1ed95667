// Korean for the library's sentences: every known mistake, and the usual faults of an input. The
// rarer ones stay in English. `{}` stands for any text, and `$1` for the first of those.

const SENTENCES: Record<string, string> = {
  // What a mistake does.
  "a 1×1 board gives 0": "1×1 보드에서 0을 출력합니다",
  "the maximum starts at 0 and changes only on a merge":
    "최댓값을 0에서 시작해 합칠 때만 갱신합니다",
  "idle moves are skipped, yet only the last depth is scored":
    "변화 없는 이동을 건너뛰면서 마지막 깊이에서만 최댓값을 구합니다",
  "32768 overflows 16 bits": "32768이 16비트 정수 범위를 넘습니다",
  "only the row that sorts last is read, as by {}": "$1처럼 사전순으로 마지막인 행만 봅니다",
  "a move that merges nothing is abandoned": "아무것도 합치지 않는 이동을 버립니다",
  "the search stops one move early": "탐색을 한 수 일찍 멈춥니다",
  "the search makes one move too many": "탐색을 한 수 더 합니다",
  "a bound prunes one doubling too early": "가지치기를 한 단계 일찍 합니다",
  "the same direction is never played twice running": "같은 방향으로 연속해서 이동하지 않습니다",
  "moving {} is never tried": "$1 이동을 시도하지 않습니다",
  "{} lets a merged tile merge again with the next one":
    "$1 때 이미 합쳐진 블록이 다음 블록과 또 합쳐집니다",
  "{} lets a merged tile merge again with the one ahead":
    "$1 때 이미 합쳐진 블록이 앞 블록과 또 합쳐집니다",
  "{} lets a merged tile merge again with either neighbour":
    "$1 때 이미 합쳐진 블록이 양옆 블록과 또 합쳐집니다",
  "{} pairs three equal tiles from the far side": "$1 때 같은 블록 세 개를 반대쪽부터 합칩니다",
  "{} merges before it slides, so a gap blocks a merge":
    "$1 때 밀기 전에 합쳐서, 빈칸이 있으면 합쳐지지 않습니다",
  "{} leaves open the hole that a merge makes": "$1 때 합친 뒤 생긴 빈칸을 메우지 않습니다",
  "{} makes only one merge in a line": "$1 때 한 줄에서 한 번만 합칩니다",
  '{} keeps the "already merged" marks of earlier moves':
    "$1 때 이전 이동의 ‘합쳐짐’ 표시가 남아 있습니다",
  "{} goes on scanning after a merge across a gap": "$1 때 빈칸 너머로 합친 뒤에도 계속 훑습니다",
  "{} tests for a merge at the cell that a tile has left":
    "$1 때 블록이 이미 떠난 칸에서 합칠지 판단합니다",
  "{} never merges tiles from 128 up, as with == on Java's Integer":
    "$1 때 Java Integer의 ==처럼 128 이상을 합치지 못합니다",
  "the board is not restored between branches": "분기 사이에 보드를 복원하지 않습니다",
  "one backup serves every depth, so deeper calls overwrite it":
    "모든 깊이가 백업 하나를 같이 써서 더 깊은 호출이 덮어씁니다",
  "each child gets a copy, but the parent is not restored between directions":
    "자식에게는 복사본을 주지만 방향을 바꿀 때 부모 보드를 복원하지 않습니다",
  "a board is never searched again, even with more moves left":
    "남은 이동이 더 많아도 이미 방문한 보드는 다시 탐색하지 않습니다",

  // Where it departs from the rules.
  "move {} ({}), after {}, {}:  {}  should give  {}  but gives  {}":
    "$3 다음 $1번째 이동($2), $4:  $5\n정답  $6\n실제  $7",
  "move {} ({}), {}:  {}  should give  {}  but gives  {}":
    "$1번째 이동($2), $3:  $4\n정답  $5\n실제  $6",
  "move {} ({}) is played on the board that its sibling {} left":
    "$1번째 이동($2)을 앞서 시도한 $3의 결과 위에서 합니다",
  "move {} ({}) is played on the board that was saved after its sibling {}":
    "$1번째 이동($2)을 앞서 시도한 $3 뒤에 저장된 보드에서 합니다",
  "the best line {} passes a board that a longer line has already marked":
    "최적 수순($1)이 더 긴 수순에서 이미 방문 표시한 보드를 지납니다",
  "the best line {} is cut off, since its last doubling is not counted on":
    "마지막 합치기를 셈하지 않아 최적 수순($1)이 잘립니다",
  "move {} ({}) of the best line {} is never {}": "최적 수순($3)의 $1번째 이동($2)을 하지 않습니다",
  "move {} ({}) of the best line {} repeats the move before it":
    "최적 수순($3)의 $1번째 이동($2)이 직전 이동과 같습니다",
  "move {} ({}) of the best line {} merges nothing, but is needed":
    "최적 수순($3)의 $1번째 이동($2)은 합치는 것이 없지만 꼭 필요합니다",
  "move {} ({}) of the best line {} makes 32768":
    "최적 수순($3)의 $1번째 이동($2)에서 32768이 생깁니다",
  "move {} ({}) of {} is one too many": "$3의 $1번째 이동($2)은 제한을 넘습니다",
  "before any move, the board already holds {}": "이동하기 전부터 보드에 $1 블록이 있습니다",
  "{} is there after {} moves, but no line of {} moves that all change the board keeps it":
    "$2번 이동하면 $1 블록이 생기지만, 그 뒤로 $3번을 다 채워 움직일 수 없습니다",
  "{} is never in the row that starts with the largest tiles":
    "$1 블록이 사전순으로 마지막인 행에 오는 일이 없습니다",

  // Bad input.
  "{}: the board may be cut short": "$1. 보드가 중간에 끊긴 것 같습니다",
  "size {} needs {} tiles, but it has {}": "크기 $1에는 블록이 $2개 필요한데 $3개입니다",
  "a lone number among grids may be a size or a board":
    "홀로 있는 숫자가 크기인지 보드인지 알 수 없습니다",
  "if it is an answer, label it, as in {}": "정답을 적은 것이라면 $1처럼 표시하세요",
  "{} is not a tile: a tile is 0 or a power of two up to {}":
    "$1: 블록은 0이거나 $2 이하의 2의 거듭제곱이어야 합니다",
  "{} is not an exponent from 0 to {}": "$1: 지수는 0부터 $2까지입니다",
  "{} is not a board size: a size is from 1 to {}": "$1: 보드 크기는 1부터 $2까지입니다",
  "{} is not a number": "$1: 숫자가 아닙니다",
  "row {} should have {} tiles, but has {}": "$1행에는 블록이 $2개 있어야 하는데 $3개입니다",
  "size {} needs {} rows, but this is one more": "크기 $1인 보드는 $2행인데, 한 행이 더 있습니다",
  "the board is not square: it has {} rows, but row {} has {} tiles":
    "정사각형이 아닙니다: $1행짜리 보드인데 $2행의 블록이 $3개입니다",
  "the board is cut short: {}": "보드가 중간에 끊겼습니다($1)",
  "the JSON is cut short": "JSON이 중간에 끊겼습니다",
  "no boards found": "보드를 찾지 못했습니다",
  "if the cells are exponents, pass {}": "칸의 값이 지수라면 읽기 설정에서 $1 항목을 켜세요",
  "write an empty cell as 0": "빈칸은 0으로 쓰세요",
  "the page takes {}: use the command line":
    "이 페이지의 한도($1)를 넘습니다. 명령줄 도구를 쓰세요",
};

/** Parts that `{}` may stand for. */
const PARTS: [RegExp, string][] = [
  [/^a move$/, "이동할"],
  [/^moving (.*)/, "$1 이동"],
  [/^row (\d+)$/, "$1행"],
  [/^column (\d+)$/, "$1열"],
  [/\bup\b(?! to)/, "위쪽"],
  [/\bdown\b/, "아래쪽"],
  [/\bleft\b/, "왼쪽"],
  [/\bright\b/, "오른쪽"],
  [/(?<=쪽) or /g, "·"],
];

export function translate(sentence: string): string {
  for (const [english, korean] of Object.entries(SENTENCES)) {
    const pattern = english.replace(/[()]/g, "\\$&").replaceAll("{}", "(.+?)");
    const parts = sentence.match(`^${pattern}$`);
    if (parts) return korean.replace(/\$(\d)/g, (_, index: string) => part(parts[+index] ?? ""));
  }
  return sentence;
}

function part(english: string): string {
  // Quoted text is the user's own.
  if (english.includes('"')) return english;
  return PARTS.reduce(
    (text, [pattern, korean]) => text.replace(pattern, korean),
    translate(english),
  );
}
