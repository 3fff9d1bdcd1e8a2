// The clock, its controls, and a panel for each strategy. The other scripts follow this one.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
	const data = JSON.parse(byId("data").textContent);
	const rule = new Rule(data.problem);
	const runs = data.runs.map(run => new Run(run, rule));
	const panels = runs.map(run => new Panel(run, rule));
	showLegend(runs, rule);
	connect(new Clock(panels, Math.max(...runs.map(run => run.length))));
});

const byId = id => document.getElementById(id);
const grouped = new Intl.NumberFormat("en-US").format;
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

// Children that are strings become text, and never markup.
function filled(element, attributes, children) {
	for (const [name, value] of Object.entries(attributes)) {
		element.setAttribute(name, value);
	}
	element.append(...children);
	return element;
}

function html(tag, attributes = {}, ...children) {
	return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
	return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// A Clock says after how many steps every search is shown.
class Clock {
	constructor(panels, last) {
		this.panels = panels;
		this.last = last;
		this.frame = null; // the next one, while it plays
		byId("slider").max = last;
		byId("clock").style.minWidth = `${this.reading(last).length}ch`;
		this.pause();
		this.show(0);
	}

	reading(time) {
		return `step ${grouped(time)} of ${grouped(this.last)}`;
	}

	show(time) {
		this.time = Math.max(0, Math.min(time, this.last));
		byId("slider").value = this.time;
		byId("slider").setAttribute("aria-valuetext", this.reading(this.time));
		byId("clock").textContent = this.reading(this.time);
		this.panels.forEach(panel => panel.show(this.time));
	}

	jump(time) {
		this.pause();
		this.show(time);
	}

	toggle() {
		if (this.frame === null) {
			this.play();
		} else {
			this.pause();
		}
	}

	play() {
		if (this.time === this.last) {
			this.show(0);
		}
		let before = performance.now();
		let due = 1; // The first step comes at once.
		const tick = () => {
			const now = performance.now();
			const seconds = Math.min((now - before) / 1000, 0.25); // A hidden page gets no frames, and so waits.
			before = now;
			due += seconds * byId("speed").value;
			this.show(this.time + Math.floor(due));
			due %= 1;
			if (this.time === this.last) {
				this.pause();
			} else {
				this.frame = requestAnimationFrame(tick);
			}
		};
		this.frame = requestAnimationFrame(tick);
		this.announce("Pause", "off");
	}

	pause() {
		cancelAnimationFrame(this.frame);
		this.frame = null;
		this.announce("Play", "polite");
	}

	// A screen reader hears the reasons only when they come one at a time.
	announce(label, liveness) {
		byId("play").textContent = label;
		document.querySelectorAll(".words").forEach(words => words.setAttribute("aria-live", liveness));
	}
}

function connect(clock) {
	const actions = [
		{ button: "start", key: "Home", act: () => clock.jump(0) },
		{ button: "back", key: "ArrowLeft", act: () => clock.jump(clock.time - 1) },
		{ button: "play", key: " ", act: () => clock.toggle() },
		{ button: "forward", key: "ArrowRight", act: () => clock.jump(clock.time + 1) },
		{ button: "end", key: "End", act: () => clock.jump(clock.last) },
	];
	for (const { button, act } of actions) {
		byId(button).addEventListener("click", act);
	}
	byId("slider").addEventListener("input", event => clock.jump(Number(event.target.value)));
	document.addEventListener("keydown", event => {
		const action = actions.find(({ key }) => key === event.key);
		const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
		const isTaken = event.key === " " && event.target.matches("button, select");
		if (action && !isShortcut && !isTaken) {
			event.preventDefault();
			action.act();
		}
	});
	// A click leaves the focus on Play, so that the space bar then plays and does not repeat the click.
	document.querySelector(".buttons").addEventListener("click", event => {
		const isByMouse = event.detail > 0;
		if (isByMouse) {
			byId("play").focus();
		}
	});

	const speeds = [1, 2, 5, 20, 100, 1000, 10000];
	const patience = 200; // seconds for the whole search
	byId("speed").append(...speeds.map(speed => html("option", { value: speed }, `${counted(speed, "step")}/s`)));
	byId("speed").value = speeds.slice(1).find(speed => clock.last <= speed * patience) ?? speeds.at(-1);
}

// showLegend hides the marks that this page never uses.
function showLegend(runs, rule) {
	const occurs = kind => runs.some(run => run.times[kind].length > 0);
	const isUsed = {
		given: rule.given.length > 0,
		chosen: occurs("place") || occurs("move"),
		forced: occurs("force"),
		attacked: runs.some(run => !run.isHeuristic),
		out: occurs("rule out"),
		blocked: rule.blocked.length > 0,
	};
	for (const item of document.querySelectorAll("#legend [data-for]")) {
		item.hidden = !isUsed[item.dataset.for];
	}
	byId("unequal").hidden = runs.length === 1;
}

// A Panel shows one search.
class Panel {
	constructor(run, rule) {
		this.run = run;
		this.section = byId("run").content.firstElementChild.cloneNode(true);
		this.part("h2").textContent = run.name;
		this.section.setAttribute("aria-label", run.name);
		this.board = new BoardView(this.part(".board"), rule);
		this.views = [];
		if (run.times.clause.length > 0) {
			this.views.push(new ClauseView(this.part(".story"), run));
		}
		if (run.isHeuristic) {
			this.views.push(new CurveView(this.part(".story"), run));
		} else if (run.times.choice.length > 0) {
			this.views.push(new TreeView(this.part(".story"), run, rule));
		}
		document.querySelector("main").append(this.section);
	}

	part(selector) {
		return this.section.querySelector(selector);
	}

	show(clockTime) {
		const time = Math.min(clockTime, this.run.length);
		if (time === this.time) {
			return;
		}
		this.time = time;
		const step = this.run.step(time);
		const marks = this.run.marks(time);
		this.board.show(marks, step, this.run.takenBack(time), this.run.isHeuristic);
		this.views.forEach(view => view.show(time));
		this.part(".kind").dataset.kind = step.kind;
		this.part(".kind").textContent = `${step.kind[0].toUpperCase()}${step.kind.slice(1)}:`;
		this.part(".reason").textContent = step.reason;
		this.part(".ending").dataset.ending = this.run.ending;
		this.part(".ending").textContent = time === this.run.length ? this.ending() : "";
		this.part(".counters").replaceChildren(...this.counters(time, step, marks).map(([name, value]) =>
			html("div", {}, html("dt", {}, name), html("dd", {}, value === undefined ? "–" : grouped(value)))));
	}

	ending() {
		const { ending, all, length, times } = this.run;
		const steps = counted(length, "step");
		switch (ending) {
		case "solved":
			return all ? `Solved: ${counted(times.solution.length, "solution")} in all, in ${steps}.` : `Solved in ${steps}.`;
		case "no solution":
			return `No solution: the search ended after ${steps}.`;
		case "gave up":
			return `Gave up after ${steps}, which proves nothing.`;
		default:
			return `The search goes on past step ${grouped(length)}, the last on this page.`;
		}
	}

	counters(time, step, marks) {
		if (this.run.isHeuristic) {
			return [["moves", this.run.count("move", time)], ["conflicts", step.energy]];
		}
		const counters = [["queens", queensOf(marks).length]];
		const names = { choice: "choices", force: "forced", conflict: "conflicts", undo: "undone" };
		for (const [kind, name] of Object.entries(names)) {
			if (this.run.times[kind].length > 0) {
				counters.push([name, this.run.count(kind, time)]);
			}
		}
		if (this.run.all) {
			counters.push(["solutions", this.run.count("solution", time)]);
		}
		return counters;
	}
}
