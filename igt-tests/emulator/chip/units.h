/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Units and arithmetic. */
#ifndef EMULATOR_CHIP_UNITS_H
#define EMULATOR_CHIP_UNITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PAGE_BYTES 4096u
#define MICROSECOND UINT64_C(1000)
#define MILLISECOND (1000 * MICROSECOND)

/* Every counter starts this close to its wrap, so that any run can cross it. */
#define FIRST_WRAP_NS (3000 * MILLISECOND)

static inline uint64_t min_u64(uint64_t a, uint64_t b)
{
	return a < b ? a : b;
}

static inline uint64_t max_u64(uint64_t a, uint64_t b)
{
	return a > b ? a : b;
}

static inline uint64_t join_dwords(uint32_t low, uint32_t high)
{
	return (uint64_t)high << 32 | low;
}

#endif
