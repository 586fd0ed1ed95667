// A typical solution, with one mistake switched on: faulty MISTAKE [DIRECTIONS]
// It shares no code with the models in tilemax, and some of its mistakes have no model.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

using Board = std::vector<std::vector<int>>;
static int n, best;
static std::string mistake, directions = "UDLR";

static bool makes(const char* name, char direction = 0) {
  return mistake == name && (!direction || directions.find(direction) != std::string::npos);
}

static int& cell(Board& board, char direction, int line, int step) {
  if (direction == 'D' || direction == 'R') step = n - 1 - step;
  return direction == 'U' || direction == 'D' ? board[step][line] : board[line][step];
}

static bool slide(Board& board, char direction) {
  bool again = makes("double-merge", direction), backward = makes("wrong-end", direction);
  bool once = makes("one-merge-per-line", direction), hole = makes("no-slide-after-merge", direction);
  bool gaps = makes("no-gap-merge", direction), capped = makes("stops-at-1024"), merged = false;
  for (int line = 0; line < (makes("skips-line-20", direction) ? std::min(n, 19) : n); line++) {
    std::vector<int> tiles, result;
    for (int step = 0; step < n; step++)
      if (int tile = cell(board, direction, line, step); tile || gaps) tiles.push_back(tile);
    if (backward) std::reverse(tiles.begin(), tiles.end());
    bool open = false, used = false;
    for (int tile : tiles) {
      if (open && tile && result.back() == tile && !(once && used) && !(capped && tile >= 1024)) {
        result.back() *= 2, open = again, used = merged = true;
        if (hole) result.push_back(0);
      } else {
        result.push_back(tile), open = true;
      }
    }
    if (gaps) result.erase(std::remove(result.begin(), result.end(), 0), result.end());
    if (backward) std::reverse(result.begin(), result.end());
    result.resize(n);
    for (int step = 0; step < n; step++) cell(board, direction, line, step) = result[step];
  }
  return merged;
}

static void search(Board& board, int left, char previous) {
  for (auto& row : board)
    for (int tile : row) best = std::max(best, makes("narrow-integer") ? short(tile) : tile);
  if (left == 0) return;
  for (char direction : {'R', 'U', 'L', 'D'}) {
    if (makes("missing-direction", direction) || (makes("never-repeats") && direction == previous)) continue;
    Board copy = board;
    Board& next = makes("shared-board") ? board : copy;
    if (slide(next, direction) || !makes("merge-required")) search(next, left - 1, direction);
  }
}

int main(int argc, char** argv) {
  if (argc > 1) mistake = argv[1];
  if (argc > 2) directions = argv[2];
  if (scanf("%d", &n) != 1) return 1;
  Board board(n, std::vector<int>(n));
  for (auto& row : board)
    for (int& tile : row)
      if (scanf("%d", &tile) != 1) return 1;
  search(board, 5 - makes("too-few-moves") + makes("too-many-moves"), 0);
  printf("%d", makes("size-one") && n == 1 ? 0 : best);
}
