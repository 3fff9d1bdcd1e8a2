% The queens problem under any rule. An instance has the facts num(1..n), block(R,C) and queen(R,C), from 1.
% The rule is groups of squares, in(G,R,C). Each has at most one queen, and an exact one has just one.
{ queen(R,C) : num(C), not block(R,C) } = 1 :- num(R).
{ queen(R,C) : num(R), not block(R,C) } = 1 :- num(C).

group(G) :- in(G,_,_).
:- group(G), { queen(R,C) : in(G,R,C) } >= 2.
:- exact(G), { queen(R,C) : in(G,R,C) } = 0.

:- queen(R,C), block(R,C).

#defined block/2.
#defined exact/1.
#defined in/3.
#show queen/2.
