// The problem's rule, and the drawing of the board. The square (row,col) is the number row*n+col.

class Rule {
	constructor({ n, torus, moves, given, blocked, regions }) {
		Object.assign(this, { n, torus, given, blocked, regions });
		this.moves = moves.flatMap(move => [move, { down: -move.down, across: -move.across, rides: move.rides }]);
		this.regionOf = [];
		regions.forEach(region => region.squares.forEach(square => { this.regionOf[square] = region; }));
	}

	row(square) {
		return Math.floor(square / this.n);
	}

	col(square) {
		return square % this.n;
	}

	// eachAttacked visits the squares that a queen attacks, some perhaps twice.
	eachAttacked(queen, visit) {
		const n = this.n;
		for (const { down, across, rides } of this.moves) {
			let row = this.row(queen);
			let col = this.col(queen);
			do {
				row += down;
				col += across;
				if (this.torus) {
					row = (row % n + n) % n;
					col = (col % n + n) % n;
				}
				if (row < 0 || row >= n || col < 0 || col >= n || row * n + col === queen) {
					break;
				}
				visit(row * n + col);
			} while (rides);
		}
		this.regionOf[queen]?.squares.filter(square => square !== queen).forEach(square => visit(square));
	}
}

// On a larger board a square is a few pixels wide: queens are tiles, and there are no numbers or crosses.
const largestDetailed = 32;

class BoardView {
	constructor(element, rule) {
		this.element = element;
		this.rule = rule;
		this.isDetailed = rule.n <= largestDetailed;
		this.squares = Array.from({ length: rule.n ** 2 }, (_, square) => square);
		this.tints = svg("g");
		this.pieces = svg("g");
		const margin = rule.n * (this.isDetailed ? 0.05 : 0.01);
		const side = margin + rule.n * 1.01;
		element.setAttribute("viewBox", `${-margin} ${-margin} ${side} ${side}`);
		element.style.setProperty("--line", `${Math.max(0.06, rule.n / 300)}px`);
		element.classList.toggle("puzzle", rule.regions.length > 0);
		element.append(
			...(rule.regions.length > 0 ? this.regions() : this.chequers()),
			this.tints,
			...(rule.regions.length > 0 ? this.bordersAndNames() : []),
			svg("path", { class: "border", d: `M0 0H${rule.n}V${rule.n}H0z` }),
			svg("path", { class: "blocked", d: this.repeated(rule.blocked, "m.2 .2h.6v.6h-.6z") }),
			...(this.isDetailed ? this.numbers(margin) : []),
			this.pieces,
		);
	}

	corner(square) {
		return { x: this.rule.col(square), y: this.rule.row(square) };
	}

	// repeated returns a path that draws a shape from the corner of each square.
	repeated(squares, shape) {
		return squares.map(square => `M${this.rule.col(square)} ${this.rule.row(square)}${shape}`).join("");
	}

	// covering returns a path that covers the squares that pass a test, with one rectangle for neighbours in a row.
	covering(isCovered) {
		const n = this.rule.n;
		let path = "";
		for (let row = 0; row < n; row++) {
			for (let col = 0; col < n; col++) {
				const first = col;
				while (col < n && isCovered(row * n + col)) {
					col++;
				}
				if (col > first) {
					path += `M${first} ${row}H${col}v1H${first}z`;
				}
			}
		}
		return path;
	}

	chequers() {
		const isDark = square => this.isDetailed && (this.rule.row(square) + this.rule.col(square)) % 2 === 1;
		return [
			svg("rect", { class: "light", width: this.rule.n, height: this.rule.n }),
			svg("path", { class: "dark", d: this.covering(isDark) }),
		];
	}

	regions() {
		const { regions, regionOf } = this.rule;
		return regions.map(region => svg("path", { fill: region.colour, d: this.covering(square => regionOf[square] === region) }));
	}

