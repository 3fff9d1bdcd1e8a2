package cli

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/search/strategy"
	"github.com/nqueens/nqueens/internal/sys/process"
)

// The types of flag values that pflag lacks.

// Numbers are decimal. pflag's own take 010 for octal, which would spoil a loop over "seq -w".
type (
	decimal   int
	seedValue uint64
)

var errNoNumber = errors.New("expected a whole number in range")

func (d *decimal) Type() string   { return "int" }
func (d *decimal) String() string { return strconv.Itoa(int(*d)) }

func (d *decimal) Set(text string) error {
	number, err := strconv.Atoi(text)
	if err != nil {
		return errNoNumber
	}
	*d = decimal(number)
	return nil
}

func (s *seedValue) Type() string   { return "uint64" }
func (s *seedValue) String() string { return strconv.FormatUint(uint64(*s), 10) }

func (s *seedValue) Set(text string) error {
	number, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return errNoNumber
	}
	*s = seedValue(number)
	return nil
}

// A duration also takes a bare number, as seconds.
type duration time.Duration

func (d *duration) Type() string { return "duration" }

func (d *duration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (d *duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed <= 0 {
		return errors.New("expected a time above zero, such as 90s, 5m or 2h")
	}
	*d = duration(parsed)
	return nil
}

type outsiders []strategy.Outsider

func (s *outsiders) Type() string   { return "command" }
func (s *outsiders) String() string { return "" }

func (s *outsiders) Set(text string) error {
	name, line, found := strings.Cut(text, "=")
	if !found {
		return errors.New("expected NAME=COMMAND")
	}
	if slices.ContainsFunc(*s, func(other strategy.Outsider) bool { return strings.EqualFold(other.Name, strings.TrimSpace(name)) }) {
		return errors.New("that name is given twice")
	}
	command, err := process.Split(line)
	*s = append(*s, strategy.Outsider{Name: strings.TrimSpace(name), Command: command})
	return err
}

// A bytesValue takes units in powers of 1024, as Slurm and ulimit do.
type bytesValue int64

func (b *bytesValue) Type() string   { return "size" }
func (b *bytesValue) String() string { return "" }

func (b *bytesValue) Set(text string) error {
	number := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I")
	unit := 0
	if number != "" {
		unit = strings.IndexByte("KMGT", number[len(number)-1]) + 1
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(number[:len(number)-min(unit, 1)]), 64)
	const least, most = 1 << 20, 1 << 60
	if value = math.Ldexp(value, 10*unit); err != nil || strings.Contains(number, "X") || !(least <= value && value <= most) {
		return errors.New("expected a size of at least 1M, such as 500M or 2G")
	}
	*b = bytesValue(value)
	return nil
}

type shardValue checkpoint.Shard

func (s *shardValue) Type() string   { return "shard" }
func (s *shardValue) String() string { return "" }

func (s *shardValue) Set(text string) error {
	shard, err := checkpoint.ParseShard(text)
	*s = shardValue(shard)
	return err
}
