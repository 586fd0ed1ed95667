"""Turns the board and slides left, but does not turn it before the last move."""
import sys


def slide(row):
    tiles, result = [tile for tile in row if tile], []
    while tiles:
        tile = tiles.pop(0)
        result.append(tile + tiles.pop(0) if tiles[:1] == [tile] else tile)
    return result + [0] * (len(row) - len(result))


def search(board, left):
    best = max(map(max, board))
    for _ in range([0, 1][left] if left < 2 else 4):
        best = max(best, search([slide(row) for row in board], left - 1))
        board = list(zip(*board[::-1]))
    return best


size, *cells = map(int, sys.stdin.read().split())
print(search([cells[row * size:][:size] for row in range(size)], 5))
