// SPDX-License-Identifier: MIT
/* gpu-load BUSY_MS PERIOD_MS SECONDS: a frame-like load on the render engine. */
#include <err.h>

#include "pmu_load.h"

static double positive(const char *text)
{
	char *end;
	double value = strtod(text, &end);

	if (*end || !(value >= 0.001 && value <= 1e6))
		errx(2, "'%s' is not a number from 0.001 to 1000000", text);

	return value;
}

int main(int argc, char **argv)
{
	struct pattern pattern = { 0 };
	uint64_t duration_ns;

	if (argc != 4)
		errx(2, "usage: gpu-load BUSY_MS PERIOD_MS SECONDS");

	pattern.busy_ns = MSECS(positive(argv[1]));
	pattern.period_ns = MSECS(positive(argv[2]));
	duration_ns = SECS(positive(argv[3]));
	if (pattern.busy_ns > pattern.period_ns)
		errx(2, "the busy time is longer than the period");

	/* libigt announces the device that it opens. */
	if (!freopen("/dev/null", "w", stdout))
		err(1, "/dev/null");

	run_pattern(open_gpu(), LOAD_SPIN, pattern, duration_ns);
	return 0;
}
