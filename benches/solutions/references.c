// A board is a list of rows, as in Java or Python, so a copy can be shallow. Nothing is freed.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int n, best, **board;

void* copy(const void* from, size_t bytes) { return memcpy(calloc(24, 8), from, bytes); }
int** shallow(int** rows) { return copy(rows, n * sizeof *rows); }
int** deep(int** rows) {
  int** result = shallow(rows);
  for (int i = 0; i < n; i++) result[i] = copy(rows[i], n * sizeof **rows);
  return result;
}

// part: slide
int* slid(const int* row, int is_backward) {
  int* result = calloc(24, sizeof *result);
  int step = is_backward ? -1 : 1, to = is_backward ? n - 1 : 0, last = 0;
  for (int j = to; j >= 0 && j < n; j += step) {
    if (row[j] == 0) continue;
    if (row[j] == last) {
      result[to - step] = last * 2;
      last = 0;
    } else {
      result[to] = last = row[j];
      to += step;
    }
  }
  return result;
}

void move(int d) {
  for (int i = 0; i < n; i++) {
    if (d < 2) {
      board[i] = slid(board[i], d);
      continue;
    }
    int column[24] = {0};
    for (int j = 0; j < n; j++) column[j] = board[j][i];
    int* result = slid(column, d == 3);
    for (int j = 0; j < n; j++) board[j][i] = result[j];
  }
}

// part: score
void score(void) {
  for (int cell = 0; cell < n * n; cell++)
    if (board[cell / n][cell % n] > best)
      best = board[cell / n][cell % n];
}

// part: search
void search(int left) {
  score();
  if (left < 1) return;
  int** backup = deep(board);
  // leak: int** backup = shallow(board);
  // leak: int** backup = board;
  for (int d = 0; d < 4; d++) {
    move(d);
    search(left - 1);
    board = deep(backup);
    // leak: board = backup;
    // leak: board = shallow(backup);
  }
}

// part: none
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  board = calloc(24, sizeof *board);
  for (int i = 0; i < n; i++) board[i] = calloc(24, sizeof **board);
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &board[i / n][i % n]) != 1) return 1;
  search(5);
  printf("%d\n", best);
}
