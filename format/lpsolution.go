package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/nqueens/nqueens/board"
	"github.com/nqueens/nqueens/internal/text"
)

// tolerance is ten times what solvers allow an integer variable by default.
const tolerance = 1e-4

// An lpReader reads what an integer-programming solver says of the model of [WriteLP], in a solution file or a log.
// It takes the values of the variables and the verdict, and skips the rest.
type lpReader struct {
	*stream
	active bool // the text has shown itself to be such a solver's
	lpSolution
}

// An lpSolution is what has been read since the last heading.
type lpSolution struct {
	firstLine  int // of the values
	n          int
	queens     []board.Square
	taken      map[board.Square]bool
	infeasible int  // the line that says so
	stopped    int  // likewise
	void       bool // the values that follow are no solution, but those of a relaxation or of the dual
	inXML      bool
}

type lpPatterns struct{ start, heading, infeasible, stopped, void *regexp.Regexp }

var lpPattern = sync.OnceValue(func() lpPatterns {
	compile := func(choices ...string) *regexp.Regexp {
		return regexp.MustCompile(`(?i)` + strings.ReplaceAll(strings.Join(choices, "|"), " ", `\s+`))
	}
	const heading = `^(?:model status$|solution status:|non-zeros:|# objective value =|<cplexsolution[\s>]|` +
		`(?:optimal|(?:integer )?infeasible|stopped on .*) - objective value)`
	const infeasible = `(?:primal |integer )?infeasible(?: or unbounded)?`
	return lpPatterns{
		heading: compile(heading),
		start: compile(heading, `^(?:<\?xml[^>]*>\s*)?<cplexsolution`,
			`^(?:running highs|welcome to (?:the cbc|ibm)|gurobi optimizer version|scip version|glpsol\b)`,
			`^(?:model is|mip -) `+infeasible),
		// Only a final verdict counts. "No solution exists" and "No feasible solution found" also follow a time limit.
		infeasible: compile(
			`^(?:(?:model |solution )?status\s*:?\s*|model is |mip - )?`+infeasible+`(?:\.?$| - objective value)`,
			`^result - (?:problem proven|linear relaxation) infeasible`, // CBC
			`^scip status\s*: problem is solved \[infeasible`,
			`^status: integer empty`, `^(?:problem|lp) has no (?:primal|integer) feasible solution`), // GLPK
		stopped: compile(`limit (?:reached|exceeded)`, `^(?:result - )?stopped on`, `interrupt`, `aborted`, `out of memory`,
			`^status: integer undefined`, `^(?:solution status: )?unknown$`),
		void: compile(`no integer solution`, `^status: integer undefined`, `^# dual solution values`),
	}
})

// take reads a line, unless the text is no solver's so far.
func (in *lpReader) take(line []byte) bool {
	if !in.active && !in.starts(line) {
		return false
	}
	in.active = true
	if line = bytes.TrimSpace(line); !bytes.HasPrefix(line, []byte("<")) {
		in.readLine(line)
		return true
	}
	for tag := range bytes.SplitAfterSeq(line, []byte(">")) {
		in.readTag(bytes.TrimSpace(tag))
	}
	return true
}

func (in *lpReader) starts(line []byte) bool {
	if !in.allows("lp") || in.boards > 0 {
		return false
	}
	start := bytes.TrimSpace(startOf(line))
	if in.form.kind == "lp" {
		return len(start) > 0 && start[0] != '{' // Gurobi's JSON is read as JSON.
	}
	if !bytes.ContainsAny(start, "xXsSeE") { // Few boards have these, and the rest is slow.
		return false
	}
	_, value, named := variableOn(start)
	_, err := strconv.ParseFloat(string(value), 64)
	return named && err == nil || lpPattern().start.Match(start)
}

func (in *lpReader) readLine(line []byte) {
	start, p := startOf(line), lpPattern()
	if square, value, named := variableOn(start); named {
		in.set(square, value)
		return
	}
	if p.heading.Match(start) {
		in.endSolution()
	}
	if p.stopped.Match(start) {
		in.stopped = in.line
	}
	if p.infeasible.Match(start) {
		in.infeasible = in.line
	}
	in.void = in.void || p.void.Match(start)
}

