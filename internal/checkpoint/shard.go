package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/search/split/task"
)

// MaxShards is the most shards of one run.
const MaxShards = 1_000_000

// A Shard is share Index of Count, from 0.
type Shard struct{ Index, Count int }

// ParseShard reads "I/K".
func ParseShard(text string) (Shard, error) {
	indexText, countText, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(strings.TrimSpace(indexText))
	count, errCount := strconv.Atoi(strings.TrimSpace(countText))
	switch {
	case errIndex != nil || errCount != nil:
		return Shard{}, errors.New("expected I/K, such as 0/16")
	case count < 1 || count > MaxShards:
		return Shard{}, fmt.Errorf("there may be from 1 to %d shards", MaxShards)
	case index < 0 || index >= count:
		return Shard{}, fmt.Errorf("shards count from 0, so these are 0/%d to %d/%[1]d", count, count-1)
	}
	return Shard{index, count}, nil
}

// deal yields the tasks in order, each with its shard. It takes a hand of tasks at
// a time, and gives them out from the dearest down, each to the shard with the least
// work so far. Every process deals for itself, so all must deal alike, in every release.
func deal(tasks iter.Seq[task.Task], shards int) iter.Seq2[task.Task, int] {
	const handSize = 1024
	return func(yield func(task.Task, int) bool) {
		loads := make(loads, shards)
		for i := range loads {
			loads[i].shard = i
		}
		var hand []task.Task
		play := func() bool {
			for i, shard := range loads.take(hand) {
				if !yield(hand[i], shard) {
					return false
				}
			}
			hand = hand[:0]
			return true
		}
		for t := range tasks {
			if hand = append(hand, t); (len(hand) == handSize || shards == 1) && !play() {
				return
			}
		}
		play()
	}
}

// loads is a heap with the idlest shard on top.
type loads []load

type load struct {
	cost  float64
	shard int
}

func (l loads) take(hand []task.Task) (shards []int) {
	if shards = make([]int, len(hand)); len(l) == 1 {
		return shards
	}
	costs, order := make([]float64, len(hand)), make([]int, len(hand))
	for i, t := range hand {
		costs[i], order[i] = t.Cost(), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(costs[b], costs[a]) })
	for _, i := range order {
		shards[i] = l[0].shard
		l[0].cost += costs[i]
		l.sink()
	}
	return shards
}

// sink moves the top down to its place.
func (l loads) sink() {
	before := func(i, j int) bool {
		return i < len(l) && cmp.Or(cmp.Compare(l[i].cost, l[j].cost), l[i].shard-l[j].shard) < 0
	}
	for parent, child := 0, 1; child < len(l); parent, child = child, 2*child+1 {
		if before(child+1, child) {
			child++
		}
		if !before(child, parent) {
			return
		}
		l[parent], l[child] = l[child], l[parent]
	}
}

// Ranges writes rising numbers as Slurm and people do: "1,4-6".
func Ranges(numbers []int) string {
	var parts []string
	for len(numbers) > 0 {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		part := strconv.Itoa(numbers[0])
		if length > 1 {
			part += "-" + strconv.Itoa(numbers[length-1])
		}
		parts, numbers = append(parts, part), numbers[length:]
	}
	return strings.Join(parts, ",")
}
