package checkpoint

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"strconv"
	"strings"
	"unique"

	"github.com/nqueens/nqueens/internal/journal"
	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/strategy"
	"github.com/nqueens/nqueens/internal/task"
)

// The first field of a line of a log says what it holds.
const (
	taskKind   = "task"
	shardsKind = "shards"
)

// A record is a finished task. A large run has millions in memory, so it is kept small.
type record struct {
	number, count uint64
	mark          uint32
	seconds       float32
	source        unique.Handle[source]
	line          int
}

type source struct{ strategy, host, log string }

func (r record) String() string {
	s := r.source.Value()
	return fmt.Sprintf("%d by %s on %s (%v)", r.count, s.strategy, s.host, r.place())
}

func (r record) place() journal.Place { return journal.Place{Log: r.source.Value().log, Line: r.line} }

// markOf identifies a task by its queens, so that no count is ever taken for that of another task.
func markOf(t task.Task, givenQueens int) uint32 {
	var squares []byte
	for _, q := range t.Problem.Queens[givenQueens:] {
		squares = binary.BigEndian.AppendUint64(squares, uint64(q.Row)<<32|uint64(q.Col))
	}
	return crc32.ChecksumIEEE(squares)
}

func formatRecord(t search.Tally, by strategy.Spec, mark uint32, host string) []byte {
	oneField := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return fmt.Appendf(nil, "%s\t%d\t%08x\t%d\t%.6f\t%s\t%s",
		taskKind, t.Number, mark, t.Count, t.Elapsed.Seconds(), oneField(string(by)), oneField(host))
}

var errBadRecord = errors.New("not a record")

func parseRecord(fields []string, at journal.Place) (record, error) {
	if len(fields) != 7 || fields[0] != taskKind {
		return record{}, errBadRecord
	}
	number, err1 := strconv.ParseUint(fields[1], 10, 64)
	mark, err2 := strconv.ParseUint(fields[2], 16, 32)
	count, err3 := strconv.ParseUint(fields[3], 10, 64)
	seconds, err4 := strconv.ParseFloat(fields[4], 32)
	if errors.Join(err1, err2, err3, err4) != nil || !(0 <= seconds && seconds <= math.MaxFloat32) {
		return record{}, errBadRecord
	}
	return record{number, count, uint32(mark), float32(seconds), unique.Make(source{fields[5], fields[6], at.Log}), at.Line}, nil
}
