// The search returns its answer. A line is a stack, with a flag for whether its top may merge.
#include <stdio.h>

typedef struct { int a[21][21]; } Board;
int n;

// part: slide
Board moved(const Board* b, int is_vertical, int is_backward) {
  Board r = {0};
  for (int i = 0; i < n; i++) {
    int stack[24] = {0}, size = 0, may_merge = 0;
    for (int s = 0; s < n; s++) {
      int j = is_backward ? n - s - 1 : s;
      int tile = is_vertical ? b->a[j][i] : b->a[i][j];
      if (tile == 0) continue;
      if (may_merge && stack[size - 1] == tile) {
        stack[size - 1] += tile;
        may_merge = 0;
      } else {
        stack[size++] = tile;
        may_merge = 1;
      }
    }
    for (int s = 0; s < size; s++) {
      int j = is_backward ? n - s - 1 : s;
      if (is_vertical) r.a[j][i] = stack[s];
      else r.a[i][j] = stack[s];
    }
  }
  return r;
}

// part: score
int largest(const Board* b) {
  int most = b->a[0][0];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      if (b->a[i][j] >= most)
        most = b->a[i][j];
  return most;
}

// part: search
int search(const Board* b, int left) {
  if (left == 0) return largest(b);
  int best = 0;
  for (int axis = 0; axis < 2; axis++)
    for (int side = 0; side < 2; side++) {
      Board next = moved(b, axis, side);
      // leak: Board next = moved(b, axis, side); if (axis == 0) *(Board*)b = next;
      // leak: Board next = moved(b, axis, side); if (axis == 1) *(Board*)b = next;
      // leak: Board next = moved(b, axis, side); if (side == 0) *(Board*)b = next;
      int found = search(&next, left - 1);
      if (found > best) best = found;
    }
  return best;
}

int solve(const Board* b) {
  return search(b, 5);
}

// part: none
int main(void) {
  Board b = {0};
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &b.a[i / n][i % n]) != 1) return 1;
  printf("%d\n", solve(&b));
}
