# SPDX-License-Identifier: MIT
# For IGT's tree, where this directory is lib/i915/pmu.

lib_igt_i915_pmu_build = static_library('igt_i915_pmu',
	[
		'pmu_bpf.c',
		'pmu_clock.c',
		'pmu_device.c',
		'pmu_draw.c',
		'pmu_emulator.c',
		'pmu_event.c',
		'pmu_exercise.c',
		'pmu_filter.c',
		'pmu_filter_random.c',
		'pmu_instant.c',
		'pmu_load.c',
		'pmu_monitor.c',
		'pmu_process.c',
		'pmu_throttle.c',
		'pmu_time.c',
		'pmu_truth.c',
		'pmu_worker.c',
	],
	dependencies : igt_deps + [ lib_igt_perf ])

lib_igt_i915_pmu = declare_dependency(link_with : lib_igt_i915_pmu_build,
				      dependencies : lib_igt_perf,
				      include_directories : include_directories('.'))
