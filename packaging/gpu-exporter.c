// SPDX-License-Identifier: GPL-2.0-only
/* Counts with perf stat for a while, and writes the result for node_exporter's textfile collector. */
#include <stdlib.h>
#include <string.h>

#include <glib.h>
#include <glib/gstdio.h>

/* No path of a cgroup has two slashes in a row. */
#define SEPARATOR "<//>"

enum column { COUNT, UNIT, EVENT, CGROUP, RUNTIME_NS, PERCENT, METRIC, METRIC_NAME, COLUMNS };

/* The samples of each metric have to stand together. */
struct metrics {
	GString *busy, *power, *estimate;
};

/* The last event's. A row with a further metric has none of its own. */
struct subject {
	char *gpu, *cgroup;
	double seconds;
};

static void add_label(GString *samples, const char *name, const char *value)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autofree char *valid = g_utf8_make_valid(value, -1);

	g_string_append(text, valid);
	g_string_replace(text, "\\", "\\\\", 0);
	g_string_replace(text, "\"", "\\\"", 0);
	g_string_append_printf(samples, ",%s=\"%s\"", name, text->str);
}

static void add_sample(GString *samples, const char *metric, const struct subject *of,
		       const char *engine, double amount)
{
	g_string_append_printf(samples, "%s{gpu=\"%s\"", metric, of->gpu);
	if (engine)
		add_label(samples, "engine", engine);
	if (of->cgroup)
		add_label(samples, "cgroup", of->cgroup);
	g_string_append_printf(samples, "} %g\n", amount / of->seconds);
}

static void add_event(struct metrics *metrics, struct subject *of, char **row)
{
	g_auto(GStrv) parts = g_strsplit(row[EVENT], "/", -1);
	double count = g_ascii_strtod(row[COUNT], NULL);

	/* A count can also be "<not supported>". */
	if (g_strv_length(parts) != 3 || !g_ascii_isdigit(*row[COUNT]))
		return;

	g_free(of->gpu);
	g_clear_pointer(&of->cgroup, g_free);
	of->gpu = g_strdup(parts[0]);
	of->seconds = g_ascii_strtod(row[RUNTIME_NS], NULL) / 1e9;
	if (g_str_has_suffix(parts[1], "-busy")) {
		/* perf gives the root cgroup no name. */
		of->cgroup = g_strdup(*row[CGROUP] ? row[CGROUP] : "/");
		*strchr(parts[1], '-') = '\0';
		add_sample(metrics->busy, "gpu_engine_busy_ratio", of, parts[1], count / 1e9);
	} else if (g_str_equal(parts[1], "energy")) {
		add_sample(metrics->power, "gpu_power_watts", of, NULL, count);
	}
}

static GString *new_samples(const char *name, const char *help)
{
	GString *samples = g_string_new(NULL);

	g_string_printf(samples, "# HELP %s %s\n# TYPE %s gauge\n", name, help, name);
	return samples;
}

static char *to_prometheus(const char *csv)
{
	g_autoptr(GString) busy = new_samples(
		"gpu_engine_busy_ratio", "Share of the time that an engine worked for a cgroup.");
	g_autoptr(GString) power = new_samples("gpu_power_watts", "Mean power of a GPU.");
	g_autoptr(GString) estimate =
		new_samples("gpu_power_estimate_watts",
			    "A GPU's power times a cgroup's share of its busy time.");
	g_auto(GStrv) lines = g_strsplit(csv, "\n", -1);
	struct metrics metrics = { busy, power, estimate };
	struct subject of = { 0 };

	for (char **line = lines; *line; line++) {
		g_auto(GStrv) row = g_strsplit(*line, SEPARATOR, -1);

		if (g_strv_length(row) != COLUMNS)
			continue;
		if (*row[EVENT])
			add_event(&metrics, &of, row);
		else if (of.gpu && g_str_has_suffix(row[METRIC_NAME], "_energy_estimate"))
			add_sample(metrics.estimate, "gpu_power_estimate_watts", &of, NULL,
				   g_ascii_strtod(row[METRIC], NULL));
	}
	g_free(of.gpu);
	g_free(of.cgroup);
	return g_strconcat(busy->str, power->str, estimate->str, NULL);
}

/* perf's own messages go to standard error. */
static char *count(const char *perf, const char *cgroups, int seconds, GError **error)
{
	/* The root cgroup stands for all clients, and makes sure that something matches. */
	g_autofree char *pattern = g_strconcat("^$,", cgroups, NULL);
	g_autofree char *time = g_strdup_printf("%d", seconds);
	const char *const command[] = {
		perf,
		"stat",
		"-a",
		"--log-fd",
		"1",
		"-x",
		SEPARATOR,
		"-M",
		"gpu_busy,gpu_power",
		"--for-each-cgroup",
		pattern,
		"--",
		"sleep",
		time,
		NULL,
	};
	g_autofree char *csv = NULL;
	int status;

	if (!g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &csv, NULL,
			  &status, error) ||
	    !g_spawn_check_wait_status(status, error))
		return NULL;
	return to_prometheus(csv);
}

int main(int argc, char **argv)
{
	const char *perf = "perf_i915",
		   *cgroups = "\\(docker\\|libpod\\|containerd\\|crio\\)-[0-9a-f]*\\.scope$";
	int seconds = 15;
	const GOptionEntry options[] = {
		{ "cgroups", 0, 0, G_OPTION_ARG_FILENAME, &cgroups,
		  "Patterns as grep's, with commas between (default: containers)", "PATTERNS" },
		{ "seconds", 0, 0, G_OPTION_ARG_INT, &seconds, "How long to count (default: 15)",
		  "N" },
		{ "perf", 0, 0, G_OPTION_ARG_FILENAME, &perf,
		  "The patched perf (default: perf_i915)", "PROGRAM" },
		G_OPTION_ENTRY_NULL
	};
	g_autoptr(GOptionContext) context = g_option_context_new("FILE.prom");
	g_autoptr(GError) error = NULL;
	g_autofree char *text = NULL;

	g_option_context_add_main_entries(context, options, NULL);
	if (!g_option_context_parse(context, &argc, &argv, &error) || argc != 2 || seconds < 1 ||
	    !g_str_has_suffix(argv[1], ".prom")) {
		g_printerr("gpu-exporter: %s (see --help)\n",
			   error ? error->message : "give one FILE.prom, and at least a second");
		return 2;
	}

	/* With another locale, perf could write decimal commas. */
	g_setenv("LC_ALL", "C", TRUE);
	text = count(perf, cgroups, seconds, &error);
	if (text && g_file_set_contents(argv[1], text, -1, &error))
		return EXIT_SUCCESS;

	/* Prometheus would take the old figures for new. */
	g_unlink(argv[1]);
	g_printerr("gpu-exporter: %s\n", error->message);
	return EXIT_FAILURE;
}
