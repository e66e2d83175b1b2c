// SPDX-License-Identifier: MIT
/* ring-commands: a signature of the commands that the driver wraps around a batch. */
#include <err.h>

#include "pmu_load.h"

int main(void)
{
	struct probe_account truth;
	struct load load;
	int i915;

	if (!emulator())
		errx(1, "needs the emulated GPU");

	i915 = open_gpu();
	load = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);
	run_burst(&load, 0);
	park_gpu(i915);

	/* From parked to parked, so that timing cannot change what else is submitted. */
	truth = account_now();
	for (unsigned int batch = 0; batch < 10; batch++) {
		run_burst(&load, MSECS(1));
		park_gpu(i915);
	}
	truth = account_since(truth);

	printf("%" PRIu64 " commands, whose headers add up to %#" PRIx64 "\n", truth.ring_commands,
	       truth.ring_header_sum);
	return 0;
}
