// The search tree as far as it has grown: whole if it is small, or else a window around the present path.

const treeSize = { width: 360, levelHeight: 26, mostLeaves: 40, mostLevels: 10, mostSiblings: 6 };

class TreeView {
	constructor(story, run, rule) {
		this.run = run;
		this.rule = rule;
		const nodes = [run.root, ...run.times.choice.map(time => run.nodeAt[time])];
		const leaves = nodes.filter(node => node.children.length === 0);
		const depth = nodes.reduce((deepest, node) => Math.max(deepest, node.depth), 0);
		this.isWhole = leaves.length <= treeSize.mostLeaves && depth <= treeSize.mostLevels;
		if (this.isWhole) {
			this.layOut(nodes, leaves);
		}
		const height = (Math.min(depth, treeSize.mostLevels) + 1) * treeSize.levelHeight;
		this.element = svg("svg", { class: "tree", role: "img", viewBox: `0 0 ${treeSize.width} ${height}` });
		const note = this.isWhole ? "A node is a choice. Blue is the present path, red has failed, and green has a solution." :
			"The present path in blue, beside the choices tried before it. Red has failed, and green has a solution.";
		story.append(html("h3", {}, "Search tree"), this.element, html("p", { class: "note" }, note));
	}

	// layOut places the leaves side by side, and each parent over its children.
	layOut(nodes, leaves) {
		this.nodes = nodes;
		this.room = treeSize.width / leaves.length;
		leaves.forEach((leaf, place) => { leaf.x = (place + 0.5) * this.room; });
		for (const node of [...nodes].reverse()) {
			node.x ??= (node.children[0].x + node.children.at(-1).x) / 2;
		}
	}

	show(time) {
		this.time = time;
		this.edges = [];
		this.boxes = [];
		if (this.isWhole) {
			this.drawWhole();
		} else {
			this.drawWindow();
		}
		this.element.replaceChildren(...this.edges, ...this.boxes);
		this.element.setAttribute("aria-label", `The search tree, at depth ${this.run.nodeAt[time].depth}`);
	}

	drawWhole() {
		const placeOf = node => ({ x: node.x, level: node.depth });
		for (const node of this.nodes.filter(node => node.opened <= this.time)) {
			this.draw(node, placeOf(node), node.parent && placeOf(node.parent), this.room >= 26);
		}
	}

	// drawWindow gives each of the last levels a row, in which the latest choices stand in their order.
	drawWindow() {
		const path = [];
		for (let node = this.run.nodeAt[this.time]; node && path.length < treeSize.mostLevels; node = node.parent) {
			path.unshift(node);
		}
		const [left, room] = [66, 44];
		let above = { x: left + room * (treeSize.mostSiblings - 1) / 2, level: 0 };
		this.draw(path[0], above, null, true);
		path.forEach((parent, index) => {
			const level = index + 1;
			const tried = countUpTo(parent.children, this.time, child => child.opened);
			const skipped = Math.max(0, tried - treeSize.mostSiblings);
			const places = parent.children.slice(skipped, tried).map((child, slot) => {
				const place = { x: left + slot * room, level };
				this.draw(child, place, above, true);
				return place;
			});
			if (tried > 0) {
				this.aside(0, level, `level ${parent.depth + 1}`);
			}
			if (skipped > 0) {
				this.aside(treeSize.width - 50, level, `${grouped(skipped)} earlier`);
			}
			above = places.at(-1);
		});
	}

	y(level) {
		return (level + 0.5) * treeSize.levelHeight;
	}

	aside(x, level, text) {
		this.boxes.push(svg("text", { class: "aside", x, y: this.y(level), style: "font-size: 9px" }, text));
	}

	draw(node, { x, level }, parentPlace, hasLabel) {
		const y = this.y(level);
		const state = this.state(node);
		if (parentPlace) {
			const edge = node.closed > this.time ? "open" : "closed";
			this.edges.push(svg("line", { class: edge, x1: parentPlace.x, y1: this.y(parentPlace.level), x2: x, y2: y }));
		}
		const label = hasLabel ? this.label(node) : "";
		const [width, height] = hasLabel ? [8 + 5.2 * label.length, 14] : [7, 7];
		this.boxes.push(svg("g", { class: hasLabel ? state : `${state} bare` },
			svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 4 }),
			svg("text", { x, y }, label)));
	}

	state(node) {
		const isRefuted = this.time === this.run.length && this.run.ending === "no solution";
		if (node.solved <= this.time && (node.closed <= this.time || this.run.step(this.time).kind === "solution")) {
			return "solved";
		}
		if (node.closed <= this.time || isRefuted) {
			return "failed";
		}
		return node === this.run.nodeAt[this.time] ? "here" : "open";
	}

	label(node) {
		if (node === this.run.root) {
			return "start";
		}
		const { kind, squares: [square] } = this.run.step(node.opened);
		if (square === undefined) {
			return "aux";
		}
		return `${kind === "rule out" ? "¬" : ""}${this.rule.row(square)},${this.rule.col(square)}`;
	}
}
