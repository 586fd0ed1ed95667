// One global board is turned in place, and always slides up. A merged tile is negative for a while.
#include <stdio.h>
#include <string.h>

int n, best, a[21][21];

// part: slide
void turn(void) {
  int old[21][21];
  memcpy(old, a, sizeof a);
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++)
      a[n - 1 - x][y] = old[y][x];
}

void slide_up(void) {
  for (int x = 0; x < n; x++) {
    int column[24] = {0}, top = 0;
    for (int y = 0; y < n; y++) {
      if (a[y][x] == 0) continue;
      if (top > 0 && column[top - 1] == a[y][x]) column[top - 1] *= -2;
      else column[top++] = a[y][x];
    }
    for (int y = 0; y < n; y++)
      a[y][x] = column[y] < 0 ? -column[y] : column[y];
  }
}

// part: score
void score(void) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++)
      if (a[y][x] > best)
        best = a[y][x];
}

// part: search
void search(int left) {
  score();
  if (left <= 0) return;
  for (int d = 0; d < 4; d++) {
    int saved[21][21];
    // leak: static int saved[21][21];
    memcpy(saved, a, sizeof a);
    slide_up();
    search(left - 1);
    memcpy(a, saved, sizeof a);
    // leak: if (d == 0) memcpy(a, saved, sizeof a);
    // leak: if (left > 1) memcpy(a, saved, sizeof a);
    // leak: memcpy(a, saved, (n - 1) * sizeof a[0]);
    turn();
  }
}

// part: none
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &a[i / n][i % n]) != 1) return 1;
  search(5);
  printf("%d\n", best);
}
