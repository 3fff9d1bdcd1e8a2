"use strict";

const units = new Map([
	["ns", 1e-9], ["µs", 1e-6], ["ms", 1e-3], ["s", 1], ["min", 60], ["h", 3600],
	["KiB", 2 ** 10], ["MiB", 2 ** 20], ["GiB", 2 ** 30],
]);
// In a column of ratios to the best, these words stand for 1.
const words = new Map([["fastest", 1], ["tie", 1]]);
const collator = new Intl.Collator("en", {numeric: true});

// valueOf returns the first figure of a cell, such as "12.5 ms", "=2", "1.30x" or "3 of 5", or NaN.
function valueOf(text) {
	const figure = /^(?:at least|at most|over|under)?[=<>≤≥±~ ]*(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)(?:[x%]|$| (\p{L}*))/u.exec(text);
	if (!figure) {
		return words.get(text) ?? NaN;
	}
	return Number(figure[1]) * (units.get(figure[2]) ?? 1);
}

// compare puts figures before words, such as "timeout", and empty cells last in either direction.
function compare(a, b, direction) {
	const byEmptiness = (a.text === "") - (b.text === "");
	const byKind = Number.isNaN(a.value) - Number.isNaN(b.value);
	// The collator also orders counts that are too long for a float.
	return byEmptiness || direction * (byKind || a.value - b.value || collator.compare(a.text, b.text));
}

function sortBy(heading) {
	const table = heading.closest("table");
	const ascending = heading.getAttribute("aria-sort") !== "ascending";
	for (const other of heading.parentElement.cells) {
		other.removeAttribute("aria-sort");
	}
	heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");

	const body = table.tBodies[0];
	const entries = Array.from(body.rows, row => {
		const text = row.cells[heading.cellIndex].textContent;
		return {row, text, value: valueOf(text)};
	});
	entries.sort((a, b) => compare(a, b, ascending ? 1 : -1));
	body.replaceChildren();
	for (const {row} of entries) {
		body.append(row);
	}
}

for (const heading of document.querySelectorAll("th")) {
	heading.addEventListener("click", () => sortBy(heading));
}
