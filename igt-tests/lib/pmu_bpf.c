// SPDX-License-Identifier: MIT
#include <linux/bpf.h>
#include <stddef.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include "pmu_bpf.h"

#define OPTIMISE_KPROBES "kprobes-optimization"

/* The log level at which the verifier says no more than why it refuses a program. */
#define VERIFIER_ERRORS 4

/* BPF_JCOND, which older headers lack: jumps once a loop has gone on for too long. */
#define MAY_GOTO 0xe0

/* In x86-64's struct pt_regs */
#define REGS_IP (16 * 8L)
#define REGS_SP (19 * 8L)

/* Registers: a helper's result and arguments, then those that it preserves. */
enum { RESULT, ARG1, ARG2, ARG3, ARG4, FINDINGS = 6, START_TIME, FRAME = 10 };

/* On the stack: room for a struct bpf_perf_event_value, or anything smaller. */
#define SCRATCH (-24)

struct program {
	unsigned int length;
	struct bpf_insn code[64 + 20 * MAX_EVENTS];
};

static int bpf(enum bpf_cmd command, union bpf_attr *attr)
{
	return (int)syscall(SYS_bpf, command, attr, sizeof(*attr));
}

static void emit(struct program *program, int code, int to, int from, long offset, uint32_t value)
{
	igt_assert(program->length < ARRAY_SIZE(program->code));
	program->code[program->length++] = (struct bpf_insn){ .code = code,
							      .dst_reg = to,
							      .src_reg = from,
							      .off = (short)offset,
							      .imm = (int)value };
}

static void emit_set(struct program *program, int to, uint32_t value)
{
	emit(program, BPF_ALU64 | BPF_MOV | BPF_K, to, 0, 0, value);
}

/* @kind is 0, or BPF_PSEUDO_MAP_FD. */
static void emit_set_wide(struct program *program, int to, int kind, uint64_t value)
{
	emit(program, BPF_LD | BPF_DW, to, kind, 0, (uint32_t)value);
	emit(program, 0, 0, 0, 0, value >> 32);
}

static void emit_alu(struct program *program, int operation, int to, int from)
{
	emit(program, BPF_ALU64 | operation | BPF_X, to, from, 0, 0);
}

static void emit_load(struct program *program, int to, int base, long offset)
{
	emit(program, BPF_LDX | BPF_MEM | BPF_DW, to, base, offset, 0);
}

static void emit_store(struct program *program, int base, long offset, int from)
{
	emit(program, BPF_STX | BPF_MEM | BPF_DW, base, from, offset, 0);
}

static void emit_scratch_address(struct program *program, int to)
{
	emit_alu(program, BPF_MOV, to, FRAME);
	emit(program, BPF_ALU64 | BPF_ADD, to, 0, 0, SCRATCH);
}

static void emit_call(struct program *program, enum bpf_func_id helper)
{
	emit(program, BPF_JMP | BPF_CALL, 0, 0, 0, helper);
}

/* Skips the next two instructions if @left compares so with @right. */
static void emit_skip_two(struct program *program, int comparison, int left, int right)
{
	emit(program, BPF_JMP | comparison | BPF_X, left, right, 2, 0);
}

/* Two instructions. A result of 0 makes perf drop the sample. */
static void emit_exit(struct program *program)
{
	emit_set(program, RESULT, 0);
	emit(program, BPF_JMP | BPF_EXIT, 0, 0, 0, 0);
}

static void emit_add_to(struct program *program, long finding, int from)
{
	emit(program, BPF_STX | BPF_ATOMIC | BPF_DW, FINDINGS, from, finding, BPF_ADD);
}

/* Two instructions. */
static void emit_increment(struct program *program, long finding)
{
	emit_set(program, ARG4, 1);
	emit_add_to(program, finding, ARG4);
}

static void find_i915(uint64_t *start, uint32_t *size)
{
	FILE *modules = fopen("/proc/modules", "r");
	char line[512];

	igt_require(modules);
	*start = 0;
	while (!*start && fgets(line, sizeof(line), modules)) {
		if (!strncmp(line, "i915 ", strlen("i915 ")) && strstr(line, " 0x")) {
			*size = strtoul(line + strlen("i915 "), NULL, 10);
			*start = strtoull(strstr(line, " 0x"), NULL, 16);
		}
	}
	igt_assert(!fclose(modules));
	igt_require_f(*start, "i915 is not a module, or its address is hidden\n");
}

