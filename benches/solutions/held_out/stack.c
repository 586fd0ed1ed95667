// The boards that wait are on a stack. A tile jumps to where it stops, and a limit keeps merges apart.
#include <stdio.h>

typedef struct { int left, a[22][22]; } Node;
int n, best, top;
Node stack[40];

// part: slide
void push_left(int* row) {
  int limit = 0;
  for (int j = 1; j < n; j++) {
    int tile = row[j], k = j;
    if (tile == 0) continue;
    row[j] = 0;
    while (k > limit && row[k - 1] == 0) k--;
    if (k > limit && row[k - 1] == tile) {
      row[k - 1] = 2 * tile;
      limit = k;
    } else {
      row[k] = tile;
    }
  }
}

void move(Node* node, int d) {
  for (int i = 0; i < n; i++) {
    int row[24] = {0}, *cells[24];
    for (int j = 0; j < n; j++) {
      int k = d > 1 ? n - 1 - j : j;
      cells[j] = d % 2 == 1 ? &node->a[i][k] : &node->a[k][i];
      row[j] = *cells[j];
    }
    push_left(row);
    for (int j = 0; j < n; j++) *cells[j] = row[j];
  }
}

// part: score
void score(const Node* node) {
  for (int k = 0; k < n * n; k++) {
    int tile = node->a[k % n][k / n];
    if (tile > best) best = tile;
  }
}

// part: search
void search(void) {
  stack[0].left = 5;
  top = 1;
  while (top > 0) {
    Node node = stack[--top];
    score(&node);
    if (node.left < 1) continue;
    node.left--;
    for (int d = 0; d < 4; d++) {
      stack[top] = node;
      // leak: stack[top] = d ? stack[top - 1] : node;
      // leak: stack[top] = d == 2 ? stack[top - 1] : node;
      // leak: stack[top] = d == 3 ? stack[top - 2] : node;
      move(&stack[top], d);
      top++;
    }
  }
}

// part: none
int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n * n; i++)
    if (scanf("%d", &stack[0].a[i / n][i % n]) != 1) return 1;
  search();
  printf("%d\n", best);
}
