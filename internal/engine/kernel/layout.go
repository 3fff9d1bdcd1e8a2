package kernel

// The generator reads the constants and types of this file: after a change, run go generate.
const (
	// Batch is the most boards that one Step takes.
	Batch = 512
	// MaxAhead is the most rows that a Step can look ahead.
	MaxAhead = 7
	// TrailBits is the room for one column in a trail.
	TrailBits = 5

	maxLanes = 16
	// A level is stepped into only while it holds less than a Batch.
	capacity = 2 * Batch
	// Vector stores run past the end. The odd length also keeps the arrays apart in the cache.
	slack = 48
)

// A Level holds the partial boards that wait at one depth, as an array for each
// field so that a vector holds one field of several boards. Bit c of a mask is
// column c of the row that the boards fill next.
type Level struct {
	Cols, Left, Right [capacity + slack]uint32 // attacked along each direction
	Open              [capacity + slack]uint32 // not yet tried, and never empty
	// The columns chosen so far, TrailBits each with the latest lowest, in two halves.
	TrailLow, TrailHigh [capacity + slack]uint32
	// Leaps is what knight's moves attack in the row after the next. Those into the next are missing from Open.
	Leaps [capacity + slack]uint32
	Size  int
	_     [56]byte // fills a cache line
}

// A Plan is what a Step must know of the rows below its own. A child survives
// if each of the next Ahead rows has an open square.
type Plan struct {
	Allowed  [MaxAhead]Lanes     // the columns that each of those rows may use
	Distance [MaxAhead][4]uint64 // from the row being filled, in element 0, padded like Lanes
	Free     Lanes               // the columns to be filled by the whole search
	// Leap is how many columns aside a knight lands in each of the next two rows, padded like Distance.
	// It is 0 for a row out of reach, which closes only the queen's own column.
	Leap  [2][4]uint64
	Ahead int
	// Cover says that no other rows are left, so each free column needs an open square too.
	Cover bool
	// Trail says to keep the trails.
	Trail bool
	_     [22]byte
}

// Lanes repeats a value across an AVX2 vector, which cannot broadcast an operand.
type Lanes [8]uint32

// The shape of a Plane.
const (
	Lines     = 128
	PlaneBits = 16
)

// A Plane has a bit for each of up to 16 squares of every row and column.
// Longer lines go on in further planes.
type Plane [Lines]uint16

// A LineSet has a bit for each line.
type LineSet [2]uint64

// A Census sorts lines by their number of squares, over all planes.
type Census struct{ None, AtMostOne LineSet }

// Diagonals is the diagonals that a half uses, or that a square is on: those
// that also reach the other half of the board, and those that do not.
type Diagonals struct{ Shared, Own uint32 }

// SharedBits is the most diagonals that two halves can share.
const SharedBits = 30

// Padding is the bit of Shared that marks the filling after a list, up to a whole vector.
const Padding = 1 << 31

// Block is the most halves that are tested at once. So many must be free after a list.
const Block = 512

// Halves is the ways to fill some rows, as a list for each set of columns.
type Halves struct {
	Shared, Own []uint32
	Lists       []List
	Squares     [32]Diagonals // of the row to fill next, by column
}

// A List is a stretch of Shared and Own.
type List struct{ Start, Length uint32 }

// Tables is room for a block turned on its side, for 192 unions of its diagonals, and to align them.
type Tables [(32 + 192 + 1) * Block / 8]byte

const (
	// Chunk is the most placements that one call takes. It is a whole number of vectors.
	Chunk = 2048
	// ClassLines is the most rows or columns of one parity.
	ClassLines = 16

	listRoom = Chunk*ClassLines + 21*maxLanes // The odd length keeps the arrays apart in the cache.
)

// Placements are partial boards of one colour, as an array for each field. A vector of zeros follows the last Place.
type Placements struct {
	// Place is below 1<<16. Its low bits are the free columns of the class that is being filled.
	Place, Rising, Falling [listRoom]uint32
	Size                   int
	_                      [56]byte
}

// A Row is the squares of one class in a row. That of column i is on diagonals Rising+i and Falling+i of its colour.
type Row struct{ Allowed, Rising, Falling uint32 }

const (
	// Members is the most row sets in a family. Each has a lane.
	Members = maxLanes
	// Depth is the most stems in a bucket, and at most 128.
	Depth = 64

	// Twin marks the Place of the second of twins: two lists of stems that are finished side by side, from a bucket each.
	Twin = 1 << MostTwinLines
	// MostTwinLines is the most odd columns of a board that has twins.
	MostTwinLines = 10

	// A bucket has an odd number of cache lines, which spreads the buckets over the cache.
	bucketRoom = Depth + 8
	// A cursor has its bucket's next slot in the low bits. The high ones count up to the sign bit, which says that it is full.
	slotBits   = 24
	cursorStep = 1<<slotBits + 1

	// Columns, their distances and cells are stored times this, so that an address can scale them to whole vectors.
	scale = 8
	// The AVX2 kernel takes up to mostQuads times four stems at once, with so many bytes for the diagonals of four.
	mostQuads, diagonalBytes = 8, 96
)

// Buckets sort stems by their columns. A stem is a placement that lacks two rows,
// and is stored as its rising diagonals, with the falling ones in the high half.
type Buckets struct {
	Kinds   []Kind
	stems   []uint64
	cursors []uint32 // by Place without its lowest bit, which the number of columns decides
	// For each kind, pairs has its open columns (0,1), (0,2), (1,2), (0,3) and so on: a byte of distance, and above that the cell.
	pairs []uint32
	open  int // the columns that a stem leaves
	lists int // 2 for twins, or else 1
	// short is the table of the kernels that count in 16 bits. It is zero after Widen.
	short   []shortCounts
	scratch *scratch
}

// A Kind is a set of columns that stems take, and has a bucket.
type Kind struct {
	columns [ClassLines]uint8 // the open ones, falling
	index   uint32            // in cursors
	empty   uint32            // the cursor of an empty bucket
	pairs   uint32            // where its own begin
	_       uint32
}

// Counts is one cell of a table: the placements on one set of columns, for each member of a family.
type Counts [Members]uint32

// shortCounts is Counts in 16 bits each, with the first lowest.
type shortCounts [Members / 4]uint64

// Sums has a sum for each lane: first the even lanes, and then the odd ones.
type Sums [2][Members / 2]uint64

// An Ending is the last two rows of each member of a family, in the form that suits one kernel.
type Ending struct {
	// By column, how to find each lane's two squares among a stem's diagonals, and which of them are allowed.
	rising, falling, allowed [ClassLines]Counts
	// apart has, by the distance between two columns, the lanes whose queens on them do not attack each other.
	apart [ClassLines]Counts
	// spread has, for each byte of a set of rows, the lanes' first and second rows that are in it.
	spread [2][256]uint64
	top    Row
	_      [52]byte
}

// scratch is where the AVX2 kernel keeps four stems to a byte: first by diagonal, and then by column and square.
type scratch [mostQuads * (diagonalBytes + ClassLines*32)]byte
