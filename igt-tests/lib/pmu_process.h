/* SPDX-License-Identifier: MIT */
/* Child processes that call functions when told to. */
#ifndef PMU_PROCESS_H
#define PMU_PROCESS_H

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

struct process {
	pid_t pid;
	int socket;
};

struct process start_process(void);

/* With these flags of clone3(), and with this @pid unless that is 0. */
struct process clone_process(uint64_t flags, pid_t pid);

/* Calls @function in @process on a copy of *@argument, waits, and copies that back. */
#define call_in(process, function, argument) \
	call_with_bytes(process, function, argument, sizeof(*(argument)))

void call_with_bytes(struct process process, void (*function)(void *), void *argument, size_t size);

/* It exits at once, with whatever it has open or queued. */
void end_process(struct process process);

#endif
