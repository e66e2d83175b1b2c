/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What qemu.patch has the rest of QEMU call. */
#ifndef EMULATOR_MACHINE_H
#define EMULATOR_MACHINE_H

#include <stdint.h>

/* For the MSRs that QEMU does not know. */
uint64_t i915_machine_read_msr(uint32_t msr);

void i915_machine_rtc_alarm(void);

#endif
