// SPDX-License-Identifier: GPL-2.0-or-later
/* With no argument, lists the tests as "PLATFORM NAME". Given such a pair, runs that test. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rig.h"

static const char *const platforms[] = { "ivb", "skl", "tgl", "dg2", "mtl" };
static struct test *tests, **last_test = &tests;

void add_test(struct test *test)
{
	*last_test = test;
	last_test = &test->next;
}

static void fail(const char *file, int line)
{
	fprintf(stderr, "at %s:%d, after %" PRIu64 " ns\n", file, line, rig.now);
	if (rig.reports)
		fprintf(stderr, "the GPU reported: %s\n", rig.report);
	exit(1);
}

void check_range(const char *file, int line, const char *text, uint64_t value, uint64_t low,
		 uint64_t high)
{
	if (value >= low && value <= high)
		return;

	fprintf(stderr, "%s is %" PRIu64 " (%#" PRIx64 "), not %" PRIu64, text, value, value, low);
	if (high != low)
		fprintf(stderr, " to %" PRIu64, high);
	fputc('\n', stderr);
	fail(file, line);
}

void check_report(const char *file, int line, const char *text)
{
	if (rig.reports != 1 || !strstr(rig.report, text)) {
		fprintf(stderr, "%u reports, not one of \"%s\"\n", rig.reports, text);
		fail(file, line);
	}

	rig.reports = 0;
}

int main(int argc, char **argv)
{
	for (const struct test *test = tests; test; test = test->next) {
		for (unsigned int i = 0; i < ARRAY_SIZE(platforms); i++) {
			if (!(test->platforms & BIT(i)))
				continue;

			if (argc == 1)
				printf("%s %s\n", platforms[i], test->name);
			if (argc != 3 || strcmp(argv[1], platforms[i]) ||
			    strcmp(argv[2], test->name))
				continue;

			power_on(platforms[i]);
			test->run();
			expect_equal(rig.reports, 0);
			power_off();
			return 0;
		}
	}

	if (argc == 1)
		return 0;

	fprintf(stderr, "no such test; with no argument, %s lists them\n", argv[0]);
	return 2;
}
