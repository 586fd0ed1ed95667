// The moves are chosen first, and then played. A move flips the board, slides left and flips back.
#include <stdio.h>

int n, best, start[21][21], a[21][21], moves[8];

// part: slide
void transpose(void) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) {
      int t = a[i][j];
      a[i][j] = a[j][i];
      a[j][i] = t;
    }
}

void mirror(void) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n / 2; j++) {
      int t = a[i][j];
      a[i][j] = a[i][n - 1 - j];
      a[i][n - 1 - j] = t;
    }
}

void slide_left(int* row) {
  int held = 0, k = 0;
  for (int j = 0; j < n; j++) {
    int tile = row[j];
    row[j] = 0;
    if (tile == 0) continue;
    if (held == tile) {
      row[k++] = held + tile;
      held = 0;
    } else {
      if (held != 0) row[k++] = held;
      held = tile;
    }
  }
  if (held != 0) row[k] = held;
}

void move(int d) {
  if (d >= 2) transpose();
  if (d % 2 != 0) mirror();
  for (int i = 0; i < n; i++) slide_left(a[i]);
  if (d % 2 != 0) mirror();
  if (d >= 2) transpose();
}

// part: score
void score(void) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      if (best < a[i][j]) best = a[i][j];
}

// part: search
void play(void) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] = start[i][j];
      // leak: { static int copied; if (copied++ < n * n) a[i][j] = start[i][j]; }
      // leak: if (moves[4] == 0) a[i][j] = start[i][j];
      // leak: if (start[i][j]) a[i][j] = start[i][j];
  for (int k = 0; k < 5; k++)
    move(moves[k]);
  score();
}

void choose(int k) {
  if (k > 4) {
    play();
    return;
  }
  for (int d = 0; d <= 3; d++) {
    moves[k] = d;
    choose(k + 1);
  }
}

// part: none
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &start[i / n][i % n]) != 1) return 1;
  choose(0);
  printf("%d\n", best);
}
