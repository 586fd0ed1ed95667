// Each tile walks a cell at a time, and merged cells are marked. A bound prunes the search.
#include <stdio.h>
#include <string.h>

int n, best, boards[8][22][22];

// part: slide
const int dy[4] = {-1, 0, 1, 0};
const int dx[4] = {0, 1, 0, -1};
int merged[22][22];

void walk(int a[22][22], int y, int x, int d) {
  while (a[y][x] != 0) {
    int ny = y + dy[d];
    int nx = x + dx[d];
    if (ny < 0 || ny >= n || nx < 0 || nx >= n) break;
    if (a[ny][nx] == a[y][x] && !merged[ny][nx]) {
      a[ny][nx] += a[y][x];
      a[y][x] = 0;
      merged[ny][nx] = 1;
      break;
    }
    if (a[ny][nx] != 0) break;
    a[ny][nx] = a[y][x];
    a[y][x] = 0;
    y = ny;
    x = nx;
  }
}

void move(int a[22][22], int d) {
  memset(merged, 0, sizeof merged);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      int y = d == 2 ? n - 1 - i : i;
      int x = d == 1 ? n - 1 - j : j;
      walk(a, y, x, d);
    }
}

// part: score
int score(int a[22][22]) {
  int most = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      if (a[i][j] > most) most = a[i][j];
  if (most > best) best = most;
  return most;
}

// part: search
void search(int depth) {
  int most = score(boards[depth]);
  if (depth == 5) return;
  if (most << (5 - depth) <= best) return;
  for (int d = 0; d < 4; d++) {
    memcpy(boards[depth + 1], boards[depth], sizeof boards[0]);
    // leak: if (d == 0) memcpy(boards[depth + 1], boards[depth], sizeof boards[0]);
    // leak: if (d % 2 == 0) memcpy(boards[depth + 1], boards[depth], sizeof boards[0]);
    // leak: memcpy(boards[depth + 1], boards[depth], (n - (d > 0)) * sizeof boards[0][0]);
    move(boards[depth + 1], d);
    search(depth + 1);
  }
}

// part: none
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &boards[0][i / n][i % n]) != 1) return 1;
  search(0);
  printf("%d\n", best);
}
