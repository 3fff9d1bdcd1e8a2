% The queens problem under any rule, with givens. q[r] is the column of the queen in row r, from 1.
include "alldifferent.mzn";
include "inverse.mzn";

int: n;
array[int] of int: queens;   % the row and then the column of each placed queen
array[int] of int: blocks;   % likewise, of each blocked square
set of int: rising;          % excluded diagonals, by row + column
set of int: falling;         % by row - column

bool: torus;
array[int] of int: lines;    % for the regions and each move that rides, the number of every square's line
array[int] of int: leaps;    % the rows down and then the columns across of each other move

array[1..n] of var 1..n: q;
array[1..n] of var 1..n: row_of;  % the dual view, which shows a column with few squares left

constraint forall(i in 1..length(queens) div 2)(q[queens[2*i-1]] = queens[2*i]);
constraint forall(i in 1..length(blocks) div 2)(q[blocks[2*i-1]] != blocks[2*i]);
constraint forall(r in 1..n, d in rising)(q[r] != d - r);
constraint forall(r in 1..n, d in falling)(q[r] != r - d);

function var int: line_of(int: kind, int: r) = [lines[((kind-1)*n + r-1)*n + c] | c in 1..n][q[r]];
function int: wrapped(int: i) = ((i-1) mod n + n) mod n + 1;

constraint inverse(q, row_of) :: domain;
constraint forall(kind in 1..length(lines) div (n*n))(alldifferent(r in 1..n)(line_of(kind, r)) :: domain);
constraint forall(i in 1..length(leaps) div 2, r in 1..n)(
  let { int: down = leaps[2*i-1]; int: across = leaps[2*i]; } in
  if torus then q[wrapped(r + down)] != [wrapped(c + across) | c in 1..n][q[r]]
  elseif r + down <= n then q[r + down] != q[r] + across
  else true endif
);

solve :: int_search(q ++ row_of, first_fail, indomain_median) satisfy;

output ["q = \(q);\n"];
