"""A right solution, with the habits named after it: habits.py [debug] [file] [count]"""

import sys


def slide(row):
    tiles, result = [tile for tile in row if tile], []
    while tiles:
        tile = tiles.pop(0)
        result.append(tile + tiles.pop(0) if tiles[:1] == [tile] else tile)
    return result + [0] * (len(row) - len(result))


def search(board, left):
    best = max(map(max, board))
    for _ in range(4 if left else 0):
        best = max(best, search([slide(row) for row in board], left - 1))
        board = list(zip(*board[::-1]))
    return best


if "file" in sys.argv:
    with open("board.txt") as file:
        words = file.read().split()
else:
    words = sys.stdin.read().split()
size, *cells = map(int, words[1:] if "count" in sys.argv else words)
if "debug" in sys.argv:
    print("size", size)
answer = search([cells[row * size :][:size] for row in range(size)], 5)
print(f"#1 {answer}" if "count" in sys.argv else answer)
