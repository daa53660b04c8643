"""A first encoding of n queens, as a student writes it: python3 own_encoding.py 8 > mine.cnf"""

import sys
from itertools import combinations

n = int(sys.argv[1])
lines = range(1, n + 1)
variable = {(row, col): 100 * row + col for row in lines for col in lines}

clauses = [[variable[row, col] for col in lines] for row in lines]
for (r, c), (s, d) in combinations(variable, 2):
    if r == s or c == d or abs(r - s) == abs(c - d):
        clauses.append([-variable[r, c], -variable[s, d]])

print("p cnf", variable[n, n], len(clauses))
for clause in clauses:
    print(*clause, 0)
