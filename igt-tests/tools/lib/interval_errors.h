/* SPDX-License-Identifier: MIT */
/* An event's errors as a monitor meets them: read every 100 ms, or every second. */
#ifndef INTERVAL_ERRORS_H
#define INTERVAL_ERRORS_H

#include <stdint.h>

/* Opens a time event, and reads it from a thread until end_errors(). One at a time. */
void begin_errors(int i915, const char *event);

/* Returns the error over all of that time, in points. */
double end_errors(void);

/* Reports the errors of the intervals since the last report. */
void report_errors(const char *subject);

#endif
