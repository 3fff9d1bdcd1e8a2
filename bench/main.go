//go:build unix

// Bench times nqueens against baselines and other solvers, and prints the ratios.
//
//	go run ./bench [-run REGEXP] [-rounds R] [-data DIR] [-colorsplit PROGRAM] [-kluev PATTERN] [-million-queens PROGRAM]
//
// The two sides of a ratio take turns in one run, because machines are noisy
// and differ. Each time is a whole process, start-up included.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"

	"github.com/nqueens/nqueens/internal/output/table"
	"github.com/nqueens/nqueens/internal/sys/machine"
)

func main() {
	log.SetFlags(0)
	l := lab{slow: map[string]cost{}}
	only := flag.String("run", "", "run only the cases whose `group/work/against` matches this regular expression")
	flag.IntVar(&l.rounds, "rounds", 3, "turns for each side; the least time counts")
	flag.StringVar(&l.millionQueens, "million-queens", "", "the `program` built from LetheLll/Million-Queens, to time local search against")
	flag.StringVar(&l.data, "data", filepath.Join("..", "shared", "data"), "the `directory` of the public data sets")
	flag.StringVar(&l.kluev, "kluev", "", "the programs built from EvgenyKluev/N-Queens-Count-Sol, as a `pattern` with %d for n")
	flag.StringVar(&l.colorSplit, "colorsplit", "", "the `program` built from cpu/colorsplit.c of SergeyChere/colorsplit-nqueens")
	flag.Parse()
	if err := l.runAll(*only); err != nil {
		log.Fatal(err)
	}
}

func (l *lab) runAll(only string) (err error) {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if l.dir, err = os.MkdirTemp("", "nqueens-bench-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(l.dir) }()
	if _, err := l.run(command{"go", "build", "-o", l.path("nqueens"), "github.com/nqueens/nqueens/cmd/nqueens"}); err != nil {
		return err
	}
	markdown, err := table.Find("markdown")
	if err != nil {
		return err
	}
	rows := func(yield func([]string) bool) {
		for _, c := range l.cases() {
			if wanted.MatchString(c.group + "/" + c.name + "/" + c.against) {
				row := l.measure(c)
				log.Println(row)
				if !yield(row) {
					return
				}
			}
		}
	}
	columns := []table.Column{{Name: "Work"}, {Name: "Against"}, {Name: "Ours", Numeric: true}, {Name: "Theirs", Numeric: true}, {Name: "Result"}, {Name: "Target"}}
	note := fmt.Sprintf("%s; the least of %d rounds.", machine.CPU(), l.rounds)
	if err := markdown.Write(os.Stdout, table.Table{Columns: columns, Rows: rows, Notes: []string{note}}); err != nil {
		return err
	}
	return l.failure
}