	bordersAndNames() {
		const { n, regions, regionOf } = this.rule;
		const differsFrom = offset => this.squares.filter(square => regionOf[square] !== regionOf[square - offset]);
		const name = region => {
			const { x, y } = this.corner(region.squares[0]);
			const size = Math.min(0.22, 1.2 / [...region.name].length);
			return svg("text", { class: "name", x: x + 0.1, y: y + 0.19, style: `font-size: ${size}px` }, region.name);
		};
		return [
			svg("path", { class: "grid", d: this.squares.slice(0, n).map(line => `M${line} 0V${n}M0 ${line}H${n}`).join("") }),
			svg("path", { class: "border", d: this.repeated(differsFrom(1), "v1") + this.repeated(differsFrom(n), "h1") }),
			...(this.isDetailed ? regions.map(name) : []),
		];
	}

	numbers(margin) {
		const size = Math.min(margin * 0.65, 0.6);
		return this.squares.slice(0, this.rule.n).flatMap(line => [
			svg("text", { x: line + 0.5, y: -margin / 2, "font-size": size }, line),
			svg("text", { x: -margin / 2, y: line + 0.5, "font-size": size }, line),
		]);
	}

	show(marks, step, takenBack, isHeuristic) {
		const queens = queensOf(marks);
		const isSolution = step.kind === "solution";
		const showsOpenSquares = !isHeuristic && !isSolution;
		const subjects = isSolution ? queens : step.squares;
		const piece = (square, name) => svg("use", { href: this.isDetailed ? "#queen" : "#tile", class: name, ...this.corner(square) });
		const ring = square => {
			const { x, y } = this.corner(square);
			return svg("circle", { class: "cause", cx: x + 0.5, cy: y + 0.5, r: this.isDetailed ? 0.44 : 1.2 });
		};
		this.tints.replaceChildren(
			svg("path", { class: "shade", d: showsOpenSquares ? this.shade(marks, queens) : "" }),
			svg("path", { class: "subject", d: this.repeated(subjects, "m.05 .05h.9v.9h-.9z") }),
		);
		this.pieces.replaceChildren(
			svg("path", { class: "out", d: showsOpenSquares && this.isDetailed ? this.crosses(marks) : "" }),
			svg("path", { class: "attack", d: this.attacks(marks, queens, step) }),
			...takenBack.map(square => piece(square, "gone")),
			...queens.map(square => piece(square, `queen ${Object.keys(Mark)[marks[square]]}`)),
			...step.causes.map(ring),
		);
		this.element.dataset.kind = step.kind;
		const names = queens.map(square => `(${this.rule.row(square)},${this.rule.col(square)})`);
		this.element.setAttribute("aria-label", `A board with ${queens.length > 0 ? `queens on ${names.join(" ")}` : "no queens"}`);
	}

	shade(marks, queens) {
		const isAttacked = new Uint8Array(marks.length);
		queens.forEach(queen => this.rule.eachAttacked(queen, square => { isAttacked[square] = 1; }));
		return this.covering(square => isAttacked[square] === 1 || (!this.isDetailed && marks[square] === Mark.out));
	}

	crosses(marks) {
		return this.repeated(this.squares.filter(square => marks[square] === Mark.out), "m.35 .35l.3 .3m0-.3l-.3 .3");
	}

	// attacks joins the queens that attack each other, and a single square in question to the causes that attack it.
	attacks(marks, queens, step) {
		const lines = new Set();
		const join = (from, to) => {
			const [a, b] = [this.corner(from), this.corner(to)];
			lines.add(`M${a.x + 0.5} ${a.y + 0.5}L${b.x + 0.5} ${b.y + 0.5}`);
		};
		const subject = step.squares.length === 1 && step.kind !== "move" ? step.squares[0] : -1;
		for (const queen of queens) {
			const isCause = step.causes.includes(queen);
			this.rule.eachAttacked(queen, square => {
				if ((square > queen && marks[square] >= Mark.given) || (isCause && square === subject)) {
					join(queen, square);
				}
			});
		}
		return [...lines].join("");
	}
}
