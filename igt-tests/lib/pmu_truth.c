// SPDX-License-Identifier: MIT
#include "pmu_event.h"
#include "pmu_load.h"
#include "pmu_throttle.h"
#include "pmu_truth.h"

#define SAMPLING_PERIOD_NS 5e6
#define STAMP_ROUNDING_NS 1e3 /* a few ticks of the GuC's clock */
#define LATENCY_NS 1e6 /* of an interrupt and its tasklet, on a debug kernel */

struct gpu_traits find_traits(int i915)
{
	struct gpu_traits gpu = { .gts = count_gts(i915),
				  .stamps_batches = gen_of(i915) >= 8,
				  .skips_samples = gem_using_guc_submission(i915),
				  .linger_ns = linger_ns(i915) };

	for (unsigned int gt = 0; gt < gpu.gts; gt++) {
		int dir = igt_sysfs_gt_open(i915, (int)gt);

		igt_sysfs_scanf(dir, "rps_RPn_freq_mhz", "%u", &gpu.min_mhz[gt]);
		igt_sysfs_scanf(dir, "rps_RP0_freq_mhz", "%u", &gpu.max_mhz[gt]);
		close(dir);
	}

	return gpu;
}

double top_rate(uint64_t config)
{
	switch (config_counter(config)) {
	case I915_PMU_ACTUAL_FREQUENCY:
	case I915_PMU_REQUESTED_FREQUENCY:
		return 3000;
	case I915_PMU_ENERGY:
		return 1000e6;
	case I915_PMU_FAN:
		return 2 * 10000 / 60.0;
	case I915_PMU_IA_VERTICES ... I915_PMU_MESH_PRIMITIVES:
		return 1e13;
	default:
		return 1.01e9;
	}
}

static struct bounds around(uint64_t count, double below, double above)
{
	return (struct bounds){ (double)count - below, (double)count + above };
}

/* What a GT did. The tests load one engine at a time, so the engines' times add up. */
struct work {
	uint64_t busy_ns, batches;
	uint64_t awake_ns; /* out of RC6 */
	uint64_t idle_ns; /* of that, with no engine busy */
};

static unsigned int gt_of(const struct gpu_traits *gpu, unsigned int engine)
{
	const unsigned int class = engine / PROBE_ENGINE(1, 0);

	return gpu->gts > 1 && class != I915_ENGINE_CLASS_RENDER &&
	       class != I915_ENGINE_CLASS_COPY && class != I915_ENGINE_CLASS_COMPUTE;
}

static struct work work_of(const struct gpu_traits *gpu, const struct probe_account *truth,
			   unsigned int gt)
{
	struct work work = { .awake_ns = truth->time_ns - gt_sleep_ns(&truth->gt[gt]) };

	for (unsigned int engine = 0; engine < PROBE_ENGINES; engine++) {
		if (gt_of(gpu, engine) == gt) {
			work.busy_ns += truth->engine[engine].busy_ns;
			work.batches += truth->engine[engine].batches;
		}
	}
	if (work.busy_ns > work.awake_ns)
		work.busy_ns = work.awake_ns;
	work.idle_ns = work.awake_ns - work.busy_ns;

	return work;
}

/*
 * Four standard errors. With one sample in each period, only a period in which the state
 * changes can be wrong, with a deviation of half of it at most. A batch makes two changes.
 */
static double sampling_error_ns(uint64_t batches)
{
	return 4 * SAMPLING_PERIOD_NS / 2 * sqrt(2 * (double)batches);
}

static const struct probe_engine_account *engine_of(uint64_t config,
						    const struct probe_account *truth)
{
	return &truth->engine[PROBE_ENGINE(config >> I915_PMU_CLASS_SHIFT,
					   config >> I915_PMU_SAMPLE_BITS & 0xff)];
}

uint64_t true_batch_time(uint64_t config, const struct probe_account *truth)
{
	return engine_of(config, truth)->batch_ns;
}

bool true_state_time(uint64_t config, const struct probe_account *truth, uint64_t *ns)
{
	const struct probe_gt_account *gt = &truth->gt[config >> __I915_PMU_GT_SHIFT];
	const uint64_t counter = config_counter(config);
	const uint64_t unit = counter - I915_PMU_UNIT_ACTIVE(0, 0);

	if (config < __I915_PMU_OTHER(0)) {
		const struct probe_engine_account *engine = engine_of(config, truth);
		const uint64_t times[] = { [I915_SAMPLE_BUSY] = engine->busy_ns,
					   [I915_SAMPLE_WAIT] = engine->event_wait_ns,
					   [I915_SAMPLE_SEMA] = engine->semaphore_ns };

		*ns = times[config & I915_PMU_SAMPLE_MASK];
		return true;
	}

	switch (counter) {
	case I915_PMU_THROTTLE_TIME:
		*ns = gt->throttled_ns;
		return true;
	case I915_PMU_THROTTLE_PROCHOT_TIME ... I915_PMU_THROTTLE_PL2_TIME:
		*ns = gt->throttle_reason_ns
			      [throttle_reasons[counter - I915_PMU_THROTTLE_PROCHOT_TIME].bit];
		return true;
	case I915_PMU_UNIT_ACTIVE(0, 0)... I915_PMU_UNIT_ACTIVE(I915_PMU_INSTDONE_ROW, 31):
		*ns = truth->unit_active_ns[unit / 32][unit % 32];
		return true;
	default:
		return false;
	}
}

