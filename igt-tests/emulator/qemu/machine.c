// SPDX-License-Identifier: GPL-2.0-or-later
/* What the tests need of the machine around the GPU, and QEMU lacks. */
#include "qemu/osdep.h"

#include "hw/southbridge/ich9.h"
#include "qemu/main-loop.h"

#include "device.h"
#include "machine.h"

struct I915Gpu *i915_integrated_gpu;

uint64_t i915_machine_read_msr(uint32_t msr)
{
	uint64_t value;

	if (!i915_integrated_gpu)
		return 0;

	bql_lock();
	value = gpu_msr_read(i915_gpu_enter(i915_integrated_gpu), msr);
	i915_gpu_leave(i915_integrated_gpu);
	bql_unlock();

	return value;
}

/* The alarm is also an ACPI event, which is what ends suspend-to-idle. */
void i915_machine_rtc_alarm(void)
{
	Object *bridge = object_resolve_path_type("", TYPE_ICH9_LPC_DEVICE, NULL);
	ACPIREGS *acpi;

	if (!bridge)
		return;

	acpi = &ICH9_LPC_DEVICE(bridge)->pm.acpi_regs;
	acpi->pm1.evt.sts |= ACPI_BITMASK_RT_CLOCK_STATUS;
	acpi->pm1.evt.update_sci(acpi);
}
