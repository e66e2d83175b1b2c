// SPDX-License-Identifier: MIT
#include "bench.h"
#include "interval_errors.h"

static const struct pattern sweep[] = {
	{ "1 of 5 ms", MSECS(1), MSECS(5), 0 },
	{ "2.5 of 5 ms", MSECS(2.5), MSECS(5), 0 },
	{ "3 of 10 ms", MSECS(3), MSECS(10), 0 },
	{ "9 of 10 ms", MSECS(9), MSECS(10), 0 },
	{ "0.7 of 6.9 ms", MSECS(0.7), MSECS(6.9), 0 },
	{ "3.3 of 16.7 ms", MSECS(3.3), MSECS(16.7), 0 },
	{ "2 of 20 ms", MSECS(2), MSECS(20), 0 },
	{ "2 of 8 ms, random", MSECS(2), MSECS(8), 1 },
	{ "20 of 40 ms, random", MSECS(20), MSECS(40), 2 },
};

void report(const char *subject, const char *measure, double value)
{
	printf("%s: %s\t%.2f\n", subject, measure, value);
}

double percent(uint64_t part, uint64_t whole)
{
	return 100.0 * (double)part / (double)whole;
}

void run_sweep(const char *subject, double (*measure)(const struct pattern *, uint64_t),
	       uint64_t duration_ns)
{
	const size_t loads = ARRAY_SIZE(sweep);
	double total = 0, worst = 0;

	for (size_t i = 0; i < loads; i++) {
		double error = measure(&sweep[i], duration_ns);

		report(subject, sweep[i].name, error);
		total += fabs(error);
		worst = fmax(worst, fabs(error));
	}

	report(subject, "mean, without sign", total / (double)loads);
	report(subject, "worst", worst);
	report_errors(subject);
}

uint64_t timer_interrupts(void)
{
	FILE *file = fopen("/proc/interrupts", "r");
	const char *count = NULL;
	char line[512];

	igt_assert(file);
	while (!count && fgets(line, sizeof(line), file))
		count = strstr(line, "LOC:");
	igt_assert(count && !fclose(file));

	return strtoull(count + strlen("LOC:"), NULL, 10);
}