/* What has never happened is never sampled. What has can still be held, for two periods. */
static struct bounds sampled_time(uint64_t config, uint64_t batches,
				  const struct interval *interval)
{
	uint64_t true_ns, ever_ns;
	double error_ns;

	igt_assert(true_state_time(config, &interval->truth, &true_ns) &&
		   true_state_time(config, &interval->history, &ever_ns));
	if (!ever_ns)
		return around(0, 0, 0);

	error_ns = true_ns ? sampling_error_ns(batches + 1) : 2 * SAMPLING_PERIOD_NS;
	error_ns += (double)interval->stalled_ns;

	return around(true_ns, error_ns, error_ns);
}

/* A limit that begins on a GT with no work can fall among skipped samples. */
static struct bounds throttle_time(uint64_t config, const struct gpu_traits *gpu,
				   const struct interval *interval, unsigned int gt)
{
	const struct work work = work_of(gpu, &interval->truth, gt);
	struct bounds bounds = sampled_time(config, work.batches, interval);

	if (gpu->skips_samples)
		bounds.least -= (double)interval->truth.gt[gt].throttled_idle_ns;

	return bounds;
}

static struct bounds engine_time(uint64_t config, const struct gpu_traits *gpu,
				 const struct interval *interval)
{
	const struct probe_engine_account *engine = engine_of(config, &interval->truth);

	/* A batch is stamped before it starts, and when the CPU has come round to its end. */
	if ((config & I915_PMU_SAMPLE_MASK) == I915_SAMPLE_BUSY && gpu->stamps_batches)
		return around(engine->busy_ns, STAMP_ROUNDING_NS * (double)(engine->batches + 1),
			      fmin((double)interval->truth.cpu_instructions,
				   LATENCY_NS * (double)(engine->batches + 1)) +
				      (double)interval->stalled_ns);

	return sampled_time(config, engine->batches, interval);
}

/*
 * A GT is unparked whenever an engine is busy. It is unparked and yet asleep only while the
 * driver has still to submit or retire, which takes the CPU an instruction a nanosecond, and
 * while it lingers after a batch. Buffers in use on the second GT keep the first unparked too.
 */
static struct bounds unparked_time(const struct gpu_traits *gpu, const struct interval *interval,
				   unsigned int gt)
{
	const struct probe_account *truth = &interval->truth;
	const struct work own = work_of(gpu, truth, gt);
	uint64_t most_ns = truth->cpu_instructions;

	for (unsigned int other = gt; other < gpu->gts; other++) {
		const struct work work = work_of(gpu, truth, other);

		most_ns += work.awake_ns + work.batches * gpu->linger_ns;
	}

	return (struct bounds){
		(double)own.busy_ns,
		fmin((double)most_ns,
		     (double)(truth->time_ns + interval->skew_ns - interval->parked_ns)),
	};
}

/*
 * The event runs while the GT is unparked, and the ground truth while it is out of RC6. They
 * have the busy time in common; in the rest of either, the clock is somewhere in its range.
 */
static struct bounds frequency(uint64_t true_mhz_ns, const struct gpu_traits *gpu,
			       const struct interval *interval, unsigned int gt)
{
	const struct work work = work_of(gpu, &interval->truth, gt);
	const double min = gpu->min_mhz[gt], max = gpu->max_mhz[gt];
	const double only_truth_ns = (double)work.idle_ns;
	const double only_event_ns = (double)interval->unparked_ns[gt] - (double)work.busy_ns;
	/* The count is rounded down to MHz times seconds. */
	const double error = (max - min) * sampling_error_ns(work.batches) + 1e9;

	return (struct bounds){
		((double)true_mhz_ns + only_event_ns * min - only_truth_ns * max - error) / 1e9,
		((double)true_mhz_ns + only_event_ns * max - only_truth_ns * min + error) / 1e9,
	};
}

/*
 * A parked GT counts as asleep, even while it is awake for forcewake. The count is corrected
 * once the GT is unparked, so it may also have been ahead at the start of the interval.
 */
