package checkpoint

import (
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/search/split"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/sys/store/journal"
)

// The first field of a line of a log says what it holds.
const (
	taskKind   = "task"
	turnedKind = "turned" // a task that counts the boards which a turn keeps
	shardsKind = "shards"
)

// A record is a finished task.
type record struct {
	number, count  uint64
	mark           uint32
	turned         bool
	seconds        float64
	strategy, host string
	place          journal.Place
}

// recordFor returns the part of a task's record that says which task it is.
func (s *Store) recordFor(t task.Task) record {
	return record{number: t.Number, mark: t.Mark(s.Problem), turned: t.Kind == split.SymmetricBoards}
}

// seal is a hash of that part. Sums of seals show whether records are those of some tasks, in whatever order they come.
func (r record) seal() uint64 {
	type identity struct {
		number uint64
		mark   uint32
		turned bool
	}
	return maphash.Comparable(sealSeed, identity{r.number, r.mark, r.turned})
}

var sealSeed = maphash.MakeSeed()

func (r record) String() string {
	return fmt.Sprintf("%d by %s on %s (%v)", r.count, r.strategy, r.host, r.place)
}

func (r record) line() []byte {
	oneField := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	kind := taskKind
	if r.turned {
		kind = turnedKind
	}
	return fmt.Appendf(nil, "%s\t%d\t%08x\t%d\t%.6f\t%s\t%s", kind, r.number, r.mark, r.count, r.seconds, oneField(r.strategy), oneField(r.host))
}

var errBadRecord = errors.New("not a record")

func parseRecord(fields []string, at journal.Place) (record, error) {
	if len(fields) != 7 || fields[0] != taskKind && fields[0] != turnedKind {
		return record{}, errBadRecord
	}
	number, err1 := strconv.ParseUint(fields[1], 10, 64)
	mark, err2 := strconv.ParseUint(fields[2], 16, 32)
	count, err3 := strconv.ParseUint(fields[3], 10, 64)
	seconds, err4 := strconv.ParseFloat(fields[4], 64)
	if errors.Join(err1, err2, err3, err4) != nil || !(0 <= seconds && seconds <= math.MaxFloat32) {
		return record{}, errBadRecord
	}
	return record{number, count, uint32(mark), fields[0] == turnedKind, seconds, fields[5], fields[6], at}, nil
}
