package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/text"
	"github.com/nqueens/nqueens/internal/text/suggest"
)

// runColumns are those of the CSV. Programs rely on them: add new ones at the end.
func runColumns() []column[Run] {
	return []column[Run]{
		textColumn("instance", func(r Run) string { return r.Instance }),
		numberColumn("n", func(r Run) string { return strconv.Itoa(r.N) }),
		textColumn("strategy", func(r Run) string { return string(r.Strategy) }),
		textColumn("task", func(r Run) string { return string(r.Goal) }),
		numberColumn("seed", func(r Run) string { return exact("%d", &r.Seed) }),
		textColumn("status", func(r Run) string { return string(r.Status) }),
		numberColumn("result", func(r Run) string { return string(r.Result) }),
		textColumn("agrees", func(r Run) string { return yesNo(r.Agrees, "true", "false") }),
		numberColumn("encode_seconds", func(r Run) string { return exact("%.9f", r.EncodeSeconds) }),
		numberColumn("solve_seconds", func(r Run) string { return exact("%.9f", r.SolveSeconds) }),
		numberColumn("peak_bytes", func(r Run) string { return exact("%d", r.PeakBytes) }),
		numberColumn("variables", func(r Run) string { return exact("%d", r.Variables) }),
		numberColumn("clauses", func(r Run) string { return exact("%d", r.Clauses) }),
		numberColumn("conflicts", func(r Run) string { return exact("%d", r.Conflicts) }),
		numberColumn("decisions", func(r Run) string { return exact("%d", r.Decisions) }),
		numberColumn("nodes", func(r Run) string { return exact("%d", r.Nodes) }),
		numberColumn("propagations", func(r Run) string { return exact("%d", r.Propagations) }),
		numberColumn("repeat", func(r Run) string { return strconv.Itoa(r.Repeat) }),
		textColumn("engine", func(r Run) string { return string(r.Engine) }),
		numberColumn("symmetries", func(r Run) string { return positive(r.Symmetries) }),
		numberColumn("threads", func(r Run) string { return positive(r.Threads) }),
		textColumn("digest", func(r Run) string { return r.Digest }),
		textColumn("expected", func(r Run) string { return r.Expected }),
		numberColumn("m", func(r Run) string { return strconv.Itoa(r.M) }),
		textColumn("note", func(r Run) string { return r.Note }),
		numberColumn("seconds", func(r Run) string { return exact("%.9f", r.WholeSeconds()) }),
		numberColumn("boards_found", func(r Run) string { return string(cmp.Or(r.BoardsFound, r.Result)) }),
		numberColumn("blocking_clauses", func(r Run) string { return exact("%d", r.BlockingClauses) }),
		numberColumn("blocking_literals", func(r Run) string { return exact("%d", r.BlockingLiterals) }),
		textColumn("solver_version", func(r Run) string { return r.SolverVersion }),
		textColumn("answered_by", func(r Run) string { return string(r.AnsweredBy) }),
		numberColumn("failures", func(r Run) string { return exact("%d", r.Failures) }),
		textColumn("numbering", func(r Run) string { return r.Numbering }),
		textColumn("steering", func(r Run) string { return r.Steering }),
		textColumn("rule", func(r Run) string { return r.Rule.String() }),
	}
}

func positive(v int) string { return strings.TrimPrefix(strconv.Itoa(v), "0") }

// Where returns the test for some conditions, each COLUMN=PATTERN with * for any text.
// A run must match in every column that is named, and there any one of its patterns.
func Where(conditions []string) (func(Run) bool, error) {
	patterns := map[string][]string{}
	for _, condition := range conditions {
		name, pattern, found := strings.Cut(condition, "=")
		if !found {
			return nil, fmt.Errorf("--where %s: expected COLUMN=PATTERN, such as strategy=cadical:*", text.Quote(condition))
		}
		c, err := suggest.Pick("column", strings.TrimSpace(name), runColumns(), func(c column[Run]) string { return c.Name })
		if err != nil {
			return nil, err
		}
		patterns[c.Name] = append(patterns[c.Name], strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(pattern)), `\*`, ".*"))
	}
	var tests []func(Run) bool
	for _, c := range runColumns() {
		if alternatives := patterns[c.Name]; alternatives != nil {
			re, err := regexp.Compile("(?is)^(?:" + strings.Join(alternatives, "|") + ")$")
			if err != nil {
				return nil, fmt.Errorf("--where %s: the pattern is not text", c.Name)
			}
			tests = append(tests, func(r Run) bool { return re.MatchString(c.cell(r)) })
		}
	}
	return func(r Run) bool {
		return !slices.ContainsFunc(tests, func(passes func(Run) bool) bool { return !passes(r) })
	}, nil
}
