// SPDX-License-Identifier: MIT
#include <linux/sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "igt.h"
#include "pmu_process.h"

struct call {
	void (*function)(void *argument); /* NULL to exit */
	uint64_t argument[32];
};

static _Noreturn void serve(int socket)
{
	struct call call;

	/* A failed assertion then exits, and the caller gets no answer. */
	test_child = true;
	prctl(PR_SET_PDEATHSIG, SIGKILL);

	while (read(socket, &call, sizeof(call)) == sizeof(call) && call.function) {
		call.function(call.argument);
		igt_assert(write(socket, &call, sizeof(call)) == sizeof(call));
	}

	_exit(0);
}

struct process clone_process(uint64_t flags, pid_t pid)
{
	struct clone_args how = { .flags = flags,
				  .exit_signal = SIGCHLD,
				  .set_tid = pid ? (uintptr_t)&pid : 0,
				  .set_tid_size = !!pid };
	int sockets[2];

	igt_assert(!socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets));
	igt_assert(!fflush(NULL));
	pid = flags || pid ? (pid_t)syscall(SYS_clone3, &how, sizeof(how)) : fork();
	igt_require_f(pid >= 0, "no such child can be made\n");

	close(sockets[!!pid]);
	if (!pid)
		serve(sockets[1]);

	return (struct process){ pid, sockets[0] };
}

struct process start_process(void)
{
	return clone_process(0, 0);
}

void call_with_bytes(struct process process, void (*function)(void *), void *argument, size_t size)
{
	struct call call = { .function = function };

	igt_assert(size <= sizeof(call.argument));
	memcpy(call.argument, argument, size);
	igt_assert(write(process.socket, &call, sizeof(call)) == sizeof(call));
	igt_assert_f(read(process.socket, &call, sizeof(call)) == sizeof(call),
		     "process %d has failed\n", process.pid);
	memcpy(argument, call.argument, size);
}

void end_process(struct process process)
{
	const struct call leave = { NULL };
	int status;

	igt_assert(write(process.socket, &leave, sizeof(leave)) == sizeof(leave));
	igt_assert(waitpid(process.pid, &status, 0) == process.pid && !status);
	close(process.socket);
}
