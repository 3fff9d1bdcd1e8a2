package puzzle

import (
	"context"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/board"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func lines(regions *board.Regions) (grid []string) {
	for _, row := range regions.Rows() {
		grid = append(grid, strings.Join(row, ""))
	}
	return grid
}

// bruteForce counts the ways to go on from queens in the first rows, by the puzzle's definition alone.
func bruteForce(grid []string, cols []int) (solutions int) {
	row := len(cols)
	if row == len(grid) {
		return 1
	}
	for col := range grid {
		fits := true
		for r, c := range cols {
			touches := r == row-1 && (c == col-1 || c == col+1)
			fits = fits && !touches && c != col && grid[r][c] != grid[row][col]
		}
		if fits {
			solutions += bruteForce(grid, append(cols, col))
		}
	}
	return solutions
}

// patches returns the letter and the size of each connected patch, in reading order.
func patches(grid []string) (letters string, sizes []int) {
	n, seen := len(grid), map[[2]int]bool{}
	var flood func(r, c int, letter byte) int
	flood = func(r, c int, letter byte) int {
		if r < 0 || r >= n || c < 0 || c >= n || seen[[2]int{r, c}] || grid[r][c] != letter {
			return 0
		}
		seen[[2]int{r, c}] = true
		return 1 + flood(r-1, c, letter) + flood(r+1, c, letter) + flood(r, c-1, letter) + flood(r, c+1, letter)
	}
	for i := range n * n {
		if size := flood(i/n, i%n, grid[i/n][i%n]); size > 0 {
			letters, sizes = letters+string(grid[i/n][i%n]), append(sizes, size)
		}
	}
	return letters, sizes
}

func TestPuzzlesKeepTheirPromises(t *testing.T) {
	for n, seeds := range map[int]int{1: 1, 4: 30, 5: 30, 6: 100, 7: 50, 8: 50, 9: 30, 10: 20, 11: 5, 12: 2, 17: 2} {
		distinct := map[string]bool{}
		for seed := range seeds {
			regions, err := Draw(t.Context(), n, seeded(seed))
			if err != nil {
				t.Fatalf("n=%d, seed %d: %v", n, seed, err)
			}
			grid := lines(regions)
			distinct[strings.Join(grid, "")] = true
			letters, sizes := patches(grid)
			if want := "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:n]; letters != want {
				t.Errorf("%v has the connected patches %s, want %s", grid, letters, want)
			}
			if n >= 6 && (slices.Min(sizes) < 2 || slices.Max(sizes) > n*n/2) {
				t.Errorf("%v has regions of %v squares, want from 2 to half of the board", grid, sizes)
			}
			if n > 12 {
				continue // too slow for brute force
			}
			if solutions := bruteForce(grid, nil); solutions != 1 {
				t.Errorf("%v has %d solutions, want 1", grid, solutions)
			}
		}
		if n >= 6 && len(distinct) != seeds {
			t.Errorf("n=%d: %d seeds gave only %d puzzles", n, seeds, len(distinct))
		}
	}
}

func TestASeedGivesTheSamePuzzleEverywhere(t *testing.T) {
	for n, want := range map[int]uint32{6: 0xed9954c5, 10: 0x179ca59, 16: 0x89916de4} {
		regions, err := Draw(t.Context(), n, seeded(1))
		if err != nil {
			t.Fatal(err)
		}
		if got := crc32.ChecksumIEEE([]byte(strings.Join(lines(regions), ""))); got != want {
			t.Errorf("n=%d has the fingerprint %#x, want %#x", n, got, want)
		}
	}
}

func TestDrawGivesUpAndStops(t *testing.T) {
	if _, err := drawWithin(t.Context(), MaxSize, seeded(1), 100); !errors.Is(err, ErrGaveUp) {
		t.Errorf("with 100 nodes: got %v, want %v", err, ErrGaveUp)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Draw(ctx, MaxSize, seeded(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("when stopped: got %v, want %v", err, context.Canceled)
	}
}
