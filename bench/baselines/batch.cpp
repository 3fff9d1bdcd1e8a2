// The batched counting search of docs/engines.md, on one thread: the speed that the Go kernels must reach.
//
//   c++ -O3 -std=c++17 -march=skylake-avx512 batch.cpp -o batch     16 lanes
//   c++ -O3 -std=c++17 -march=haswell batch.cpp -o batch            8 lanes
//   batch N     the number of solutions, for N from 6 to 31
#include <immintrin.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

using u32 = uint32_t;
using u64 = uint64_t;

#ifdef __AVX512F__
constexpr int lanes = 16;
using Vec = u32 __attribute__((vector_size(64), aligned(4)));
inline unsigned nonzero(unsigned live, Vec v) { return _mm512_mask_test_epi32_mask(live, (__m512i)v, (__m512i)v); }
inline unsigned equal(unsigned live, Vec a, Vec b) { return _mm512_mask_cmpeq_epi32_mask(live, (__m512i)a, (__m512i)b); }
// Compress in a register and merge into the source: compressing into memory, or zeroing, is slow on some CPUs.
inline Vec compress(unsigned keep, Vec v) { return (Vec)_mm512_mask_compress_epi32((__m512i)v, keep, (__m512i)v); }
#else
constexpr int lanes = 8;
using Vec = u32 __attribute__((vector_size(32), aligned(4)));
const struct Shuffles {
	alignas(32) u32 of[256][8] = {};
	Shuffles() {
		for (int keep = 0; keep < 256; keep++)
			for (int lane = 0, to = 0; lane < 8; lane++)
				if (keep >> lane & 1) of[keep][to++] = lane;
	}
} shuffles;
inline unsigned equal(unsigned live, Vec a, Vec b) { return live & _mm256_movemask_ps((__m256)(a == b)); }
inline unsigned nonzero(unsigned live, Vec v) { return live & ~_mm256_movemask_ps((__m256)(v == 0)); }
inline Vec compress(unsigned keep, Vec v) {
	return (Vec)_mm256_permutevar8x32_epi32((__m256i)v, *(const __m256i*)shuffles.of[keep]);
}
#endif

// A Task is the rows still to fill, top to bottom, and the columns that each may use.
struct Task {
	int rows = 0, row[32];
	u32 allowed[32], freeColumns;
};

// A Level holds the partial boards waiting at one depth. `open` is the columns not yet tried in the next row.
constexpr int batch = 256, endgame = 7;
struct Level {
	alignas(64) u32 cols[2 * batch + 32], left[2 * batch + 32], right[2 * batch + 32], open[2 * batch + 32];
	int size;

	void put(int at, unsigned keep, Vec c, Vec l, Vec r, Vec o) {
		*(Vec*)(cols + at) = compress(keep, c);
		*(Vec*)(left + at) = compress(keep, l);
		*(Vec*)(right + at) = compress(keep, r);
		*(Vec*)(open + at) = compress(keep, o);
	}
} levels[32];

// step gives the newest boards at `depth` one child each. A child survives if its next `ahead` rows each have
// an open square and, when `cover` says that those are all the rows left, each free column has one too.
template <int ahead, bool cover>
void step(const Task& task, int depth) {
	Level &from = levels[depth], &to = levels[depth + 1];
	Vec allowed[ahead], shift[ahead], freeColumns = Vec{} + task.freeColumns;
	for (int j = 0; j < ahead; j++) {
		allowed[j] = Vec{} + task.allowed[depth + 1 + j];
		shift[j] = Vec{} + u32(task.row[depth + 1 + j] - task.row[depth]);
	}
	int end = from.size, kept = std::max(0, end - batch), children = to.size;
	for (int i = kept; i < end; i += lanes) {
		unsigned live = (1u << std::min(lanes, end - i)) - 1;
		Vec c = *(Vec*)(from.cols + i), l = *(Vec*)(from.left + i), r = *(Vec*)(from.right + i), o = *(Vec*)(from.open + i);
		Vec queen = o & -o, untried = o ^ queen, c1 = c | queen, l1 = l | queen, r1 = r | queen;
		Vec next = allowed[0] & ~(c1 | l1 << shift[0] | r1 >> shift[0]), covered = c1 | next;
		unsigned stay = nonzero(live, untried), survive = nonzero(live, next);
		for (int j = 1; j < ahead; j++) {
			Vec later = allowed[j] & ~(c1 | l1 << shift[j] | r1 >> shift[j]);
			survive = nonzero(survive, later);
			covered |= later;
		}
		if (cover) survive = equal(survive, covered, freeColumns);
		from.put(kept, stay, c, l, r, untried);
		to.put(children, survive, c1, l1 << shift[0], r1 >> shift[0], next);
		kept += __builtin_popcount(stay);
		children += __builtin_popcount(survive);
	}
	from.size = kept;
	to.size = children;
}

