// A line's tiles are listed, and taken from the list in pairs. A move writes a new board.
#include <stdio.h>

int n, best, grid[7][21][21];

// part: slide
int merge(int* list, int count) {
  int kept = 0, i = 0;
  while (i < count) {
    if (i < count - 1 && list[i] == list[i + 1]) {
      list[kept++] = list[i] + list[i + 1];
      i += 2;
    } else {
      list[kept++] = list[i];
      i++;
    }
  }
  return kept;
}

void move(int a[21][21], int d) {
  for (int i = 0; i < n; i++) {
    int list[24] = {0}, count = 0;
    for (int j = 0; j < n; j++) {
      int k = d % 2 == 0 ? j : n - j - 1;
      int tile = d / 2 == 0 ? a[i][k] : a[k][i];
      if (tile > 0) list[count++] = tile;
    }
    count = merge(list, count);
    for (int j = 0; j < n; j++) {
      int k = d % 2 == 0 ? j : n - j - 1;
      int tile = j < count ? list[j] : 0;
      if (d / 2 == 0) a[i][k] = tile;
      else a[k][i] = tile;
    }
  }
}

// part: score
int largest(int a[21][21]) {
  int most = 0;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      most = most >= a[i][j] ? most : a[i][j];
  return most;
}

// part: search
void search(int level) {
  if (level == 5) {
    if (largest(grid[level]) > best) best = largest(grid[level]);
    return;
  }
  for (int d = 3; d >= 0; d--) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        grid[level + 1][i][j] = grid[level][i][j];
        // leak: if (d == 3) grid[level + 1][i][j] = grid[level][i][j];
        // leak: if (d % 2) grid[level + 1][i][j] = grid[level][i][j];
        // leak: if (d == 3 || j < n - 1) grid[level + 1][i][j] = grid[level][i][j];
    move(grid[level + 1], d);
    // leak: move(grid[level + 1], d); if (d > 1) move(grid[level], d);
    // leak: move(grid[level + 1], d); if (d < 2) move(grid[level], d);
    search(level + 1);
  }
}

// part: none
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &grid[0][i / n][i % n]) != 1) return 1;
  search(0);
  printf("%d\n", best);
}
