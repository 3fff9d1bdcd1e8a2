package checkpoint

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/search"
	"github.com/nqueens/nqueens/internal/search/split/task"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/store/journal"
)

// A ledger is what the logs add up to, taking one record of each task. A large run has many millions
// of records, so none is kept: a task takes one bit, and whoever needs its record reads the logs again.
type ledger struct {
	done    numbers
	sum     search.Sum
	seconds float64
	marks   uint64 // the sum of their seals
	last    record // that with the highest number
	authors map[strategy.Spec]bool
}

// numbers is a set that takes a bit for each number, where it has any.
type numbers struct {
	pages map[uint64]*page
	size  int
}

type page [512]uint64

const pageBits = 64 * uint64(len(page{}))

func (s *numbers) has(n uint64) bool {
	page := s.pages[n/pageBits]
	return page != nil && page[n%pageBits/64]>>(n%64)&1 != 0
}

func (s *numbers) add(n uint64) (isNew bool) {
	if s.has(n) {
		return false
	}
	if s.pages == nil {
		s.pages = map[uint64]*page{}
	}
	if s.pages[n/pageBits] == nil {
		s.pages[n/pageBits] = new(page)
	}
	s.pages[n/pageBits][n%pageBits/64] |= 1 << (n % 64)
	s.size++
	return true
}

// mostHeld is the most records that are in memory at once.
const mostHeld = 1 << 16

// Load reads the logs. Two records of one task that disagree are a *search.WrongError.
func (s *Store) Load(ctx context.Context) (err error) {
	s.ledger = ledger{authors: map[strategy.Spec]bool{}}
	var twice numbers
	s.Damaged, err = s.read(ctx, func(r record) {
		if !s.done.add(r.number) {
			twice.add(r.number)
			return
		}
		s.sum.Add(r.count, r.turned)
		s.authors[strategy.Spec(r.strategy)] = true
		s.seconds, s.marks = s.seconds+r.seconds, s.marks+r.seal()
		if r.number >= s.last.number {
			s.last = r
		}
	})
	// Tasks that were done twice are compared a batch at a time.
	for compared := new(numbers); err == nil && compared.size < twice.size; {
		room := compared.size + mostHeld
		_, err = s.fetch(ctx, func(n uint64) bool { return twice.has(n) && compared.size < room && compared.add(n) })
		if compared.size < room {
			break
		}
	}
	return err
}

// read passes each sound record of a task to use, and returns the places of the damaged ones.
func (s *Store) read(ctx context.Context, use func(record)) (damaged []journal.Place, err error) {
	for _, j := range s.journals {
		places, err := j.Read(ctx, func(line []byte, at journal.Place) error { return s.parse(string(line), at, use) })
		if damaged = append(damaged, places...); err != nil {
			return nil, err
		}
	}
	return damaged, nil
}

func (s *Store) parse(line string, at journal.Place, use func(record)) error {
	fields := strings.Split(line, "\t")
	if len(fields) == 2 && fields[0] == shardsKind {
		shards, err := strconv.Atoi(fields[1])
		if err != nil || shards < 1 || shards > MaxShards {
			return errBadRecord
		}
		s.Shards = shards
		return nil
	}
	r, err := parseRecord(fields, at)
	if err == nil {
		use(r)
	}
	return err
}

// fetch returns a record of each task that is wanted when its first record is met, and compares any others with that.
func (s *Store) fetch(ctx context.Context, wanted func(number uint64) bool) (map[uint64]record, error) {
	held := map[uint64]record{}
	var wrong error
	_, err := s.read(ctx, func(r record) {
		first, isHeld := held[r.number]
		switch {
		case !isHeld && wanted(r.number):
			held[r.number] = r
		case isHeld && wrong == nil && (first.count != r.count || first.seal() != r.seal()):
			wrong = &search.WrongError{Reason: fmt.Sprintf("task %d has two counts: %v, and %v\n%s", r.number, first, r, remedy)}
		}
	})
	return held, cmp.Or(err, wrong)
}

// recordsOf returns the record of each of some saved tasks.
func (s *Store) recordsOf(ctx context.Context, tasks []task.Task) (map[uint64]record, error) {
	var wanted numbers
	for _, t := range tasks {
		wanted.add(t.Number)
	}
	held, err := s.fetch(ctx, wanted.has)
	for _, t := range tasks {
		if r, found := held[t.Number]; err == nil && !found {
			err = fmt.Errorf("the record of task %d has just gone from the logs", t.Number)
		} else if err == nil && r.seal() != s.recordFor(t).seal() {
			err = strayError(r)
		}
	}
	return held, err
}

const remedy = "move the logs of a machine in doubt out of the directory, discard any total from them, and count or submit again to redo their tasks"

func strayError(r record) error {
	return &search.WrongError{Reason: fmt.Sprintf("%v: this is not task %d of this count\n%s", r.place, r.number, remedy)}
}
