// A queue of flat boards, without idle moves. A line is packed, merged and packed again.
#include <stdio.h>
#include <string.h>

typedef struct { int moves, a[420]; } State;
int n, best;
State queue[6000];

// part: slide
void pack(int* row) {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (row[i] > 0) row[k++] = row[i];
  while (k < n) row[k++] = 0;
}

void slide(int* a, int first, int stride) {
  int row[24] = {0};
  for (int i = 0; i < n; i++) row[i] = a[first + i * stride];
  pack(row);
  for (int i = 1; i < n; i++)
    if (row[i] == row[i - 1]) {
      row[i - 1] *= 2;
      row[i] = 0;
    }
  pack(row);
  for (int i = 0; i < n; i++) a[first + i * stride] = row[i];
}

void move(int* a, int d) {
  for (int i = 0; i < n; i++) {
    if (d == 0) slide(a, i * n, 1);
    else if (d == 1) slide(a, i * n + n - 1, -1);
    else if (d == 2) slide(a, i, n);
    else slide(a, (n - 1) * n + i, -n);
  }
}

// part: score
void score(const int* a) {
  for (int i = 0; i < n * n; i++)
    if (a[i] > best)
      best = a[i];
}

// part: search
void search(void) {
  int head = 0, tail = 1;
  while (head < tail) {
    State now = queue[head++];
    score(now.a);
    if (now.moves == 5) continue;
    for (int d = 0; d < 4; d++) {
      State next = now;
      move(next.a, d);
      if (memcmp(next.a, now.a, sizeof now.a) == 0) continue;
      next.moves = now.moves + 1;
      queue[tail++] = next;
      // leak: queue[tail++] = next, memcpy(now.a, next.a, sizeof now.a);
      // leak: queue[tail++] = next; if (d < 2) memcpy(now.a, next.a, sizeof now.a);
      // leak: queue[tail++] = next; if (d >= 2) memcpy(now.a, next.a, sizeof now.a);
    }
  }
}

// part: none
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &queue[0].a[i]) != 1) return 1;
  search();
  printf("%d\n", best);
}
