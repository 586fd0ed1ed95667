// There is code for left and for right, and a transposition for up and down. Moves come from five loops.
#include <stdio.h>
#include <string.h>

int n, best, first[21][21], a[21][21];

// part: slide
void transpose(void) {
  int old[21][21];
  memcpy(old, a, sizeof a);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) a[i][j] = old[j][i];
}

void left(int* row) {
  int to = 0, is_open = 0;
  for (int j = 0; j < n; j++) {
    int tile = row[j];
    row[j] = 0;
    if (tile == 0) continue;
    is_open = !(is_open && row[to - 1] == tile);
    if (is_open) row[to++] = tile;
    else row[to - 1] += tile;
  }
}

void right(int* row) {
  int to = n - 1, is_open = 0;
  for (int j = n - 1; j >= 0; j--) {
    int tile = row[j];
    row[j] = 0;
    if (tile == 0) continue;
    is_open = !(is_open && row[to + 1] == tile);
    if (is_open) row[to--] = tile;
    else row[to + 1] += tile;
  }
}

void move(int d) {
  if (d > 1) transpose();
  for (int i = 0; i < n; i++) {
    if (d % 2 == 0) left(a[i]);
    else right(a[i]);
  }
  if (d > 1) transpose();
}

// part: score
void score(void) {
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++)
      if (a[i - 1][j - 1] > best) best = a[i - 1][j - 1];
}

// part: search
void search(void) {
  for (int p = 0; p < 4; p++)
    for (int q = 0; q < 4; q++)
      for (int r = 0; r < 4; r++)
        for (int s = 0; s < 4; s++)
          for (int t = 0; t < 4; t++) {
            int line[5] = {p, q, r, s, t};
            memcpy(a, first, sizeof a);
            // leak: if (p + q + r + s + t == 0) memcpy(a, first, sizeof a);
            // leak: if (q + r + s + t == 0) memcpy(a, first, sizeof a);
            // leak: if (s + t == 0) memcpy(a, first, sizeof a);
            for (int k = 0; k < 5; k++) move(line[k]);
            score();
          }
}

// part: none
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &first[i / n][i % n]) != 1) return 1;
  search();
  printf("%d\n", best);
}
