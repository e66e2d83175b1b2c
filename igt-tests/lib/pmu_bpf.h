/* SPDX-License-Identifier: MIT */
/* A BPF program that reads perf events with bpf_perf_event_read_value(). */
#ifndef PMU_BPF_H
#define PMU_BPF_H

#include "pmu_event.h"

#define MAX_ATTACHMENTS 32

enum bpf_trigger {
	BPF_ON_REQUEST, /* run_bpf_reader() */
	BPF_ON_TIMER,
	BPF_ON_BREAKPOINT, /* at a function's entry; the kernel counts it as an NMI */
	BPF_ON_RETURN, /* in the context of the function's caller */
};

/* What the program has seen on one CPU. */
struct bpf_findings {
	uint64_t runs, spent_ns, failed_reads;
	uint64_t last[MAX_EVENTS];
	uint64_t steps_back[MAX_EVENTS];
};

struct bpf_reader {
	enum bpf_trigger trigger;
	int program, events, results;
	unsigned int cpus;
	const struct bpf_findings *findings; /* of each CPU */
	unsigned int attachments;
	int attached[MAX_ATTACHMENTS];
};

/* Each run reads all of @fds. With @only_in_i915, a kprobe ignores other callers. */
struct bpf_reader create_bpf_reader(enum bpf_trigger trigger, const int *fds, unsigned int count,
				    bool only_in_i915);

/* Reads nothing, but holds up i915's calls of its functions, on the CPUs from @first_cpu on. */
struct bpf_reader create_bpf_delay(enum bpf_trigger trigger, unsigned int first_cpu, uint32_t ns);

void destroy_bpf_reader(struct bpf_reader *reader);

void run_bpf_reader(const struct bpf_reader *reader);
void attach_to_timer(struct bpf_reader *reader, int cpu, uint64_t period_ns);

/* Returns false if this kernel has no such function, or will not have it probed. */
bool attach_to_function(struct bpf_reader *reader, const char *function);

void detach_bpf_reader(struct bpf_reader *reader);

#endif
