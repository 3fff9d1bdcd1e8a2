// A SAT solver's clauses: the one of the present step with each literal's value, and those before it.

const literalValues = {
	"+": { name: "true", sign: "✓" },
	"-": { name: "false", sign: "✗" },
	"?": { name: "open", sign: "?" },
};
const recentClauses = 4;

class ClauseView {
	constructor(story, run) {
		this.run = run;
		this.present = html("p", { class: "clause" });
		this.recent = html("ol", { class: "recent" });
		story.append(html("h3", {}, "Clause: ✓ true, ✗ false, ? open"), this.present, html("h3", {}, "Earlier clauses"), this.recent);
	}

	show(time) {
		const { clause, values } = this.run.step(time);
		if (clause) {
			this.present.replaceChildren(...clause.split(" ∨ ").flatMap((literal, i) => {
				const { name, sign } = literalValues[values[i] ?? "-"]; // The empty clause is false.
				return [i > 0 ? " ∨ " : "", html("span", { class: `literal ${name}`, title: name }, `${literal} ${sign}`)];
			}));
		} else {
			this.present.replaceChildren(html("span", { class: "note" }, "This step uses no clause."));
		}
		const before = this.run.count("clause", time - 1);
		const times = this.run.times.clause.slice(Math.max(0, before - recentClauses), before).reverse();
		this.recent.replaceChildren(...times.map(earlier => html("li", {}, `step ${grouped(earlier)}: ${this.run.step(earlier).clause}`)));
	}
}
