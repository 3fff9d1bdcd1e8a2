package engine

import (
	"bytes"
	"testing"
)

func read(output []byte) (s Solver) {
	for line := range bytes.SplitSeq(output, []byte("\n")) {
		s.Read(line)
	}
	return s
}

var printouts = map[string]Solver{
	"c conflicts:   12   300.1 per second\nc decisions:   34   1.5 per second\nc propagations:   56   0.1 M per second": {told(12), told(34), told(56)},
	"conflicts   : 12   (9 /sec)\ndecisions   : 34   (0.00 % random)\nconflict literals   : 99":                         {Conflicts: told(12), Decisions: told(34)},
	"c 12 conflicts\nc 34 decisions\nc 56 propagations":                                                                 {told(12), told(34), told(56)},
	"c Choices   : 34\nc Conflicts   : 12   (Analyzed: 11)":                                                             {Conflicts: told(12), Decisions: told(34)},
	"(:sat-conflicts   12\n:sat-propagations-2ary   50\n:sat-propagations-nary   6)":                                    {told(12), told(0), told(56)},
	"c lucky:   1   100.00 %  of tried\nc propagations:   7   0.00 M  per second":                                       {told(0), told(0), told(7)},
	"propagations: 7":                    {Propagations: told(7)},
	"c conflicts : 5\nc conflicts : 12":  {Conflicts: told(12)},
	"c no conflicts were seen\nv 1 -2 0": {},
}

func told(count uint64) Figure { return Figure{Count: count, Told: true} }

func TestFiguresOfEachSolver(t *testing.T) {
	for output, want := range printouts {
		if got := read([]byte(output)); got != want {
			t.Errorf("%q: %+v", output, got)
		}
	}
	if rounded := read([]byte("c propagations : 57K")).Propagations; rounded.Exact() != nil {
		t.Errorf("a rounded figure passes for exact: %+v", rounded)
	}
}

func FuzzFigures(f *testing.F) {
	for output := range printouts {
		f.Add([]byte(output))
	}
	f.Fuzz(func(t *testing.T, output []byte) {
		if s := read(output); !bytes.ContainsAny(output, "0123456789") && s.Conflicts.Exact() != nil {
			t.Errorf("a figure from no digit: %+v", s)
		}
	})
}
