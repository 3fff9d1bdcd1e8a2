// A heuristic's energy curve: the conflicts on its board after each step.

const curveBox = { left: 34, right: 354, top: 8, bottom: 140 };

class CurveView {
	constructor(story, run) {
		this.run = run;
		this.sample();
		const { left, right, top, bottom } = curveBox;
		this.past = svg("path", { class: "past" });
		this.dot = svg("circle", { r: 4 });
		const label = `The conflicts over ${counted(run.length, "step")}, from ${run.step(1).energy} to ${run.step(run.length).energy}`;
		story.append(html("h3", {}, "Energy: conflicts on the board"), svg("svg",
			{ class: "curve", role: "img", "aria-label": label, viewBox: "0 0 360 160" },
			svg("path", { d: `M${left} ${top}V${bottom}H${right}` }),
			svg("text", { class: "last", x: left - 6, y: top }, grouped(this.highest)),
			svg("text", { class: "last", x: left - 6, y: bottom }, 0),
			svg("text", { class: "first", x: left, y: bottom + 12 }, "step 1"),
			svg("text", { class: "last", x: right, y: bottom + 12 }, grouped(run.length)),
			svg("path", { d: this.line(this.times) }), this.past, this.dot));
	}

	// sample keeps the times of the lowest and the highest energy within each pixel's width, so that no peak is lost.
	sample() {
		const energy = time => this.run.step(time).energy;
		const stride = Math.ceil(this.run.length / (curveBox.right - curveBox.left));
		this.times = [];
		this.highest = 1;
		for (let first = 1; first <= this.run.length; first += stride) {
			let [low, high] = [first, first];
			for (let time = first; time < first + stride && time <= this.run.length; time++) {
				low = energy(time) < energy(low) ? time : low;
				high = energy(time) > energy(high) ? time : high;
			}
			this.times.push(Math.min(low, high), Math.max(low, high));
			this.highest = Math.max(this.highest, energy(high));
		}
	}

	point(time) {
		const { left, right, top, bottom } = curveBox;
		const x = left + (right - left) * (time - 1) / Math.max(this.run.length - 1, 1);
		const y = bottom - (bottom - top) * this.run.step(time).energy / this.highest;
		return [x.toFixed(1), y.toFixed(1)];
	}

	line(times) {
		return `M${times.map(time => this.point(time)).join("L")}`;
	}

	show(time) {
		const shown = Math.max(time, 1);
		const [cx, cy] = this.point(shown);
		this.past.setAttribute("d", this.line([...this.times.filter(sampled => sampled < shown), shown]));
		filled(this.dot, { cx, cy, visibility: time > 0 ? "visible" : "hidden" }, []);
	}
}