static void emit_caller_filter(struct program *program, enum bpf_trigger trigger)
{
	struct utsname system;
	uint32_t size = 0;
	uint64_t start;

	igt_require(!uname(&system) && !strcmp(system.machine, "x86_64"));
	find_i915(&start, &size);

	if (trigger == BPF_ON_RETURN) {
		emit_load(program, ARG1, ARG1, REGS_IP);
	} else {
		emit_load(program, ARG3, ARG1, REGS_SP);
		emit_scratch_address(program, ARG1);
		emit_set(program, ARG2, sizeof(start));
		emit_call(program, BPF_FUNC_probe_read_kernel);
		emit_load(program, ARG1, FRAME, SCRATCH);
	}
	emit_set_wide(program, ARG2, 0, start);
	emit_alu(program, BPF_SUB, ARG1, ARG2);
	emit_set(program, ARG2, size);
	emit_skip_two(program, BPF_JLT, ARG1, ARG2);
	emit_exit(program);
}

static void emit_find_findings(struct program *program, int results)
{
	emit_call(program, BPF_FUNC_get_smp_processor_id);
	emit(program, BPF_STX | BPF_MEM | BPF_W, FRAME, RESULT, SCRATCH, 0);
	emit_set_wide(program, ARG1, BPF_PSEUDO_MAP_FD, results);
	emit_scratch_address(program, ARG2);
	emit_call(program, BPF_FUNC_map_lookup_elem);
	emit(program, BPF_JMP | BPF_JNE, RESULT, 0, 2, 0);
	emit_exit(program);
	emit_alu(program, BPF_MOV, FINDINGS, RESULT);
}

static void emit_read(struct program *program, int events, unsigned int event)
{
	const long element = (long)(event * sizeof(uint64_t));
	const long last = (long)offsetof(struct bpf_findings, last) + element;

	emit_set_wide(program, ARG1, BPF_PSEUDO_MAP_FD, events);
	emit_set(program, ARG2, event);
	emit_scratch_address(program, ARG3);
	emit_set(program, ARG4, sizeof(struct bpf_perf_event_value));
	emit_call(program, BPF_FUNC_perf_event_read_value);
	emit_set(program, ARG1, 0);
	emit_skip_two(program, BPF_JEQ, RESULT, ARG1);
	emit_increment(program, offsetof(struct bpf_findings, failed_reads));

	emit_load(program, ARG1, FRAME, SCRATCH);
	emit_load(program, ARG2, FINDINGS, last);
	emit_store(program, FINDINGS, last, ARG1);
	emit_skip_two(program, BPF_JGE, ARG1, ARG2);
	emit_increment(program, (long)offsetof(struct bpf_findings, steps_back) + element);
}

static int load_program(const struct program *program, enum bpf_trigger trigger)
{
	static const enum bpf_prog_type types[] = {
		[BPF_ON_REQUEST] = BPF_PROG_TYPE_RAW_TRACEPOINT,
		[BPF_ON_TIMER] = BPF_PROG_TYPE_PERF_EVENT,
		[BPF_ON_BREAKPOINT] = BPF_PROG_TYPE_KPROBE,
		[BPF_ON_RETURN] = BPF_PROG_TYPE_KPROBE,
	};
	char log[1024] = "";
	union bpf_attr attr;
	int fd;

	memset(&attr, 0, sizeof(attr));
	attr.prog_type = types[trigger];
	attr.insns = (uintptr_t)program->code;
	attr.insn_cnt = program->length;
	attr.license = (uintptr_t) "Dual MIT/GPL";
	attr.log_level = VERIFIER_ERRORS;
	attr.log_buf = (uintptr_t)log;
	attr.log_size = sizeof(log);
	fd = bpf(BPF_PROG_LOAD, &attr);
	igt_assert_f(fd >= 0, "%s", log);

	return fd;
}

static int load_reads(const struct bpf_reader *reader, unsigned int count, bool only_in_i915)
{
	static struct program program;

	program.length = 0;
	if (only_in_i915)
		emit_caller_filter(&program, reader->trigger);
	emit_find_findings(&program, reader->results);
	emit_call(&program, BPF_FUNC_ktime_get_ns);
	emit_alu(&program, BPF_MOV, START_TIME, RESULT);

	for (unsigned int event = 0; event < count; event++)
		emit_read(&program, reader->events, event);

	emit_call(&program, BPF_FUNC_ktime_get_ns);
	emit_alu(&program, BPF_SUB, RESULT, START_TIME);
	emit_add_to(&program, offsetof(struct bpf_findings, spent_ns), RESULT);
	emit_increment(&program, offsetof(struct bpf_findings, runs));
	emit_exit(&program);

	return load_program(&program, reader->trigger);
}

static int create_map(enum bpf_map_type type, uint32_t size, uint32_t entries, uint32_t flags)
{
	union bpf_attr attr;
	int map;

	memset(&attr, 0, sizeof(attr));
	attr.map_type = type;
	attr.key_size = sizeof(uint32_t);
	attr.value_size = size;
	attr.max_entries = entries;
	attr.map_flags = flags;
	map = bpf(BPF_MAP_CREATE, &attr);
	igt_require_f(map >= 0 || errno == EINVAL, "BPF is not available\n");
	igt_assert(map >= 0);

	return map;
}

