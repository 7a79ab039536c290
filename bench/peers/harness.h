// Times another engine, and prints statistics of the sprites in its last frame. anime/measure.go does the same in Go.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <string>
#include <vector>

// Effekseer adds up the intervals between births in a float, which drifts at most birth rates.
// An interval of 5/8192 of a tick adds up exactly, and gives this many births in a tick.
constexpr int birthsPerTick = 1638;
constexpr int lifeInTicks = 60;

// The peers run the fountain at 1/100 of anime's scale, which keeps it inside TimelineFX's ranges.
constexpr double scale = 100;

struct Sprite {
	float x, y, width, depth;
};

inline double cpuSeconds() {
	timespec t;
	clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t);
	return t.tv_sec + t.tv_nsec * 1e-9;
}

// secondsPerTick warms up for two sprite lifetimes, then takes the best of 50 batches of 30 ms or more.
template <class Tick> double secondsPerTick(Tick tick) {
	for (int i = 0; i < 2 * lifeInTicks; i++) tick();
	double best = INFINITY;
	for (int batch = 0; batch < 50; batch++) {
		double start = cpuSeconds(), spent = 0, ticks = 0;
		while (spent < 0.03) {
			tick();
			ticks++;
			spent = cpuSeconds() - start;
		}
		best = std::min(best, spent / ticks);
	}
	return best;
}

// rankError is the mean number of places between a sprite and where an exact sort would put it.
inline double rankError(const std::vector<Sprite> &sprites) {
	std::vector<size_t> order(sprites.size());
	std::iota(order.begin(), order.end(), 0);
	std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) { return sprites[a].depth > sprites[b].depth; });
	double sum = 0;
	for (size_t i = 0; i < order.size(); i++) sum += std::abs(double(order[i]) - i);
	return sum / order.size();
}

// measure prints the nanoseconds per live sprite per tick. It then prints figures that show whether the engines did the same work:
// the live count, the share that moved, the mean height, the RMS of x, the mean width and the rank error.
template <class Tick, class Sprites> void measure(Tick tick, Sprites sprites) {
	double seconds = secondsPerTick(tick);
	std::vector<Sprite> before = sprites();
	tick();
	std::vector<Sprite> after = sprites();
	double n = after.size(), moved = 0, y = 0, xx = 0, width = 0;
	for (size_t i = 0; i < after.size(); i++) {
		moved += i >= before.size() || after[i].y != before[i].y;
		y += after[i].y;
		xx += after[i].x * after[i].x;
		width += after[i].width;
	}
	printf("%g %g %g %g %g %g %g\n", seconds * 1e9 / n, n, moved / n,
	       scale * y / n, scale * std::sqrt(xx / n), scale * width / n, rankError(after));
}
