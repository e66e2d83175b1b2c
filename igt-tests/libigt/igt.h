/* SPDX-License-Identifier: MIT */
/*
 * The part of libigt's interface that our tests use. Debian ships the library
 * without its headers; inside IGT's own tree, this directory is not needed.
 */
#ifndef IGT_H
#define IGT_H

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <i915_drm.h>

#define IGT_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))

/* Structure of a test */
extern jmp_buf igt_subtest_jmpbuf;
extern jmp_buf igt_dynamic_jmpbuf;
extern bool test_child;
int igt_subtest_init_parse_opts(int *argc, char **argv, const char *short_options,
				const void *long_options, const char *help, void *handler,
				void *data);
bool __igt_fixture(void);
void __igt_fixture_complete(void);
bool __igt_run_subtest(const char *name, const char *file, int line);
bool __igt_enter_dynamic_container(void);
bool __igt_run_dynamic_subtest(const char *name);
void igt_success(void);
_Noreturn void igt_exit(void);
void igt_describe_f(const char *format, ...) IGT_PRINTF(1);
void igt_install_exit_handler(void (*handler)(int signal));

/* libigt jumps back into these when their block fails or skips. */
#define igt_fixture()                                          \
	for (volatile bool igt_pending = __igt_fixture();      \
	     igt_pending && !sigsetjmp(igt_subtest_jmpbuf, 1); \
	     igt_pending = false, __igt_fixture_complete())
#define IGT_RUN_IF(condition, buffer) for (; (condition) && !sigsetjmp(buffer, 1); igt_success())
#define IGT_IS_WANTED(name) __igt_run_subtest(name, __FILE__, __LINE__)
#define igt_subtest(name) IGT_RUN_IF(IGT_IS_WANTED(name), igt_subtest_jmpbuf)
#define igt_subtest_with_dynamic(name) \
	IGT_RUN_IF(IGT_IS_WANTED(name) && __igt_enter_dynamic_container(), igt_subtest_jmpbuf)
#define igt_dynamic(name) IGT_RUN_IF(__igt_run_dynamic_subtest(name), igt_dynamic_jmpbuf)
#define igt_describe(text) igt_describe_f("%s", text)
#define IGT_TEST_DESCRIPTION(text) const char *__igt_test_description = text

/* Written as "int igt_main() { ... }". */
#define igt_main()                                                                      \
	main(int argc, char **argv);                                                    \
	static void igt_subtests(void);                                                 \
	int main(int argc, char **argv)                                                 \
	{                                                                               \
		igt_subtest_init_parse_opts(&argc, argv, NULL, NULL, NULL, NULL, NULL); \
		igt_subtests();                                                         \
		igt_exit();                                                             \
	}                                                                               \
	static void igt_subtests(void)

/* Verdicts */
_Noreturn void __igt_fail_assert(const char *domain, const char *file, int line,
				 const char *function, const char *condition, const char *format,
				 ...) IGT_PRINTF(6);
_Noreturn void __igt_skip_check(const char *file, int line, const char *function,
				const char *condition, const char *format, ...) IGT_PRINTF(5);
enum igt_log_level { IGT_LOG_DEBUG, IGT_LOG_INFO, IGT_LOG_WARN, IGT_LOG_CRITICAL };
void igt_log(const char *domain, enum igt_log_level level, const char *format, ...) IGT_PRINTF(3);