// readTag reads CPLEX's XML, which has each variable's tag within one line.
func (in *lpReader) readTag(tag []byte) {
	attribute := func(name string) []byte {
		_, rest, _ := bytes.Cut(tag, []byte(" "+name+`="`))
		value, _, _ := bytes.Cut(rest, []byte(`"`))
		return value
	}
	switch name, _, _ := bytes.Cut(bytes.Trim(tag, "<>"), []byte(" ")); string(name) {
	case "CPLEXSolution":
		in.endSolution()
		in.inXML = true
	case "/CPLEXSolution":
		in.inXML = false
	case "variable":
		if square, ok := squareOfVariable(attribute("name")); ok {
			in.set(square, attribute("value"))
		}
	}
}

// variableOn reads a line that has a variable's name and then its value. CBC and GLPK put a number before the name,
// and both have stars for marks.
func variableOn(line []byte) (square board.Square, value []byte, named bool) {
	fields := bytes.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' || r == '*' })
	if len(fields) > 0 && len(bytes.Trim(fields[0], "0123456789")) == 0 {
		fields = fields[1:]
	}
	if len(fields) == 0 {
		return square, nil, false
	}
	if len(fields) > 1 {
		value = fields[1]
	}
	square, named = squareOfVariable(fields[0])
	return square, value, named
}

func squareOfVariable(name []byte) (board.Square, bool) {
	numbers, isVariable := strings.CutPrefix(strings.ToLower(string(name)), "x_")
	rowText, colText, _ := strings.Cut(numbers, "_")
	if !isVariable {
		return board.Square{}, false
	}
	row, rowErr := strconv.ParseUint(rowText, 10, 30)
	col, colErr := strconv.ParseUint(colText, 10, 30)
	return board.Square{Row: int(row), Col: int(col)}, rowErr == nil && colErr == nil
}

func (in *lpReader) set(s board.Square, value []byte) {
	if in.void || in.infeasible > 0 {
		return
	}
	in.firstLine, in.n = cmp.Or(in.firstLine, in.line), max(in.n, s.Row+1, s.Col+1)
	number, err := strconv.ParseFloat(string(value), 64)
	switch isOne := math.Abs(number-1) <= tolerance; {
	case in.n > maxQueens:
		in.fail(in.line, "n must be at most %d", maxQueens)
	case err != nil, !isOne && !(math.Abs(number) <= tolerance):
		in.fail(in.line, "x_%d_%d is %s, but must be 0 or 1", s.Row, s.Col, text.Quote(value))
	case in.taken[s]:
		in.fail(in.line, "x_%d_%d is given twice", s.Row, s.Col)
	case isOne:
		if in.taken == nil {
			in.taken = map[board.Square]bool{}
		}
		in.taken[s] = true
		in.queens = append(in.queens, s)
	}
}

// endSolution passes on what has been read. A board is good however the search ended.
func (in *lpReader) endSolution() {
	switch {
	case in.inXML:
		in.fail(in.line, "the solution is never closed: the text is cut off")
	case in.firstLine > 0:
		in.emit(Placement{Line: in.firstLine, N: max(in.n, in.options.N), Queens: in.queens, Form: "lp"})
	case in.stopped > 0:
		in.stoppedOnLine = in.stopped
	case in.infeasible > 0:
		in.emit(Placement{Line: in.infeasible, None: true})
	}
	in.lpSolution = lpSolution{}
}

func (in *lpReader) finish() {
	in.endSolution()
	if in.active && in.boards == 0 && in.stoppedOnLine == 0 {
		in.fail(in.line, `the solver's text ends with no value of a variable such as x_0_0, and no verdict of "infeasible"`)
	}
}

// readGurobi reads Gurobi's JSON solution, whose numbers were strings before version 10.
func (in *lpReader) readGurobi(members map[string]json.RawMessage) {
	var info struct{ Status json.Number }
	var variables []struct {
		VarName string
		X       json.Number
	}
	err := json.Unmarshal(members["SolutionInfo"], &info)
	if err == nil && members["Vars"] != nil {
		err = json.Unmarshal(members["Vars"], &variables)
	}
	if err != nil {
		in.fail(in.line, "this is not a solution as Gurobi writes it: %v", err)
	}
	for _, v := range variables {
		if square, ok := squareOfVariable([]byte(v.VarName)); ok {
			in.set(square, []byte(v.X))
		}
	}
	const optimal, infeasible, infeasibleOrUnbounded = "2", "3", "4"
	switch info.Status {
	case optimal:
	case infeasible, infeasibleOrUnbounded:
		in.infeasible = in.line
	default:
		in.stopped = in.line
	}
	in.active = true
	in.finish()
}