static struct bounds sleep_time(uint64_t true_ns, struct work work, const struct interval *interval)
{
	return around(true_ns, (double)(FORCEWAKE_TAIL_NS + interval->skew_ns),
		      (double)(work.idle_ns + interval->skew_ns));
}

/* The counter's unit is 2^-14 J at most, and it is behind by what was used since its last step. */
static struct bounds energy(const struct interval *interval)
{
	const double error_uj =
		1e6 / (1 << 14) + 1 + top_rate(I915_PMU_ENERGY) * (double)interval->skew_ns / 1e9;

	return around(interval->truth.energy_nj / 1000,
		      error_uj + (double)interval->unstepped_nj[1] / 1000,
		      error_uj + (double)interval->unstepped_nj[0] / 1000);
}

/* A pulse can come between the card's waking and the driver's noticing. */
static struct bounds fan(const struct interval *interval)
{
	const double error = ceil(top_rate(I915_PMU_FAN) * (double)interval->skew_ns / 1e9);

	return around(interval->truth.fan_pulses, error + (double)interval->truth.resumes, error);
}

static uint64_t true_level(const char *name)
{
	const struct probe_levels levels = account_now().levels;

	if (!strcmp(name, "temperature"))
		return levels.degrees;

	igt_assert_f(!strcmp(name, "voltage"), "no ground truth for %s\n", name);
	return (levels.microvolts + 500) / 1000;
}

void assert_true_level(const char *name, int fd)
{
	const uint64_t before = true_level(name), level = read_event(fd), after = true_level(name);

	igt_assert_f((before <= level && level <= after) || (after <= level && level <= before),
		     "%s is %" PRIu64 ", not from %" PRIu64 " to %" PRIu64 "\n", name, level,
		     before, after);
}

struct bounds true_bounds(uint64_t config, const struct gpu_traits *gpu,
			  const struct interval *interval)
{
	const unsigned int id = (unsigned int)(config >> __I915_PMU_GT_SHIFT);
	const struct probe_account *truth = &interval->truth;
	const struct probe_gt_account *gt = &truth->gt[id];
	const struct work work = work_of(gpu, truth, id);
	const uint64_t counter = config_counter(config);

	switch (counter) {
	case I915_PMU_ACTUAL_FREQUENCY:
		return frequency(gt->actual_mhz_ns, gpu, interval, id);
	case I915_PMU_REQUESTED_FREQUENCY:
		return frequency(gt->requested_mhz_ns, gpu, interval, id);
	case I915_PMU_INTERRUPTS:
		return around(truth->interrupts, 0, 0);
	case I915_PMU_SOFTWARE_GT_AWAKE_TIME:
		return unparked_time(gpu, interval, id);
	case I915_PMU_RC6_RESIDENCY:
		return sleep_time(gt_sleep_ns(gt), work, interval);
	case I915_PMU_RC6P_RESIDENCY:
		return sleep_time(gt->sleep_ns[PROBE_RC6P], work, interval);
	case I915_PMU_RC6PP_RESIDENCY:
		return sleep_time(gt->sleep_ns[PROBE_RC6PP], work, interval);
	case I915_PMU_ENERGY:
		return energy(interval);
	case I915_PMU_FAN:
		return fan(interval);
	/* The hardware also sees the routine resets, and one recovery as several. */
	case I915_PMU_RESETS:
		return (struct bounds){ 0, (double)gt->full_resets };
	case I915_PMU_ENGINE_RESETS:
		return (struct bounds){ 0, (double)gt->engine_resets };
	case I915_PMU_THROTTLE_TIME:
	case I915_PMU_THROTTLE_PROCHOT_TIME ... I915_PMU_THROTTLE_PL2_TIME:
		return throttle_time(config, gpu, interval, id);
	case I915_PMU_IA_VERTICES ... I915_PMU_CS_INVOCATIONS:
		return around(truth->statistics[counter - I915_PMU_IA_VERTICES], 0, 0);
	case I915_PMU_TASK_INVOCATIONS ... I915_PMU_MESH_PRIMITIVES:
		return around(truth->statistics[PROBE_TASK_INVOCATIONS + counter -
						I915_PMU_TASK_INVOCATIONS],
			      0, 0);
	case I915_PMU_STATISTICS_LOST:
		return around(0, 0, 0);
	case I915_PMU_UNIT_ACTIVE(0, 0)... I915_PMU_UNIT_ACTIVE(I915_PMU_INSTDONE_ROW, 31):
		return sampled_time(config, truth->engine[PROBE_RENDER].batches, interval);
	default:
		igt_assert_f(config < __I915_PMU_OTHER(0), "no ground truth for %#" PRIx64 "\n",
			     config);
		return engine_time(config, gpu, interval);
	}
}
