// A recorded search. One pass prepares it, after which the board at any time is found without a replay from the start.
// Time t is the moment after step t, and time 0 is the start.

const Mark = { none: 0, out: 1, given: 2, chosen: 3, forced: 4 };
const markOfKind = { "rule out": Mark.out, place: Mark.chosen, force: Mark.forced };
const stepsPerSnapshot = 64;

function queensOf(marks) {
	const queens = [];
	for (let square = 0; square < marks.length; square++) {
		if (marks[square] >= Mark.given) {
			queens.push(square);
		}
	}
	return queens;
}

// countUpTo returns how many items of a list have a time that is at most the given one. The times must rise.
function countUpTo(list, time, timeOf = item => item) {
	let low = 0;
	let high = list.length;
	while (low < high) {
		const middle = (low + high) >> 1;
		if (timeOf(list[middle]) <= time) {
			low = middle + 1;
		} else {
			high = middle;
		}
	}
	return low;
}

class Run {
	constructor({ name, all, ending, texts, steps }, rule) {
		Object.assign(this, { name, all, ending, texts, steps, rule, length: steps.length });
		this.indexKinds();
		this.isHeuristic = this.times.move.length > 0;
		if (this.isHeuristic) {
			this.takeSnapshots();
		} else {
			this.followLevels();
		}
	}

	step(time) {
		if (time === 0) {
			return { kind: "start", reason: "the board before the first step", clause: "", squares: [], causes: [] };
		}
		const [kind, reason, clause, values, decides, energy, squares, causes] = this.steps[time - 1];
		const texts = this.texts;
		return { kind: texts[kind], reason: texts[reason], clause: texts[clause], values: texts[values], decides, energy, squares, causes };
	}

	// indexKinds lists the times of each kind of step, of the choices, and of the steps with a clause.
	indexKinds() {
		const kinds = ["try", "place", "rule out", "force", "conflict", "undo", "move", "solution", "choice", "clause"];
		this.times = Object.fromEntries(kinds.map(kind => [kind, []]));
		for (let time = 1; time <= this.length; time++) {
			const step = this.step(time);
			this.times[step.kind].push(time);
			if (step.decides) {
				this.times.choice.push(time);
			}
			if (step.clause) {
				this.times.clause.push(time);
			}
		}
	}

	count(kind, time) {
		return countUpTo(this.times[kind], time);
	}

	// followLevels builds the search tree, and finds for each time the latest step whose marks are still on the board.
	// The one before that is latest[its time - 1], and so on back to the start.
	followLevels() {
		const newNode = (parent, opened) =>
			({ parent, opened, depth: parent ? parent.depth + 1 : 0, closed: Infinity, solved: Infinity, children: [] });
		this.root = newNode(null, 0);
		this.nodeAt = [this.root];
		this.latest = new Int32Array(this.length + 1);
		let node = this.root;
		for (let time = 1; time <= this.length; time++) {
			const step = this.step(time);
			this.latest[time] = step.kind in markOfKind && step.squares.length > 0 ? time : this.latest[time - 1];
			if (step.decides) {
				node = newNode(node, time);
				node.parent.children.push(node);
			} else if (step.kind === "undo") {
				this.latest[time] = this.latest[node.opened - 1];
				node.closed = time;
				node = node.parent;
			} else if (step.kind === "solution") {
				for (let above = node; above?.solved === Infinity; above = above.parent) {
					above.solved = time;
				}
			}
			this.nodeAt.push(node);
		}
	}

	// takeSnapshots keeps each row's queen at regular times, since a heuristic takes nothing back.
	takeSnapshots() {
		const queens = new Int32Array(this.rule.n).fill(-1);
		this.snapshots = [];
		for (let time = 0; time <= this.length; time++) {
			this.move(queens, this.step(time));
			if (time % stepsPerSnapshot === 0) {
				this.snapshots.push(queens.slice());
			}
		}
	}

	move(queens, step) {
		if (step.kind === "move" || step.kind === "place") {
			step.squares.forEach(square => { queens[this.rule.row(square)] = square; });
		}
	}

	// takenBack returns the chosen queens that a step takes off the board.
	takenBack(time) {
		const step = this.step(time);
		return step.kind === "undo" && this.step(this.nodeAt[time - 1].opened).kind === "place" ? step.squares : [];
	}

	// marks returns the Mark of each square.
	marks(time) {
		const marks = new Uint8Array(this.rule.n ** 2);
		if (this.isHeuristic) {
			const queens = this.snapshots[Math.floor(time / stepsPerSnapshot)].slice();
			for (let later = time - time % stepsPerSnapshot + 1; later <= time; later++) {
				this.move(queens, this.step(later));
			}
			queens.filter(square => square >= 0).forEach(square => { marks[square] = Mark.chosen; });
		} else {
			for (let earlier = this.latest[time]; earlier > 0; earlier = this.latest[earlier - 1]) {
				const step = this.step(earlier);
				step.squares.forEach(square => { marks[square] ||= markOfKind[step.kind]; });
			}
		}
		this.rule.given.forEach(square => { marks[square] = Mark.given; });
		return marks;
	}
}