#define IGT_WHERE __FILE__, __LINE__, __func__
#define igt_assert_f(holds, ...) \
	((holds) ? (void)0 : __igt_fail_assert(NULL, IGT_WHERE, #holds, __VA_ARGS__))
#define igt_require_f(holds, ...) \
	((holds) ? (void)0 : __igt_skip_check(IGT_WHERE, #holds, __VA_ARGS__))
#define igt_assert(holds) igt_assert_f(holds, NULL)
#define igt_require(holds) igt_require_f(holds, NULL)
#define igt_info(...) igt_log(NULL, IGT_LOG_INFO, __VA_ARGS__)

/* Devices */
#define DRIVER_INTEL 1
int __drm_open_driver(int chipset);
int drm_open_driver(int chipset);
int drm_close_driver(int fd);
int igt_device_filter_add(const char *filters);
uint32_t intel_get_drm_devid(int fd);
unsigned int intel_gen(uint16_t device_id);
unsigned int intel_graphics_ver(uint16_t device_id);
#define IP_VER(ver, rel) ((ver) << 8 | (rel))
int igt_open_forcewake_handle(int fd);
bool gem_using_guc_submission(int fd);
bool i915_is_slpc_enabled(int fd);

/* GEM */
void igt_require_gem(int fd);
void gem_quiescent_gpu(int fd);
uint32_t gem_create(int fd, uint64_t size);
void gem_close(int fd, uint32_t handle);
void gem_sync(int fd, uint32_t handle);
int gem_wait(int fd, uint32_t handle, int64_t *timeout_ns);
void gem_execbuf(int fd, struct drm_i915_gem_execbuffer2 *execbuf);
bool gem_context_has_engine(int fd, uint32_t context, uint64_t engine);
uint64_t gem_detect_safe_start_offset(int fd);
void *gem_mmap__device_coherent(int fd, uint32_t handle, uint64_t offset, uint64_t size,
				unsigned int protection);
uint32_t gem_context_create(int fd);
void gem_context_destroy(int fd, uint32_t context);
int __gem_context_set_priority(int fd, uint32_t context, int priority);
bool gem_bo_busy(int fd, uint32_t handle);

/* Copying with the 3D pipeline */
struct buf_ops;
struct intel_bb;
struct intel_buf;
typedef void (*igt_render_copyfunc_t)(struct intel_bb *bb, struct intel_buf *from, uint32_t from_x,
				      uint32_t from_y, uint32_t width, uint32_t height,
				      struct intel_buf *to, uint32_t to_x, uint32_t to_y);
igt_render_copyfunc_t igt_get_render_copyfunc(int fd);
struct buf_ops *buf_ops_create(int fd);
void buf_ops_destroy(struct buf_ops *ops);
struct intel_buf *intel_buf_create(struct buf_ops *ops, int width, int height, int bpp,
				   int alignment, uint32_t tiling, uint32_t compression);
void intel_buf_destroy(struct intel_buf *buffer);
struct intel_bb *intel_bb_create(int fd, uint32_t size);
void intel_bb_destroy(struct intel_bb *bb);
int intel_bb_sync(struct intel_bb *bb);

/* The names of INSTDONE's bits */
struct instdone_bit {
	uint32_t reg;
	uint32_t bit;
	const char *name;
};

extern struct instdone_bit instdone_bits[];
extern int num_instdone_bits;
bool init_instdone_definitions(uint32_t device_id);

/* Fences */
void igt_require_sw_sync(void);
int sw_sync_timeline_create(void);
int sw_sync_timeline_create_fence(int timeline, uint32_t seqno);
void sw_sync_timeline_inc(int timeline, uint32_t count);

/* Runtime power management */
enum igt_runtime_pm_status { IGT_RUNTIME_PM_STATUS_ACTIVE, IGT_RUNTIME_PM_STATUS_SUSPENDED };
bool igt_setup_runtime_pm(int fd);
void igt_restore_runtime_pm(void);
void igt_disable_runtime_pm(void);
enum igt_runtime_pm_status igt_get_runtime_pm_status(void);
bool igt_wait_for_pm_status(enum igt_runtime_pm_status status);

/* Faults */
enum igt_suspend_state { SUSPEND_STATE_FREEZE };
enum igt_suspend_test { SUSPEND_TEST_NONE };
void igt_system_suspend_autoresume(enum igt_suspend_state state, enum igt_suspend_test test);
void igt_force_gpu_reset(int fd);
bool igt_params_set(int fd, const char *name, const char *format, ...) IGT_PRINTF(3);
int igt_kmod_load(const char *name, const char *options);
int igt_kmod_unload(const char *name);
void igt_thread_assert_no_failures(void);

/* sysfs */
int igt_sysfs_open(int fd);
int igt_sysfs_gt_open(int fd, int gt);
int igt_hwmon_open(int fd);
#define DROP_RETIRE 0x4
void igt_drop_caches_set(int fd, uint64_t what);
int igt_debugfs_dir(int fd);
int igt_debugfs_gt_dir(int fd, unsigned int gt);
bool igt_sysfs_has_attr(int dir, const char *name);
bool igt_sysfs_set(int dir, const char *name, const char *value);
int igt_sysfs_scanf(int dir, const char *name, const char *format, ...);
uint32_t igt_sysfs_get_u32(int dir, const char *name);
void igt_sysfs_set_u32(int dir, const char *name, uint32_t value);

/* perf */
uint64_t i915_perf_type_id(int fd);
int igt_perf_events_dir(int fd);

#endif
