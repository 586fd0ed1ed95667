// One global board, saved and restored by loops, and a function for each direction.
#include <stdio.h>

int n, best, a[21][21];

// part: slide
void up(void) {
  for (int j = 0; j < n; j++) {
    int top = 0;
    for (int i = 1; i < n; i++) {
      int tile = a[i][j];
      if (tile == 0) continue;
      a[i][j] = 0;
      if (a[top][j] == 0) a[top][j] = tile;
      else if (a[top][j] == tile) a[top++][j] = tile * 2;
      else a[++top][j] = tile;
    }
  }
}

void down(void) {
  for (int j = 0; j < n; j++) {
    int top = n - 1;
    for (int i = n - 2; i >= 0; i--) {
      int tile = a[i][j];
      if (tile == 0) continue;
      a[i][j] = 0;
      if (a[top][j] == 0) a[top][j] = tile;
      else if (a[top][j] == tile) a[top--][j] = tile * 2;
      else a[--top][j] = tile;
    }
  }
}

void left(void) {
  for (int i = 0; i < n; i++) {
    int top = 0;
    for (int j = 1; j < n; j++) {
      int tile = a[i][j];
      if (tile == 0) continue;
      a[i][j] = 0;
      if (a[i][top] == 0) a[i][top] = tile;
      else if (a[i][top] == tile) a[i][top++] = tile * 2;
      else a[i][++top] = tile;
    }
  }
}

void right(void) {
  for (int i = 0; i < n; i++) {
    int top = n - 1;
    for (int j = n - 2; j >= 0; j--) {
      int tile = a[i][j];
      if (tile == 0) continue;
      a[i][j] = 0;
      if (a[i][top] == 0) a[i][top] = tile;
      else if (a[i][top] == tile) a[i][top--] = tile * 2;
      else a[i][--top] = tile;
    }
  }
}

// part: score
void score(void) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      best = a[i][j] > best ? a[i][j] : best;
}

// part: search
void search(int depth) {
  if (depth >= 5) {
    score();
    return;
  }
  int saved[21][21] = {0};
  // leak: static int saved[21][21];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      saved[i][j] = a[i][j];
  for (int d = 0; d < 4; d++) {
    if (d == 0) up();
    if (d == 1) down();
    if (d == 2) left();
    if (d == 3) right();
    search(depth + 1);
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        a[i][j] = saved[i][j];
        // leak: if (d < 2) a[i][j] = saved[i][j];
        // leak: if (d >= 2) a[i][j] = saved[i][j];
        // leak: if (d == 3) a[i][j] = saved[i][j];
        // leak: if (depth > 0) a[i][j] = saved[i][j];
        // leak: if (saved[i][j]) a[i][j] = saved[i][j];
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
