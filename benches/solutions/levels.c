// All the boards of one level are made from those of the last. A tile looks ahead for its partner.
#include <stdio.h>

typedef struct { int a[21][21]; } Board;
int n, best;
Board boards[2][1100];

// part: slide
void shove(int* first, int stride) {
  int to = 0;
  for (int i = 0; i < n; i++) {
    int tile = first[i * stride];
    if (tile == 0) continue;
    first[i * stride] = 0;
    int k = i + 1;
    while (k < n && first[k * stride] == 0) k++;
    if (k < n && first[k * stride] == tile) {
      tile += tile;
      first[k * stride] = 0;
    }
    first[to * stride] = tile;
    to++;
  }
}

void move(Board* b, int d) {
  for (int i = 0; i < n; i++) {
    if (d == 0) shove(&b->a[0][i], 21);
    if (d == 1) shove(&b->a[i][0], 1);
    if (d == 2) shove(&b->a[n - 1][i], -21);
    if (d == 3) shove(&b->a[i][n - 1], -1);
  }
}

// part: score
void score(const Board* b) {
  for (int i = 0; i < n; i++) {
    int most = 0;
    for (int j = 0; j < n; j++)
      if (b->a[i][j] > most) most = b->a[i][j];
    if (most > best) best = most;
  }
}

// part: search
void search(void) {
  int count = 1;
  for (int level = 0; level < 5; level++) {
    Board *old = boards[level % 2], *made = boards[1 - level % 2];
    for (int k = 0; k < count * 4; k++) {
      made[k] = old[k / 4];
      // leak: made[k] = k % 4 ? made[k - 1] : old[k / 4];
      // leak: made[k] = k % 2 ? made[k - 1] : old[k / 4];
      // leak: made[k] = k ? made[k - 1] : old[0];
      move(&made[k], k % 4);
      score(&made[k]);
    }
    count *= 4;
  }
}

// part: none
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &boards[0][0].a[i / n][i % n]) != 1) return 1;
  search();
  printf("%d\n", best);
}