// count goes deeper whenever a full batch waits there, and drains partial batches from the top down.
u64 count(const Task& task) {
	static void (*const lastSteps[endgame])(const Task&, int) = {
		step<1, true>, step<2, true>, step<3, true>, step<4, true>, step<5, true>, step<6, true>, step<7, true>};
	Level& root = levels[0];
	root.cols[0] = root.left[0] = root.right[0] = 0;
	root.open[0] = task.allowed[0];
	root.size = task.allowed[0] != 0;
	u64 total = 0;
	for (int depth = 0, top = 0;;) {
		int below = task.rows - 1 - depth;
		if (below == 0) {
			total += std::exchange(levels[depth].size, 0);
			if (depth-- == top) return total;
		} else if (depth == top && levels[depth].size == 0) {
			top = ++depth;
		} else if (depth > top && levels[depth].size < batch) {
			depth--;
		} else {
			(below <= endgame ? lastSteps[below - 1] : step<2, false>)(task, depth);
			if (levels[depth + 1].size >= batch) depth++;
		}
	}
}

using Queens = std::vector<std::pair<int, int>>;
int n;

bool safe(const Queens& queens, int row, int col) {
	for (auto [r, c] : queens)
		if (r == row || c == col || abs(r - row) == abs(c - col)) return false;
	return true;
}

// weight is the number of distinct images of a placement if it is the least of them, and otherwise 0.
int weight(const Queens& queens) {
	Queens self;
	int unchanged = 0;
	for (int symmetry = 0; symmetry < 8; symmetry++) {
		Queens image = queens;
		for (auto& [r, c] : image) {
			if (symmetry & 1) r = n - 1 - r;
			if (symmetry & 2) c = n - 1 - c;
			if (symmetry & 4) std::swap(r, c);
		}
		std::sort(image.begin(), image.end());
		if (symmetry == 0) self = image;
		if (image < self) return 0;
		unchanged += image == self;
	}
	return 8 / unchanged;
}

Task remainder(const Queens& queens) {
	Task task;
	u32 freeRows = task.freeColumns = (1u << n) - 1;
	for (auto [r, c] : queens) freeRows &= ~(1u << r), task.freeColumns &= ~(1u << c);
	for (int row = 0; row < n; row++) {
		if (!(freeRows >> row & 1)) continue;
		u32 allowed = 0;
		for (int col = 0; col < n; col++) allowed |= u32(safe(queens, row, col)) << col;
		task.row[task.rows] = row;
		task.allowed[task.rows++] = allowed;
	}
	return task;
}

// cross fills the two central rows (lines 0 and 1) and columns (2 and 3), then counts what remains.
u64 cross(Queens& queens, int line) {
	if (line == 4) {
		int w = weight(queens);
		return w ? w * count(remainder(queens)) : 0;
	}
	bool isRow = line < 2;
	int at = line & 1 ? n - n / 2 : n / 2 - 1;
	for (auto [r, c] : queens)
		if ((isRow ? r : c) == at) return cross(queens, line + 1);
	u64 total = 0;
	for (int other = 0; other < n; other++) {
		int row = isRow ? at : other, col = isRow ? other : at;
		if (!safe(queens, row, col)) continue;
		queens.push_back({row, col});
		total += cross(queens, line + 1);
		queens.pop_back();
	}
	return total;
}

int main(int argc, char** argv) {
	if (argc != 2 || (n = atoi(argv[1])) < 6 || n > 31) {
		fputs("usage: batch N, with N from 6 to 31\n", stderr);
		return 2;
	}
	Queens queens;
	printf("%llu\n", (unsigned long long)cross(queens, 0));
}
