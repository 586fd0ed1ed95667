// Each of the 1,024 sequences is a number in base 4. A line's tiles go through a queue.
#include <stdio.h>
#include <string.h>

int n, best, start[21][21], a[21][21];

// part: slide
int* cell(int d, int line, int step) {
  if (d % 2 == 1) step = n - 1 - step;
  return d < 2 ? &a[step][line] : &a[line][step];
}

void move(int d) {
  for (int line = 0; line < n; line++) {
    int queue[24] = {0}, count = 0, placed = 0;
    for (int step = 0; step < n; step++) {
      int* tile = cell(d, line, step);
      if (*tile != 0) queue[count++] = *tile;
      *tile = 0;
    }
    for (int k = 0; k < count; k++) {
      int tile = queue[k];
      if (k + 1 < count && queue[k + 1] == tile) {
        tile *= 2;
        k++;
      }
      *cell(d, line, placed) = tile;
      placed++;
    }
  }
}

// part: score
int largest(void) {
  int most = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      if (most < a[i][j])
        most = a[i][j];
  return most;
}

void score(void) {
  if (best < largest())
    best = largest();
}

// part: search
void search(void) {
  for (int code = 0; code < 1024; code++) {
    memcpy(a, start, sizeof a);
    // leak: if (code == 0) memcpy(a, start, sizeof a);
    // leak: if (code % 4 == 0) memcpy(a, start, sizeof a);
    // leak: memcpy(a, start, code ? (n - 1) * sizeof a[0] : sizeof a);
    int rest = code;
    for (int turn = 0; turn < 5; turn++) {
      move(rest % 4);
      rest /= 4;
    }
    score();
  }
}

// part: none
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &start[i / n][i % n]) != 1) return 1;
  search();
  printf("%d\n", best);
}
