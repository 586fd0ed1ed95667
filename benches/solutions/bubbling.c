// Tiles bubble to the wall, merge with their neighbours, and bubble again. Each level has a backup.
#include <stdio.h>

int n, best, a[22][22], backup[8][22][22];

// part: slide
int* at(int d, int line, int step) {
  if (d == 0) return &a[line][n - 1 - step];
  if (d == 1) return &a[n - 1 - step][line];
  if (d == 2) return &a[line][step];
  return &a[step][line];
}

void bubble(int d, int line) {
  for (int step = 1; step < n; step++)
    for (int k = step; k > 0 && *at(d, line, k - 1) == 0; k--) {
      *at(d, line, k - 1) = *at(d, line, k);
      *at(d, line, k) = 0;
    }
}

void move(int d) {
  for (int line = 0; line < n; line++) {
    bubble(d, line);
    for (int step = 0; step < n - 1; step++) {
      if (*at(d, line, step) != *at(d, line, step + 1)) continue;
      *at(d, line, step) *= 2;
      *at(d, line, step + 1) = 0;
    }
    bubble(d, line);
  }
}

// part: score
void score(void) {
  for (int x = n - 1; x >= 0; x--)
    for (int y = n - 1; y >= 0; y--)
      if (best <= a[y][x]) best = a[y][x];
}

// part: search
void copy(int from[22][22], int to[22][22]) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++)
      to[y][x] = from[y][x];
}

void search(int moves) {
  if (moves > 4) {
    score();
    return;
  }
  copy(a, backup[moves]);
  for (int d = 0; d < 4; d++) {
    move(d);
    search(moves + 1);
    copy(backup[moves], a);
    // leak: if (d == 0) copy(backup[moves], a);
    // leak: if (d % 2) copy(backup[moves], a);
    // leak: copy(backup[0], a);
    // leak: copy(a, backup[moves]);
    // leak: for (int i = 0; i < n * (n - 1); i++) a[i % n][i / n] = backup[moves][i % n][i / n];
  }
}

// part: none
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &a[i / n][i % n]) != 1) return 1;
  search(0);
  printf("%d\n", best);
}
