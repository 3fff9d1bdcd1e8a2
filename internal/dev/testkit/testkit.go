// Package testkit holds what the tests of several packages share: published
// counts, a brute-force solver, random problems and the public data sets.
package testkit

import (
	"archive/tar"
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// Solutions returns Q(n), OEIS A000170.
func Solutions(n int) uint64 {
	return []uint64{
		1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
		666090624, 4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440, 227514171973736,
		2207893435808352, 22317699616364044, 234907967154122528,
	}[n]
}

// Classes returns the number of solutions up to symmetry, OEIS A002562.
func Classes(n int) uint64 {
	return []uint64{1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955}[n]
}

// BruteForce returns the solutions in lexicographic order. It knows only what an attack is.
func BruteForce(p board.Problem) []board.Board {
	var found []board.Board
	var extend func(b board.Board)
	extend = func(b board.Board) {
		if len(b) == p.N {
			if b.Solves(p) {
				found = append(found, slices.Clone(b))
			}
			return
		}
		others := append(b.Queens(), p.Queens...)
		for col := range p.N {
			s := board.Square{Row: len(b), Col: col}
			if !slices.ContainsFunc(others, func(q board.Square) bool { return p.Attacks(q, s) }) && !slices.Contains(p.Blocked, s) {
				extend(append(b, col))
			}
		}
	}
	extend(nil)
	return found
}

// Random returns a generator for a test.
func Random(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, seed)) }

// Problem returns a problem of size n with givens of every kind. Some keep a
// few of the symmetries, and some contradict each other.
func Problem(r *rand.Rand, n int) board.Problem {
	p := board.Problem{N: n}
	square := func() board.Square { return board.Square{Row: r.IntN(n), Col: r.IntN(n)} }
	groups := [][]board.Symmetry{{0}, {0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 7}, {0, 1, 2, 3}, {0, 3, 5, 6}, {0, 3, 4, 7}, {0, 1, 2, 3, 4, 5, 6, 7}}
	group := groups[r.IntN(len(groups))]
	orbit := func(s board.Square) (images []board.Square) {
		for _, y := range group {
			images = append(images, y.Square(s, n))
		}
		return images
	}
	for range r.IntN(2*n/len(group) + 2) {
		p.Blocked = append(p.Blocked, orbit(square())...)
	}
	for range max(r.IntN(6)-3, 0) {
		p.Queens = append(p.Queens, orbit(square())...)
	}
	if r.IntN(3) == 0 {
		top, bottom := board.Diagonal{Rising: r.IntN(2) == 0, Index: r.IntN(2*n - 1)}.Ends(n)
		for _, y := range group {
			for _, d := range y.Square(top, n).Diagonals(n) {
				if through := y.Square(bottom, n).Diagonals(n); slices.Contains(through[:], d) && top != bottom {
					p.Diagonals = append(p.Diagonals, d)
				}
			}
		}
	}
	return p
}

// Completion returns a problem of any size from 8 that has a solution, with that many queens left.
func Completion(r *rand.Rand, n, left int) board.Problem {
	queens := shuffledSolution(r, n).Queens()
	r.Shuffle(n, func(i, j int) { queens[i], queens[j] = queens[j], queens[i] })
	return board.Problem{N: n, Queens: queens[left:]}
}

// shuffledSolution swaps columns until no queens attack, and starts again when stuck.
func shuffledSolution(r *rand.Rand, n int) board.Board {
	for {
		b, load := board.Board(r.Perm(n)), map[board.Diagonal]int{}
		pairs := 0
		move := func(row, by int) {
			for _, d := range (board.Square{Row: row, Col: b[row]}).Diagonals(n) {
				pairs += by * (load[d] + min(by, 0))
				load[d] += by
			}
		}
		swap := func(i, j int) {
			move(i, -1)
			move(j, -1)
			b[i], b[j] = b[j], b[i]
			move(i, 1)
			move(j, 1)
		}
		for row := range b {
			move(row, 1)
		}
		for try := 0; try < 2000*n && pairs > 0; try++ {
			i, j, before := try%n, r.IntN(n), pairs
			if d := (board.Square{Row: i, Col: b[i]}).Diagonals(n); i == j || load[d[0]]+load[d[1]] == 2 {
				continue
			}
			if swap(i, j); pairs > before {
				swap(i, j)
			}
		}
		if pairs == 0 {
			return b
		}
	}
}

// Data returns the path of a file in the public data sets, which are other
// people's and not part of the project. Without them the test skips, or in CI fails.
func Data(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("NQUEENS_DATA")
	if root == "" {
		_, here, _, _ := runtime.Caller(0)
		root = filepath.Join(filepath.Dir(here), "..", "..", "..", "..", "shared", "data")
	}
	path := filepath.Join(root, name)
	if _, err := os.Stat(path); err != nil {
		Missing(t, "the public data sets (see docs/development.md): "+err.Error())
	}
	return path
}

// Missing skips a test that needs something from outside, or fails it in CI.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal("CI needs " + what)
	}
	t.Skip("this test needs " + what)
}

// Slow skips a test that takes many seconds, unless NQUEENS_SLOW is set. CI finds these by their names.
func Slow(t testing.TB) {
	t.Helper()
	if !strings.HasPrefix(t.Name(), "TestSlow") {
		t.Fatal("the name of a slow test must start with TestSlow")
	}
	if os.Getenv("NQUEENS_SLOW") == "" {
		t.Skip("it is slow; set NQUEENS_SLOW=1")
	}
}

// Rows returns the rows of a tab-separated table in the data sets, without its header.
func Rows(t testing.TB, name string) [][]string {
	t.Helper()
	content, err := os.ReadFile(Data(t, name))
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(content)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows[1:]
}

// Member returns the content of a file in one of the data sets' archives.
func Member(t testing.TB, archive, name string) string {
	t.Helper()
	packed, err := os.ReadFile(Data(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	for files := tar.NewReader(text.Clean(bytes.NewReader(packed))); ; {
		header, err := files.Next()
		if err != nil {
			t.Fatal(name, err)
		}
		if filepath.Base(header.Name) == name {
			content, _ := io.ReadAll(files)
			return string(content)
		}
	}
}
