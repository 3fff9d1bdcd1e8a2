package strategy

// These are all the numbers that auto and the cuts go by. Each block names the benchmark that would show
// a bad value: run it by "go run ./bench -run GROUP".
// The order of boards can follow them, so they may change only between releases.

// Sizes of boards. Benchmarks: native, and start.
const (
	// largestOrdered is promised: up to it, auto lists in lexicographic order, and solves a plain board with the first.
	largestOrdered = 32
	// Under another rule it lists so up to largestOrderedByRule. Past that, a strong piece's first board can take hours.
	largestOrderedByRule = 18
	// Up to largestTiny, a first board takes less time than vectors and threads take to set up.
	largestTiny = 19
)

// What a problem is like. Benchmarks: structured, and hard/auto.
const (
	// Below sparseRow open squares a row, a problem is sparse. Solutions run out near e².
	sparseRow = 12
	// A problem that is not sparse is roomy if every line has roomyLine open squares.
	roomyLine = 4
	// With more than mostBacktracked queens left on a roomy board, one early choice can stall a backtracking search.
	mostBacktracked = 32
	// With up to mostQuick queens left, no search takes long that a counting argument cannot cut short.
	mostQuick = 22
	// From localFavouredFrom queens left, local search has a good chance to be first even after a slow start.
	localFavouredFrom = 256
)

// The handicaps in a portfolio: a member's share of the time is one over its handicap. Benchmark: structured.
const absent, favoured, likely, unlikely, remote = 0, 1, 2, 4, 6

// When to look for a counting argument, and to look ahead in a list. Benchmarks: cliffs, and hard/auto.
const (
	// With up to mostUnscreened queens left, the look would cost more than any search.
	mostUnscreened = 12
	// A search of stallingNodes hides the cost of the look. On a pattern the estimate may be far too low.
	stallingNodes, stallingNodesIfPatterned = 3e7, 1e5
	// A part of a list is looked into from lookAheadNodes, for one lookAheadShare-th of its time.
	lookAheadNodes, lookAheadShare = 1 << 24, 32
	// refutingSteps is the work that goes into "no solution" before a random method starts.
	refutingSteps = 1e9
)

// When cheap nodes beat well-chosen ones. Benchmark: hard/auto.
const (
	// A dense problem has denseShare of its remaining squares open.
	denseShare = 0.4
	// Up to tinyNodes, vectors do not repay their start.
	tinyNodes = 5e5
	// With abundantBoards, a well-chosen path meets one at once.
	abundantBoards = 1e10
)

// When to count by colours, or by a join. Benchmark: count, and BenchmarkPieces in package backtrack.
const (
	// Colours need as many boards as a plain n=15 has, and go through every cell however few it holds.
	leastColouredBoards, leastBoardsPerCell = 2e6, 1.0 / 160
	// A join needs long lists, as on a plain board from n=17.
	leastJoinedBoards, leastBoardsPerColumnSet = 1e7, 75
	// Past largestJoined, a part that fits in memory has so many queens placed that its lists are short.
	largestJoined = 26
)

// When to count by frontier. Benchmark: rules.
const (
	// A search visits leastSweptBoards in the time that a sweep takes to plan, and one in that of additionsPerBoard.
	leastSweptBoards, additionsPerBoard = 1e5, 4
	// To visit hopelessBoards would take a core years.
	hopelessBoards = 1e16
)

// How finely work is cut, in estimated nodes. Benchmarks: native, count and hard.
const (
	// A problem becomes about piecesPerProblem, unless those would be too small to repay it.
	piecesPerProblem, leastPieceNodes = 256, 1e6
	// The estimate knows nothing of small regions, which make most puzzles far easier than it says. Benchmark: rules.
	leastPuzzleNodes = 2e7
	// Queens on the tightest lines spare a count on vectors many nodes, but smaller pieces would not fill its batches.
	batchFinerBy, leastBatchNodes, mostBatchNodes = 128, 4e6, 2e9
	// The piece that has a solution is searched more than once, so none may be large.
	mostSolvedNodes = 1 << 25
	// A piece of a list in order is a few milliseconds of work. Any listed piece has no more boards than fit in its queue.
	orderedNodes, queuedBoards = 1 << 19, 1 << 12
	// A join gains with the length of its lists, and shows its true speed only on large pieces.
	leastJoinNodes, leastTimedJoinNodes = 3e9, 2e9
	// Up to mostWholeSymmetric queens left, a count of symmetric boards is too quick to cut.
	mostWholeSymmetric = 18
)

// Looking into a puzzle. Benchmark: rules.
const (
	// A glance takes some milliseconds, and a quick puzzle under a second.
	puzzleGlanceSteps, quickPuzzleSteps = 2e7, 5e8
	// Up to fewPuzzleBoards, blocking clauses are too few to call for cubes.
	fewPuzzleBoards = 500
)

// Formulas. Benchmark: sat.
const (
	// A cube has few boards, since a solver slows down as blocking clauses pile up.
	cubeQueens, cubeBoards = 8, 4
	// Past largestPairwise queens left, a program's {cnf} would be too large in the pairwise encoding.
	largestPairwise = 50
)

// endlessNodes would keep a million cores busy for months, even on vectors.
const endlessNodes = 1e21

// Which strategy takes the problem whole in a default comparison. It only has to finish.
const nodesQuickForBitmask, boardsTooManyForOneSolver = 1e8, 1e4

// The most queens left on a torus for which a check takes only seconds. They decide nothing but a warning.
const mostQuickToRefute, mostQuickWithoutTriples = 12, 19
