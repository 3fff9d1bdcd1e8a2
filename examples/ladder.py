"""The ladder encoding (Gent and Nightingale, 2004), as an encoder for nqueens:

    nqueens count 8 --encoder 'ladder=python3 examples/ladder.py {n}'
"""
import sys
from collections import defaultdict

n = int(sys.argv[1])
lines = defaultdict(list)
for r in range(n):
    for c in range(n):
        for line in ("row", r), ("column", c), ("rising", r + c), ("falling", r - c):
            lines[line].append(r * n + c + 1)

variables, clauses = n * n, []
for (kind, _), squares in lines.items():
    if kind in ("row", "column"):
        clauses.append(squares)
    # Rung i is true if the queen stands past square i, so a queen is where the rungs turn false.
    rungs = range(variables + 1, variables + len(squares))
    variables += len(rungs)
    for i, rung in enumerate(rungs):
        clauses += [[-squares[i], -rung], [-squares[i + 1], rung]]
        if i > 0:
            clauses.append([-rung, rung - 1])

print("p cnf", variables, len(clauses))
print("\n".join(" ".join(map(str, clause + [0])) for clause in clauses))
