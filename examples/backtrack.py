"""Backtracking on the row with the fewest open squares, as a program for nqueens:

    nqueens count 8 --block 0,0 --program 'python=python3 examples/backtrack.py {task} {json}'
"""
import itertools
import json
import sys

task, path = sys.argv[1:]
with open(path) as file:
    problem = json.load(file)
n = problem["n"]

rows = {r: set(range(n)) for r in range(n)}
for r, c in problem.get("blocks", []):
    rows[r].discard(c)
for r, c in problem.get("init", []):
    rows[r] &= {c}
for d, rising in problem.get("diags", []):
    for r in rows:
        rows[r].discard(d - r if rising else r - d + n - 1)


def boards(rows, queens):
    if not rows:
        yield [queens[r] for r in range(n)]
        return
    row = min(rows, key=lambda r: len(rows[r]))
    for c in sorted(rows[row]):
        rest = {r: cols - {c, c + r - row, c - r + row} for r, cols in rows.items() if r != row}
        yield from boards(rest, {**queens, row: c})


if task == "count":
    print(sum(1 for _ in boards(rows, {})))
else:
    board = None
    for board in itertools.islice(boards(rows, {}), 1 if task == "solve" else None):
        print(board)
    if board is None:
        print("No solution")
