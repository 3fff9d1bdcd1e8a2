package estimate

import (
	"sync"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/engine/boardset"
)

// mostMet bounds the memory of a boardSet, to about 40 MB.
const mostMet = 1 << 20

// A key is a board's hash. Two boards with one key would only make a lower bound lower.
type key uint64

func keyOf(b board.Board) key { return key(boardset.Of(b).Sum[0]) }

// A boardSet counts distinct boards, up to mostMet. Threads may share it.
type boardSet struct {
	mu   sync.Mutex
	keys map[key]struct{}
}

func newBoardSet() *boardSet { return &boardSet{keys: map[key]struct{}{}} }

func (s *boardSet) add(b board.Board) { s.addKeys(keyOf(b)) }

func (s *boardSet) addKeys(keys ...key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, k := range keys {
		if len(s.keys) < mostMet {
			s.keys[k] = struct{}{}
		}
	}
}

func (s *boardSet) size() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.keys)
}
