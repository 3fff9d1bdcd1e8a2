package prover

import (
	"bufio"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/proof"
)

// signedDraft has the same text in each of its files.
func signedDraft(t *testing.T, dir, signature string, names []string) *draft {
	t.Helper()
	d, err := newDraft(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		if err := d.write(name, func(w *bufio.Writer) error { _, err := w.WriteString(signature); return err }); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func TestOfDraftsThatCommitAtOnceOneWinsWhole(t *testing.T) {
	names := []string{proof.ProblemName, proof.BoardsName, proof.FormulaName, proof.LemmasName}
	for range 100 {
		dir := filepath.Join(t.TempDir(), "proof")
		drafts := make([]*draft, 4)
		for i := range drafts {
			drafts[i] = signedDraft(t, dir, strconv.Itoa(i), names)
		}
		winners := make(chan string, len(drafts))
		var runs sync.WaitGroup
		for i, d := range drafts {
			runs.Go(func() {
				defer d.discard()
				if d.commit(proof.NewManifest(proof.ByRefutation, board.Rule{}, 0)) == nil {
					winners <- strconv.Itoa(i)
				}
			})
		}
		runs.Wait()
		if len(winners) != 1 {
			t.Fatalf("%d drafts were committed, want 1", len(winners))
		}
		winner := <-winners
		for _, name := range names {
			if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != winner {
				t.Fatalf("%s is from draft %q, want %q: %v", name, got, winner, err)
			}
		}
		if entries, _ := os.ReadDir(dir); len(entries) != len(names)+1 {
			t.Fatalf("the directory has %v, want only the winner's files and its manifest", entries)
		}
	}
}
