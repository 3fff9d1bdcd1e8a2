% The n-queens problem with givens. q[r] is the column of the queen in row r, from 1.
include "alldifferent.mzn";
include "inverse.mzn";

int: n;
array[int] of int: queens;   % the row and then the column of each placed queen
array[int] of int: blocks;   % likewise, of each blocked square
set of int: rising;          % excluded diagonals, by row + column
set of int: falling;         % by row - column

array[1..n] of var 1..n: q;
array[1..n] of var 1..n: row_of;  % the dual view, which shows a column with few squares left

constraint forall(i in 1..length(queens) div 2)(q[queens[2*i-1]] = queens[2*i]);
constraint forall(i in 1..length(blocks) div 2)(q[blocks[2*i-1]] != blocks[2*i]);
constraint forall(r in 1..n, d in rising)(q[r] != d - r);
constraint forall(r in 1..n, d in falling)(q[r] != r - d);

% Domain consistency is several times as fast on blocked instances.
constraint inverse(q, row_of) :: domain;
constraint alldifferent(r in 1..n)(q[r] + r) :: domain;
constraint alldifferent(r in 1..n)(q[r] - r) :: domain;

solve :: int_search(q ++ row_of, first_fail, indomain_median) satisfy;

output ["q = \(q);\n"];
