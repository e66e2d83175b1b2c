// SPDX-License-Identifier: MIT
/*
 * gpu-phases SECONDS [ACCOUNT]: a game that is bound by the CPU, then by the GPU, then
 * throttled if the GPU can be, then idle, for SECONDS each. Each phase is a process of that
 * name. ACCOUNT gets the ground truth for each, as timeline-errors reads them; a
 * part load then lasts long enough to be compared with them, if busyness is sampled.
 */
#include <err.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

#include "pmu_draw.h"
#include "pmu_event.h"
#include "pmu_throttle.h"

/*
 * Sampling gets each start and end of a frame wrong by 5 ms / sqrt(6), and a second has 80 of
 * them. After this long, two points of busyness are four standard errors.
 */
#define SAMPLED_PART_LOAD_SECS 14

static const struct phase {
	const char *name;
	uint64_t cpu_ns; /* for each frame, while the GPU draws it */
	uint32_t vertices;
	bool part_load, throttled;
} phases[] = {
	{ "cpu-bound", MSECS(25), 300000, true, false },
	{ "gpu-bound", MSECS(2), 3000000, false, false },
	{ "throttled", MSECS(2), 3000000, false, true },
	{ "idle", 0, 0, false, false },
};

static void compute_for(uint64_t ns)
{
	/* These take the guest's time, but hardly any of the host's. */
	for (uint64_t end = now_ns() + ns; now_ns() < end;)
		for (int i = 0; i < 100; i++)
			__asm__ volatile(".rept 400; nop; .endr");
}

static void play(int i915, const struct phase *phase, uint64_t end)
{
	const struct draw draw = { .vertices = phase->vertices };
	struct load load;

	if (!phase->vertices) {
		sleep_until(end);
		return;
	}

	load = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);
	while (now_ns() < end) {
		submit_commands(&load, emit_draw(&load, load.batch, draw), -1);
		compute_for(phase->cpu_ns);
		stop_load(&load);
	}
	destroy_load(&load);
}

static long switches(void)
{
	struct rusage usage;

	igt_assert(!getrusage(RUSAGE_SELF, &usage));
	return usage.ru_nvcsw;
}

static pid_t start_phase(int i915, const struct phase *phase, uint64_t end)
{
	pid_t pid = fork();

	if (pid < 0)
		err(1, "fork");
	if (pid)
		return pid;

	prctl(PR_SET_NAME, phase->name);
	/* A task's row starts at its first switch, and a short sleep can end without one. */
	for (long before = switches(); switches() == before;)
		sleep_for(USECS(50));
	play(i915, phase, end);
	_exit(0);
}

/* Returns the CPU time that the process took. */
static double reap(pid_t pid)
{
	siginfo_t child = { 0 };
	struct timespec used;
	clockid_t clock;

	if (waitid(P_PID, (id_t)pid, &child, WEXITED | WNOWAIT) || child.si_status ||
	    clock_getcpuclockid(pid, &clock) || clock_gettime(clock, &used))
		errx(1, "a phase failed");
	waitpid(pid, NULL, 0);

	return 1e9 * (double)used.tv_sec + (double)used.tv_nsec;
}

static double mean_clock(const struct probe_account *account)
{
	double awake =
		(double)(account->time_ns - account_sleep_ns(account) - account->suspended_ns);

	return awake > 0 && account->engine[PROBE_RENDER].busy_ns ?
		       (double)account->gt[0].actual_mhz_ns / awake :
		       0;
}

static void write_account(FILE *file, const struct probe_account *account, double cpu_ns,
			  double mhz)
{
	const struct probe_gt_account *gt = &account->gt[0];
	double ns = (double)account->time_ns;
	const struct {
		const char *event;
		double value;
	} rows[] = {
		{ "cpu", 100 * cpu_ns / ns },
		{ "rcs0-busy", 100 * (double)account->engine[PROBE_RENDER].busy_ns / ns },
		{ "rc6-residency",
		  100 * (double)(account_sleep_ns(account) + account->suspended_ns) / ns },
		{ "actual-frequency", mhz },
		{ "energy", (double)account->energy_nj / ns },
		{ "throttle-time", 100 * (double)gt->throttled_ns / ns },
		{ "throttle-thermal-time",
		  100 * (double)gt->throttle_reason_ns[THROTTLE_THERMAL_BIT] / ns },
		{ "ia-vertices", 1e9 * (double)account->statistics[PROBE_IA_VERTICES] / ns },
	};

	for (size_t i = 0; i < ARRAY_SIZE(rows); i++)
		fprintf(file, "%s %.3f\n", rows[i].event, rows[i].value);
}

static void run_phase(int i915, const struct phase *phase, uint64_t ns, FILE *file)
{
	struct probe_account whole = account_now(), middle;
	uint64_t start = now_ns(), end;
	double cpu_ns;
	pid_t pid;

	if (phase->throttled)
		emulator()->throttle_reasons[0] = 1 << THROTTLE_THERMAL_BIT;
	pid = start_phase(i915, phase, start + ns);

	/* A bar of the clock can span two phases, so a tenth is left out at each end. */
	sleep_until(start + ns / 10);
	middle = account_now();
	sleep_until(start + ns - ns / 10);
	middle = account_since(middle);

	cpu_ns = reap(pid);
	if (phase->throttled)
		emulator()->throttle_reasons[0] = 0;
	whole = account_since(whole);
	end = now_ns();

	fprintf(file, "phase %s %.6f %.6f\n", phase->name, (double)start / 1e9, (double)end / 1e9);
	write_account(file, &whole, cpu_ns, mean_clock(&middle));
}

int main(int argc, char **argv)
{
	double seconds = 0;
	char *rest = NULL;
	FILE *file;
	int i915;

	if (argc == 2 || argc == 3)
		seconds = strtod(argv[1], &rest);
	if (!rest || *rest || !(seconds >= 0.1 && seconds <= 1e6))
		errx(2, "usage: gpu-phases SECONDS [ACCOUNT], with SECONDS from 0.1 to 1000000");
	if (!emulator())
		errx(1, "this needs the emulated GPU");

	file = fopen(argc == 3 ? argv[2] : "/dev/null", "w");
	/* libigt announces the device that it opens. */
	if (!file || !freopen("/dev/null", "w", stdout))
		err(1, "%s", argc == 3 ? argv[2] : "/dev/null");

	i915 = open_gpu();
	for (const struct phase *phase = phases; phase < phases + ARRAY_SIZE(phases); phase++) {
		const bool sampled = argc == 3 && phase->part_load && gen_of(i915) < 8;

		if (!phase->throttled || has_event(i915, "throttle-time"))
			run_phase(i915, phase,
				  SECS(fmax(seconds, sampled * SAMPLED_PART_LOAD_SECS)), file);
	}

	return fclose(file) != 0;
}
