% The n-queens problem with givens. An instance has the facts num(1..n), block(R,C) and queen(R,C), from 1.
size(N) :- num(N), not num(N+1).

{ queen(R,C) : num(C), not block(R,C) } = 1 :- num(R).
{ queen(R,C) : num(R), not block(R,C) } = 1 :- num(C).

% One cardinality constraint for each diagonal grounds in O(n^2), and forbidding pairs in O(n^3).
:- size(N), D = 3..2*N-1, { queen(R,D-R) : num(R) } >= 2.
:- size(N), D = 2-N..N-2, { queen(R,R-D) : num(R) } >= 2.

:- queen(R,C), block(R,C).

#defined block/2.
#show queen/2.
