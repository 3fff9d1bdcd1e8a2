"""The log encoding (Iwama and Miyazaki, 1994), as an encoder for nqueens:

    nqueens count 8 --encoder 'log=python3 examples/log.py {n}'

Each row has the column of its queen as a binary number, so no square has a variable of its own.
"""
import sys
from itertools import combinations

n = int(sys.argv[1])
bits = (n - 1).bit_length()


def queen(row, column):
    """The literals that all hold when the row's number is this column."""
    first = row * bits + 1
    return [first + bit if column >> bit & 1 else -(first + bit) for bit in range(bits)]


def forbid(literals):
    clauses.append([-literal for literal in literals])


clauses = []
for row in range(n):
    for column in range(n, 2**bits):
        forbid(queen(row, column))
for row, other in combinations(range(n), 2):
    distance = other - row
    for column in range(n):
        for attacked in column - distance, column, column + distance:
            if 0 <= attacked < n:
                forbid(queen(row, column) + queen(other, attacked))

for row in range(n):
    for column in range(n):
        print("c nqueens square", row, column, *queen(row, column))
print("p cnf", n * bits, len(clauses))
for clause in clauses:
    print(*clause, 0)
