// A typical solution, with mistakes switched on: faulty MISTAKE[,MISTAKE] [DIRECTIONS]
// It shares no code with the models in tilemax, and many of its mistakes have no model.
#include <algorithm>
#include <cstdio>
#include <set>
#include <sstream>
#include <string>
#include <vector>

using Row = std::vector<int>;
using Board = std::vector<Row>;
static int n, best;
static std::set<std::string> mistakes;
static std::string directions = "UDLR";

// Each use looks its name up once, because the tests run this program thousands of times.
#define makes(name) ([] { static const bool is_on = mistakes.count(name); return is_on; }())
#define makes_in(name, direction) (makes(name) && directions.find(direction) != std::string::npos)

static bool is_vertical(char direction) { return direction == 'U' || direction == 'D'; }

static int& cell(Board& board, char direction, int line, int step) {
  if (direction == 'D' || direction == 'R') step = n - 1 - step;
  return is_vertical(direction) ? board[step][line] : board[line][step];
}

// Merges in place, and leaves the sliding to the caller.
static void merge_first(Row& row, bool goes_on, int reach) {
  for (int i = 0; i < n; i++)
    for (int j = i + 1; row[i] && j < n && j <= i + reach; j++) {
      if (!row[j]) continue;
      if (row[j] != row[i]) break;
      row[i] *= 2, row[j] = 0;
      if (!goes_on || j == i + 1) break;
    }
}

static bool slide(Board& board, char direction) {
  bool again = makes_in("double-merge", direction), backward = makes_in("wrong-end", direction);
  bool once = makes_in("one-merge-per-line", direction), hole = makes_in("no-slide-after-merge", direction);
  bool gaps = makes_in("no-gap-merge", direction), merged = false;
  bool scans_on = makes_in("gap-double-merge", direction), short_sighted = makes_in("sees-two-cells", direction);
  bool old_cell = makes_in("merge-at-old-cell", direction), triple = makes_in("three-make-one", direction);
  bool drops = makes_in("drops-tile-behind", direction), leaps = makes_in("merges-over-a-tile", direction);
  bool spares_fourth = makes_in("fourth-tile-never-merges", direction), keeps_off = makes_in("never-fills-the-wall", direction);
  bool diagonal = makes_in("copies-the-diagonal", direction);
  bool loses_first = makes_in("unequal-loses-first", direction), loses_second = makes_in("unequal-loses-second", direction);
  int cap = makes("stops-at-1024") ? 1024 : makes("boxed-integer") ? 128 : 1 << 30;
  for (int line = 0; line < (makes_in("skips-line-20", direction) ? std::min(n, 19) : n); line++) {
    static Row row, result;
    row.clear(), result.clear();
    for (int step = 0; step < n; step++) row.push_back(cell(board, direction, line, step));
    if (backward) std::reverse(row.begin(), row.end());
    if (scans_on || short_sighted) merge_first(row, scans_on, scans_on ? n : 2);
    bool open = false, used = false, just_merged = false;
    for (int step = 0; step < n; step++) {
      int tile = row[step], placed = result.size();
      if (!tile && !gaps) continue;
      bool may_merge = !scans_on && !short_sighted && !(once && used) && tile < cap && !(old_cell && placed != step);
      if (spares_fourth && step == 3 && row[0] && row[1] && row[2]) may_merge = false;
      if (just_merged && (drops || (triple && result.back() == 2 * tile))) {
        just_merged = false;
      } else if (open && tile && result.back() == tile && may_merge) {
        result.back() *= 2, open = again, just_merged = used = merged = true;
        best = std::max(best, makes("merge-only-max") ? result.back() : 0);
        if (hole) result.push_back(0);
      } else if (open && (loses_first || loses_second)) {
        if (loses_first) result.back() = tile;
        open = false;
      } else if (leaps && placed > 1 && result[placed - 2] == tile && !used) {
        result[placed - 2] *= 2, used = true;
      } else {
        result.push_back(diagonal ? cell(board, direction, step, step) : tile), open = true, just_merged = false;
      }
    }
    if (gaps) result.erase(std::remove(result.begin(), result.end(), 0), result.end());
    if (backward) std::reverse(result.begin(), result.end());
    if (keeps_off && !row[0]) result.insert(result.begin(), 0);
    result.resize(n);
    for (int step = 0; step < n; step++) cell(board, direction, line, step) = result[step];
  }
  return merged;
}

static int score(const Board& board) {
  int largest = 0;
  if (makes("merge-only-max")) return 0;
  for (int row = 0; row < n - (n > 1 && makes("ignores-last-row")); row++)
    for (int column = 0; column < n; column++) {
      if (makes("greatest-row") && board[row] != *std::max_element(board.begin(), board.end())) continue;
      if (makes("reads-the-diagonal") && row != column) continue;
      if (makes("keeps-the-next-cell")) {
        if (board[row][column] > largest) largest = column + 1 < n ? board[row][column + 1] : 0;
        continue;
      }
      largest = std::max(largest, makes("narrow-integer") ? short(board[row][column]) : board[row][column]);
    }
  return largest;
}

static bool is_skipped(const std::string& line, char direction) {
  char previous = line.empty() ? 0 : line.back();
  bool same_axis = previous && is_vertical(previous) == is_vertical(direction);
  return makes_in("missing-direction", direction) || (makes("no-repeat") && direction == previous) ||
         (makes("never-reverses") && same_axis && direction != previous) || (makes("alternates-axes") && same_axis) ||
         (makes_in("never-first", direction) && line.empty()) || (makes_in("never-third", direction) && line.size() == 2);
}

static void search(Board& board, int left, const std::string& line) {
  static Board backup;
  static std::set<Board> visited;
  if (left == 0 || !makes("greatest-row")) best = std::max(best, score(board));
  if (left == 0 || (makes("visited-set") && !visited.insert(board).second)) return;
  if (makes("first-move-must-gain") && line.size() == 1 && score(board) == score(backup)) return;
  if (makes("one-backup") || line.empty()) backup = board;
  for (char direction : {'R', 'U', 'L', 'D'}) {
    if (is_skipped(line, direction)) continue;
    Board copy = board;
    bool leaks = makes("leaks-at-last-move") && left == 1;
    Board& next = makes("shared-board") || makes("one-backup") || leaks ? board : copy;
    bool merged = slide(next, direction);
    if (makes("sibling-chain")) board = copy;
    if (merged || !makes("merge-required")) search(next, left - 1, line + direction);
    if (makes("one-backup")) board = backup;
  }
}

int main(int argc, char** argv) {
  std::istringstream names(argc > 1 ? argv[1] : "");
  for (std::string name; getline(names, name, ',');) mistakes.insert(name);
  if (argc > 2) directions = argv[2];
  if (scanf("%d", &n) != 1) return 1;
  Board board(n, Row(n));
  for (auto& row : board)
    for (int& tile : row)
      if (scanf("%d", &tile) != 1) return 1;
  search(board, 5 - makes("too-few-moves") + makes("too-many-moves") - 2 * makes("three-moves"), "");
  if (n == 1 && makes("special-case")) best = board[0][0];
  printf("%d", makes("size-one") && n == 1 ? 0 : best);
}
