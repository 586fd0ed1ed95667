// A right slide under a search that leaks: leaky MISTAKE ORDER
// With no such mistake it is right. It shares no code with the models in tilemax.
#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <string>

using Row = std::array<int, 20>;
using Board = std::array<Row, 20>;
static int n, best;
static std::string mistake, order;

static void slide(Board& board, char way) {
  for (int line = 0; line < n; line++) {
    auto cell = [&](int step) -> int& {
      if (way == 'D' || way == 'R') step = n - 1 - step;
      return way == 'U' || way == 'D' ? board[step][line] : board[line][step];
    };
    for (int step = 0, placed = 0, open = 0; step < n; step++) {
      int tile = cell(step);
      cell(step) = 0;
      if (tile && tile == open) cell(placed - 1) *= 2, open = 0;
      else if (tile) cell(placed++) = open = tile;
    }
  }
}

static void score(const Board& board) {
  auto greatest = std::max_element(board.begin(), board.begin() + n);
  for (auto row = board.begin(); row != board.begin() + n; ++row)
    if (mistake != "turns-greatest-row" || row == greatest) best = std::max(best, *std::max_element(row->begin(), row->end()));
}

static void restoring(Board& board, int left) {
  if (!left) return score(board);
  const Board saved = board;
  for (char way : order) {
    slide(board, way);
    restoring(board, left - 1);
    if (mistake == "restores-once" && way != order[0]) continue;
    for (int y = 0; y < n; y++) std::copy_n(saved[y].begin(), n - (mistake == "misses-a-column"), board[y].begin());
  }
}

// Only the vertical moves make a board of their own.
static void sharing_rows(Board& board, int left) {
  if (!left) return score(board);
  for (char way : order) {
    Board copy = board, &next = way == 'L' || way == 'R' ? board : copy;
    slide(next, way);
    sharing_rows(next, left - 1);
  }
}

// Python's `board = backup`.
static void aliasing(std::shared_ptr<Board>& board, int left) {
  if (!left) return score(*board);
  auto backup = std::make_shared<Board>(*board);
  for (char way : order) slide(*board, way), aliasing(board, left - 1), board = backup;
}

static void never_resetting(Board board) {
  for (int move = 0; move < 5 * 1024; move++) slide(board, order[move / 5 >> move % 5 * 2 & 3]), score(board);
}

// It always slides the first way of `order`.
static void turning(Board& board, int left) {
  if (!left) return score(board);
  for (int turn = 0; turn < (mistake == "turns-three-times" ? 3 : 4); turn++) {
    Board copy = board, &next = mistake == "turns-shared" ? board : copy;
    slide(next, order[0]);
    turning(next, left - 1);
    copy = board;
    for (int y = 0; y < n; y++)
      for (int x = 0; x < n; x++) board[y][x] = copy[x][n - 1 - y];
  }
}

int main(int argc, char** argv) {
  auto board = std::make_shared<Board>();
  if (argc != 3 || scanf("%d", &n) != 1) return 1;
  mistake = argv[1], order = argv[2];
  for (int cell = 0; cell < n * n; cell++)
    if (scanf("%d", &(*board)[cell / n][cell % n]) != 1) return 1;
  if (mistake == "shares-rows") sharing_rows(*board, 5);
  else if (mistake == "aliases") aliasing(board, 5);
  else if (mistake == "never-resets") never_resetting(*board);
  else if (mistake.rfind("turns", 0) == 0) turning(*board, 5);
  else restoring(*board, 5);
  printf("%d\n", best);
}
