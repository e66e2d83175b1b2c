/* SPDX-License-Identifier: MIT */
/* What tools did before the PMU: hold forcewake, and read each ring's registers at 10 kHz. */
#ifndef REGISTER_POLLER_H
#define REGISTER_POLLER_H

struct poller;

struct poller *start_poller(int i915);

/* Returns the render engine's busyness in percent. */
double stop_poller(struct poller *poller);

#endif
