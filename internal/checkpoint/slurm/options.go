package slurm

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An option is a setting of sbatch that bears on ours.
type option struct {
	name, value string
	source      string // the argument or variable, as the user would know it
}

// A spelling is how sbatch takes an option: by its letter, or by a prefix of its name that no other option has.
type spelling struct {
	name, shortest, letter string
	takesValue             bool
}

func spellings() []spelling {
	return []spelling{
		{"clusters", "cluster", "M", true}, {"signal", "si", "", true}, {"requeue", "req", "", false}, {"no-requeue", "no-r", "", false},
		{"array", "ar", "a", true}, {"wrap", "wr", "", true}, {"test-only", "te", "", false}, {"quiet", "qu", "Q", false},
	}
}

// options returns the user's settings in sbatch's own order, in which the later wins.
func (j Job) options() []option { return append(environmentOptions(), parseOptions(j.Sbatch)...) }

func environmentOptions() (options []option) {
	for _, variable := range [][2]string{{"SBATCH_CLUSTERS", "clusters"}, {"SLURM_CLUSTERS", "clusters"}, {"SBATCH_SIGNAL", "signal"}} {
		if value := os.Getenv(variable[0]); value != "" {
			options = append(options, option{variable[1], value, variable[0] + "=" + value})
		}
	}
	for _, variable := range [][2]string{{"SBATCH_NO_REQUEUE", "no-requeue"}, {"SBATCH_REQUEUE", "requeue"}} {
		value, set := os.LookupEnv(variable[0])
		if number, _ := strconv.Atoi(value); set && (value == "" || number != 0 || strings.EqualFold(value, "yes")) {
			options = append(options, option{variable[1], "", variable[0]})
		}
	}
	return options
}

func parseOptions(args []string) (options []option) {
	// The letters that take no value may stand before another, as in -vHMname.
	short := regexp.MustCompile(`(?s)^-[HOsvW]*([^-])(.*)$`)
	for i := 0; i < len(args); i++ {
		long, value, joined := strings.Cut(args[i], "=")
		spelt := func(s spelling) bool {
			return strings.HasPrefix(long, "--"+s.shortest) && strings.HasPrefix("--"+s.name, long)
		}
		if match := short.FindStringSubmatch(args[i]); match != nil {
			value, joined = match[2], match[2] != ""
			spelt = func(s spelling) bool { return s.letter == match[1] }
		}
		found := slices.IndexFunc(spellings(), spelt)
		if found < 0 {
			continue
		}
		s, source := spellings()[found], args[i]
		if s.takesValue && !joined && i+1 < len(args) {
			i++
			value, source = args[i], source+" "+args[i]
		}
		options = append(options, option{s.name, value, source})
	}
	return options
}

// setting returns the option that wins among those with these names, or the zero one.
func (j Job) setting(names ...string) option {
	for _, o := range slices.Backward(j.options()) {
		if slices.Contains(names, o.name) {
			return o
		}
	}
	return option{}
}

func throttle() *regexp.Regexp { return regexp.MustCompile(`^--array=(%[1-9][0-9]*)$`) }

func (j Job) validateOptions() error {
	if len(j.Sbatch) > 0 && !strings.HasPrefix(j.Sbatch[0], "-") {
		return fmt.Errorf("what follows -- must be options of sbatch, and %q is not one", j.Sbatch[0])
	}
	for _, o := range j.options() {
		if slices.Contains([]string{"array", "wrap", "test-only", "quiet"}, o.name) && !throttle().MatchString(o.source) {
			return fmt.Errorf("%s cannot go to sbatch: submit makes the arrays and their script, and needs their ids; --array=%%N runs N shards at a time", o.source)
		}
	}
	if o := j.setting("clusters"); o.name != "" && (o.value == "" || strings.Contains(o.value, ",") || strings.EqualFold(o.value, "all")) {
		return fmt.Errorf("%s: name one cluster, with --clusters=NAME after --, since the merge job can wait only for arrays on its own", o.source)
	}
	return nil
}

// Warnings names the user's settings that keep a shard from requeueing itself.
func (j Job) Warnings() (warnings []string) {
	warn := func(o option, remedy string) {
		warnings = append(warnings, fmt.Sprintf("with %s, a shard that reaches its time limit is not requeued: submit again for the rest, or end the options with %s", o.source, remedy))
	}
	if o := j.setting("requeue", "no-requeue"); o.name == "no-requeue" {
		warn(o, "--requeue")
	}
	// The script's own signal may come at another time.
	ours := regexp.MustCompile(`(?i)^R?BR?:((SIG)?USR1|10)(@0*[1-9][0-9]*)?$`)
	if o := j.setting("signal"); o.name != "" && !ours.MatchString(o.value) {
		warn(o, "--signal="+warningSignal)
	}
	return warnings
}
