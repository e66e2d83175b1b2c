// SPDX-License-Identifier: MIT
/*
 * timeline-errors SVG ACCOUNT: measures perf timechart's picture as a reader would, by its
 * axis, labels and shapes, and compares it with what gpu-phases wrote. Prints the phase, the
 * lane, the drawn and the true mean, and the error: in % for the clock, else in points of the
 * lane's height.
 */
#include <err.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LINE_SIZE 512
/* From a line of the grid to its label. */
#define LABEL_OFFSET 4

static FILE *svg;
static char *line;

struct phase {
	char name[32];
	double left, right;
};

static bool next_line(void)
{
	static size_t size;

	return getline(&line, &size, svg) > 0;
}

static double number_after(const char *text)
{
	const char *at = strstr(line, text);

	if (!at)
		errx(1, "no '%s' in %s", text, line);
	return strtod(at + strlen(text), NULL);
}

static double x_of(double seconds)
{
	double x[2], time[2];
	int labels = 0;

	rewind(svg);
	while (labels < 2 && next_line()) {
		if (!strstr(line, "class=\"lane\"") || !strstr(line, " s</text>"))
			continue;
		x[labels] = number_after(" x=\"") - LABEL_OFFSET;
		time[labels++] = number_after("\">");
	}
	if (labels < 2)
		errx(1, "the picture has no time axis");

	return x[0] + (seconds - time[0]) * (x[1] - x[0]) / (time[1] - time[0]);
}

static double overlap(const struct phase *phase, double x, double width)
{
	return fmax(0, fmin(phase->right, x + width) - fmax(phase->left, x));
}

/* The area within the phase of the current line's shape: a bar, or an outline of merged ones. */
static double area(const struct phase *phase)
{
	char *step = strstr(line, " d=\"M0 0");
	double x = 0, height = 0, sum = 0;

	if (!step)
		return overlap(phase, number_after(" x=\""), number_after(" width=\"")) *
		       number_after(" height=\"");

	for (step += strlen(" d=\"M0 0"); *step == 'H';) {
		double next = strtod(step + 1, &step);

		sum += overlap(phase, x, next - x) * height;
		x = next;
		if (*step != 'V')
			errx(1, "cannot read the outline %s", line);
		height = -strtod(step + 1, &step);
	}

	return sum;
}

/* The share of the phase in which the CPUs' lanes show its process, or merged runs of any. */
static double cpu_mean(const struct phase *phase)
{
	double x = 0, sum = 0, height = 0, bottom = 0;
	char title[64];

	snprintf(title, sizeof(title), " %s running ", phase->name);
	rewind(svg);
	while (next_line()) {
		if (strstr(line, "class=\"cpu\"")) {
			height = number_after(" height=\"");
			bottom = number_after(" y=\"") + height;
		}
		if (strstr(line, "<path class=\"sample\"") && number_after("(0,") <= bottom)
			sum += area(phase) / height;
		if (strstr(line, "<g transform="))
			x = number_after("translate(");
		if (!strstr(line, title))
			continue;
		while (next_line() && !strstr(line, "<rect "))
			;
		sum += overlap(phase, x, number_after(" width=\""));
	}

	return 100 * sum / (phase->right - phase->left);
}

/* Of the first GPU, and its first GT. */
static bool find_lane(const char *event)
{
	char plain[64], first_gt[64];

	snprintf(plain, sizeof(plain), "/%s/</title>", event);
	snprintf(first_gt, sizeof(first_gt), "/%s-gt0/</title>", event);
	rewind(svg);
	while (next_line())
		if (strstr(line, plain) || strstr(line, first_gt))
			return next_line();

	return false;
}

/* Reads the lane whose label is the current line. Where it has no bar, it is 0. */
static double lane_mean(struct phase phase)
{
	double scale = number_after("(0 to "), sum = 0;

	/* As in gpu-phases. */
	if (strstr(line, " MHz)")) {
		double margin = (phase.right - phase.left) / 10;

		phase.left += margin;
		phase.right -= margin;
	}

	next_line();
	scale /= number_after(" height=\"");
	while (next_line() && !strstr(line, "</g>"))
		if (!strstr(line, "class=\"gap\""))
			sum += area(&phase) * scale;

	return sum / (phase.right - phase.left);
}

static void compare(const struct phase *phase, const char *event, double truth)
{
	double drawn, whole = 100;

	if (!strcmp(event, "cpu")) {
		drawn = cpu_mean(phase);
	} else if (find_lane(event)) {
		whole = strstr(line, " MHz)") && truth > 0 ? truth : number_after("(0 to ");
		drawn = lane_mean(*phase);
	} else {
		return;
	}

	printf("%s\t%s\t%.2f\t%.2f\t%.2f\n", phase->name, event, drawn, truth,
	       100 * (drawn - truth) / whole);
}

int main(int argc, char **argv)
{
	struct phase phase = { 0 };
	char row[LINE_SIZE];
	FILE *account;

	if (argc != 3)
		errx(2, "usage: timeline-errors SVG ACCOUNT");
	svg = fopen(argv[1], "r");
	account = fopen(argv[2], "r");
	if (!svg || !account)
		err(1, "%s", argv[svg ? 2 : 1]);

	while (fgets(row, sizeof(row), account)) {
		char *rest = row, *word = strsep(&rest, " ");
		const char *name = rest && !strcmp(word, "phase") ? strsep(&rest, " ") : NULL;

		if (!rest)
			errx(1, "%s: '%s' has no value", argv[2], word);
		if (name) {
			snprintf(phase.name, sizeof(phase.name), "%s", name);
			phase.left = x_of(strtod(rest, &rest));
			phase.right = x_of(strtod(rest, NULL));
		} else {
			compare(&phase, word, strtod(rest, NULL));
		}
	}

	return 0;
}
