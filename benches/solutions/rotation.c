// Boards are passed by value. Every move is a move left on a turned board.
#include <stdio.h>

typedef struct { int a[21][21]; } Board;
int n, best;

// part: slide
Board turn(Board b) {
  Board r = {0};
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      r.a[i][j] = b.a[n - 1 - j][i];
  return r;
}

Board slide_left(Board b) {
  Board r = {0};
  for (int i = 0; i < n; i++) {
    int k = 0;
    for (int j = 0; j < n; j++) {
      if (b.a[i][j] == 0) continue;
      if (r.a[i][k] == 0) {
        r.a[i][k] = b.a[i][j];
      } else if (r.a[i][k] == b.a[i][j]) {
        r.a[i][k] *= 2;
        k++;
      } else {
        k++;
        r.a[i][k] = b.a[i][j];
      }
    }
  }
  return r;
}

// part: score
void score(Board b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      if (b.a[i][j] > best)
        best = b.a[i][j];
}

// part: search
void search(Board b, int depth) {
  if (depth == 5) {
    score(b);
    return;
  }
  for (int d = 0; d < 4; d++) {
    search(slide_left(b), depth + 1);
    // leak: search(b = slide_left(b), depth + 1);
    // leak: search(d ? slide_left(b) : (b = slide_left(b)), depth + 1);
    b = turn(b);
  }
}

// part: none
int main(void) {
  Board b = {0};
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &b.a[i / n][i % n]) != 1) return 1;
  search(b, 0);
  printf("%d\n", best);
}
