package nqueens_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/board"
)

func ExamplePlan() {
	ctx := context.Background()
	plan, err := nqueens.NewPlan(board.Problem{N: 10}, nqueens.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var tasks []nqueens.Task
	for task, err := range plan.Tasks(ctx) {
		if err != nil {
			log.Fatal(err)
		}
		tasks = append(tasks, task) // One of several machines would keep only some numbers.
	}
	sum := new(big.Int)
	err = plan.Count(ctx, slices.Values(tasks), func(t nqueens.Tally) error {
		sum.Add(sum, new(big.Int).SetUint64(t.Count))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Total(sum))
	// Output: 724 <nil>
}

func TestAPlanTakesOnlyItsOwnTasksAndSaysWhenItIsCutShort(t *testing.T) {
	plain, _ := nqueens.NewPlan(board.Problem{N: 8}, nqueens.Options{})
	other, _ := nqueens.NewPlan(board.Problem{N: 8, Queens: []board.Square{{}}}, nqueens.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for task, err := range plain.Tasks(ctx) {
		if other.Count(t.Context(), slices.Values([]nqueens.Task{task}), func(nqueens.Tally) error { return nil }) == nil {
			t.Error("the task of another problem was counted")
		}
		last = err
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("the tasks ended with %v", last)
	}
}

func TestAPlanGivesTheNewerTasksOnlyWhenAsked(t *testing.T) {
	for _, unique := range []bool{false, true} {
		numbers := map[string]int{}
		for _, name := range []string{"", "orbits-1", "colours-1", "colours-2", "auto"} {
			plan, err := nqueens.NewPlan(board.Problem{N: 12}, nqueens.Options{Tasks: name, Unique: unique})
			if err != nil {
				t.Fatal(err)
			}
			sum := new(big.Int)
			err = plan.Count(t.Context(), func(yield func(nqueens.Task) bool) {
				for task := range plan.Tasks(t.Context()) {
					if numbers[name]++; !yield(task) {
						return
					}
				}
			}, func(t nqueens.Tally) error { sum.Add(sum, new(big.Int).SetUint64(t.Count)); return nil })
			if total, errTotal := plan.Total(sum); fmt.Sprint(total) != map[bool]string{false: "14200", true: "1787"}[unique] {
				t.Errorf("%q, unique %v: %v, %v, %v", name, unique, total, err, errTotal)
			}
		}
		if numbers[""] != 129 || numbers["orbits-1"] != 129 || numbers["auto"] != numbers["colours-1"] || numbers["auto"] == 129 {
			t.Errorf("the numbers of tasks are %v", numbers)
		}
	}
}

func TestATotalOfMirrorImagesMustBeEven(t *testing.T) {
	for _, test := range []struct {
		p    board.Problem
		even bool
	}{
		{board.Problem{N: 8}, true}, {board.Problem{N: 8, Queens: []board.Square{{}}}, true}, {board.Problem{N: 1}, false},
		{board.Problem{N: 8, Blocked: []board.Square{{Col: 1}, {Row: 7, Col: 6}}}, false},
	} {
		for _, tasks := range []string{"orbits-1", "colours-1", "colours-2"} {
			plan, _ := nqueens.NewPlan(test.p, nqueens.Options{Tasks: tasks})
			if _, err := plan.Total(big.NewInt(1)); (err != nil) != test.even {
				t.Errorf("%+v, %s: %v", test, tasks, err)
			}
		}
	}
}

func TestAPlanNamesWhatIsWrong(t *testing.T) {
	empty := board.Problem{}
	if _, err := nqueens.NewPlan(empty, nqueens.Options{Tasks: "auto"}); fmt.Sprint(err) != empty.Validate().Error() {
		t.Errorf("n=0: %v", err)
	}
	if (nqueens.Options{Tasks: "bogus"}).Validate() == nil {
		t.Error("unknown tasks are valid")
	}
}