struct bpf_reader create_bpf_reader(enum bpf_trigger trigger, const int *fds, unsigned int count,
				    bool only_in_i915)
{
	struct bpf_reader reader = { .trigger = trigger, .cpus = get_nprocs_conf() };

	reader.events = create_map(BPF_MAP_TYPE_PERF_EVENT_ARRAY, sizeof(*fds), count, 0);
	for (uint32_t event = 0; event < count; event++) {
		union bpf_attr attr;

		memset(&attr, 0, sizeof(attr));
		attr.map_fd = reader.events;
		attr.key = (uintptr_t)&event;
		attr.value = (uintptr_t)&fds[event];
		igt_assert(!bpf(BPF_MAP_UPDATE_ELEM, &attr));
	}

	reader.results = create_map(BPF_MAP_TYPE_ARRAY, sizeof(*reader.findings), reader.cpus,
				    BPF_F_MMAPABLE);
	reader.findings = mmap(NULL, reader.cpus * sizeof(*reader.findings), PROT_READ, MAP_SHARED,
			       reader.results, 0);
	igt_assert(reader.findings != MAP_FAILED);

	reader.program = load_reads(&reader, count, only_in_i915);

	return reader;
}

struct bpf_reader create_bpf_delay(enum bpf_trigger trigger, unsigned int first_cpu, uint32_t ns)
{
	struct bpf_reader delay = { .trigger = trigger, .events = -1, .results = -1 };
	static struct program program;

	program.length = 0;
	emit_caller_filter(&program, delay.trigger);
	emit_call(&program, BPF_FUNC_get_smp_processor_id);
	emit_set(&program, ARG1, first_cpu);
	emit_skip_two(&program, BPF_JGE, RESULT, ARG1);
	emit_exit(&program);
	emit_call(&program, BPF_FUNC_ktime_get_ns);
	emit_alu(&program, BPF_MOV, START_TIME, RESULT);
	emit(&program, BPF_JMP | MAY_GOTO, 0, 0, 3, 0);
	emit_call(&program, BPF_FUNC_ktime_get_ns);
	emit_alu(&program, BPF_SUB, RESULT, START_TIME);
	emit(&program, BPF_JMP | BPF_JLT, RESULT, 0, -4, ns);
	emit_exit(&program);
	delay.program = load_program(&program, delay.trigger);

	return delay;
}

void destroy_bpf_reader(struct bpf_reader *reader)
{
	detach_bpf_reader(reader);
	close(reader->program);
	munmap((void *)reader->findings, reader->cpus * sizeof(*reader->findings));
	close(reader->results);
	close(reader->events);
}

void run_bpf_reader(const struct bpf_reader *reader)
{
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	attr.test.prog_fd = reader->program;
	igt_assert(!bpf(BPF_PROG_TEST_RUN, &attr));
}

static bool attach(struct bpf_reader *reader, struct perf_event_attr attr, int cpu)
{
	int fd = try_open_on_cpu(attr, cpu, -1);

	if (fd < 0)
		return false;

	igt_assert(reader->attachments < MAX_ATTACHMENTS);
	reader->attached[reader->attachments++] = fd;
	igt_assert(!ioctl(fd, PERF_EVENT_IOC_SET_BPF, reader->program));
	return true;
}

void attach_to_timer(struct bpf_reader *reader, int cpu, uint64_t period_ns)
{
	const struct perf_event_attr clock = { .type = PERF_TYPE_SOFTWARE,
					       .config = PERF_COUNT_SW_CPU_CLOCK,
					       .sample_period = period_ns };

	igt_assert(attach(reader, clock, cpu));
}

static int debug_sysctl = -1;
static bool was_optimising;

static void restore_optimisation(int signal)
{
	if (was_optimising)
		igt_sysfs_set(debug_sysctl, OPTIMISE_KPROBES, "1");
	was_optimising = false;
}

/* The kernel would soon turn a breakpoint into a jump, which is no NMI. */
static void keep_breakpoints(void)
{
	unsigned int optimising = 0;

	if (debug_sysctl < 0)
		debug_sysctl = open("/proc/sys/debug", O_RDONLY);
	igt_sysfs_scanf(debug_sysctl, OPTIMISE_KPROBES, "%u", &optimising);
	if (!optimising)
		return;

	was_optimising = true;
	igt_install_exit_handler(restore_optimisation);
	igt_sysfs_set_u32(debug_sysctl, OPTIMISE_KPROBES, 0);
}

bool attach_to_function(struct bpf_reader *reader, const char *function)
{
	if (reader->trigger == BPF_ON_BREAKPOINT)
		keep_breakpoints();

	/* The program runs on every CPU all the same. */
	return attach(reader, kprobe_attr(function, reader->trigger == BPF_ON_RETURN), 0);
}

void detach_bpf_reader(struct bpf_reader *reader)
{
	while (reader->attachments)
		close(reader->attached[--reader->attachments]);
	restore_optimisation(0);
}
