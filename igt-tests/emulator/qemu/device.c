// SPDX-License-Identifier: GPL-2.0-or-later
/* The GPU as a QEMU PCI device: -device i915-gpu,platform=skl,addr=02.0 */
#include "qemu/osdep.h"

#include "hw/pci/msi.h"
#include "hw/qdev-properties.h"
#include "migration/vmstate.h"
#include "qapi/error.h"
#include "qemu/error-report.h"
#include "system/cpu-timers.h"
#include "trace/trace-hw_i915_emulator_qemu.h"

#include "device.h"

#define CONFIG_GRAPHICS_CONTROL 0x50
#define CONFIG_MSI 0x90
#define CONFIG_PM 0xd0
#define MAX_REPORTS 20
#define MAX_BACKDATING_NS 20000

struct gpu *i915_gpu_enter(I915Gpu *device)
{
	const int64_t now = qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL) - device->power_on_time;

	/* On the host's time our timer can be late, and the CPUs have seen that nothing happened. */
	if (!icount_enabled() && now > MAX_BACKDATING_NS)
		gpu_stall_until(device->gpu, now - MAX_BACKDATING_NS);

	gpu_run_until(device->gpu, now);
	return device->gpu;
}

void i915_gpu_leave(I915Gpu *device)
{
	uint64_t deadline = gpu_next_event(device->gpu);

	if (deadline == device->timer_deadline)
		return;

	device->timer_deadline = deadline;
	if (deadline == GPU_NEVER)
		timer_del(device->timer);
	else
		timer_mod(device->timer, device->power_on_time + (int64_t)deadline);
}

static void run_due_events(void *opaque)
{
	i915_gpu_enter(opaque);
	i915_gpu_leave(opaque);
}

/* RAM only: a page table that points at a device must not re-enter the core. */
static const MemTxAttrs dma_attributes = { .memory = true };

static void read_memory(void *opaque, uint64_t address, void *data, size_t size)
{
	memset(data, 0xff, size);
	pci_dma_rw(opaque, address, data, size, DMA_DIRECTION_TO_DEVICE, dma_attributes);
}

static void write_memory(void *opaque, uint64_t address, const void *data, size_t size)
{
	dma_memory_write(pci_get_address_space(opaque), address, data, size, dma_attributes);
}

static void interrupt(void *opaque)
{
	if (msi_enabled(opaque))
		msi_notify(opaque, 0);
}

static uint64_t cpu_instructions(void *opaque)
{
	return icount_enabled() ? icount_get_raw() : 0;
}

static void rule_broken(void *opaque, const char *message)
{
	I915Gpu *device = opaque;

	if (device->reports++ < MAX_REPORTS)
		error_report("hardware rule broken: %s", message);
}

static void trace_unknown_register(bool write, uint32_t offset, uint32_t value)
{
	if (write)
		trace_i915_unknown_register_write(offset, value);
	else
		trace_i915_unknown_register_read(offset, value);
}

static uint64_t registers_read(void *opaque, hwaddr offset, unsigned int size)
{
	uint64_t value = gpu_mmio_read(i915_gpu_enter(opaque), offset, size);

	i915_gpu_leave(opaque);
	return value;
}

static void registers_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	gpu_mmio_write(i915_gpu_enter(opaque), offset, value, size);
	i915_gpu_leave(opaque);
}

static uint64_t aperture_read(void *opaque, hwaddr offset, unsigned int size)
{
	uint64_t value = gpu_aperture_read(i915_gpu_enter(opaque), offset, size);

	i915_gpu_leave(opaque);
	return value;
}

static void aperture_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	gpu_aperture_write(i915_gpu_enter(opaque), offset, value, size);
	i915_gpu_leave(opaque);
}

static const MemoryRegionOps registers_ops = {
	.read = registers_read,
	.write = registers_write,
	.endianness = DEVICE_LITTLE_ENDIAN,
	.valid = { .min_access_size = 1, .max_access_size = 8 },
	.impl = { .min_access_size = 1, .max_access_size = 8 },
};

static const MemoryRegionOps aperture_ops = {
	.read = aperture_read,
	.write = aperture_write,
	.endianness = DEVICE_LITTLE_ENDIAN,
	.valid = { .min_access_size = 1, .max_access_size = 8, .unaligned = true },
	.impl = { .min_access_size = 1, .max_access_size = 8, .unaligned = true },
};

static void write_config(PCIDevice *pci, uint32_t address, uint32_t value, int size)
{
	I915Gpu *device = I915_GPU(pci);
	bool suspended;

	pci_default_write_config(pci, address, value, size);

	suspended = pci_get_word(pci->config + CONFIG_PM + PCI_PM_CTRL) & PCI_PM_CTRL_STATE_MASK;
	gpu_set_suspended(i915_gpu_enter(device), suspended);
	i915_gpu_leave(device);

	/*
	 * Uncovers the registers' handler, which reports any access. Local memory stays, because
	 * i915 writes a new client's page tables there without resuming the card.
	 */
	memory_region_set_enabled(&device->ggtt, !suspended);
}

static void reset(DeviceState *state)
{
	I915Gpu *device = I915_GPU(state);
	const struct gpu_host host = {
		.opaque = device,
		.ggtt = memory_region_get_ram_ptr(&device->ggtt),
		.local_memory = device->platform->local_memory ?
					memory_region_get_ram_ptr(&device->local_memory) :
					NULL,
		.bios_locks_wopcm = device->bios_locks_wopcm,
		.read_memory = read_memory,
		.write_memory = write_memory,
		.interrupt = interrupt,
		.cpu_instructions = cpu_instructions,
		.rule_broken = rule_broken,
		.trace_command = trace_i915_command,
		.trace_guc_message = trace_i915_guc_message,
		.trace_unknown_register = trace_unknown_register,
	};

	gpu_destroy(device->gpu);
	device->gpu = gpu_create(device->platform, &host);
	if (!device->gpu)
		error_setg(&error_fatal, "no memory for the GPU");

	device->power_on_time = qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL);
	pci_word_test_and_clear_mask(device->parent.config + CONFIG_PM + PCI_PM_CTRL,
				     PCI_PM_CTRL_STATE_MASK);
	memory_region_set_enabled(&device->ggtt, true);
	i915_gpu_leave(device);
}

/* Not pci_pm_init(): that unmaps the BARs in D3, which would hide stray accesses. */
static bool add_power_management(PCIDevice *pci, Error **errp)
{
	if (pci_add_capability(pci, PCI_CAP_ID_PM, CONFIG_PM, PCI_PM_SIZEOF, errp) < 0)
		return false;

	pci_set_word(pci->config + CONFIG_PM + PCI_PM_PMC, 2);
	pci_set_word(pci->config + CONFIG_PM + PCI_PM_CTRL, PCI_PM_CTRL_NO_SOFT_RESET);
	pci_set_word(pci->wmask + CONFIG_PM + PCI_PM_CTRL, PCI_PM_CTRL_STATE_MASK);
	return true;
}

static bool add_bars(I915Gpu *device, Error **errp)
{
	const struct gpu_platform *platform = device->platform;
	Object *owner = OBJECT(device);

	/* RAM, because the driver writes a million entries at probe. */
	if (!memory_region_init_ram(&device->ggtt, owner, "i915-ggtt", platform->bar0_size / 2,
				    errp))
		return false;

	memory_region_init_io(&device->registers, owner, &registers_ops, device, "i915-registers",
			      platform->bar0_size);
	memory_region_add_subregion(&device->registers, platform->bar0_size / 2, &device->ggtt);
	pci_register_bar(&device->parent, 0, PCI_BASE_ADDRESS_MEM_TYPE_64, &device->registers);

	memory_region_init_io(&device->aperture, owner, &aperture_ops, device, "i915-aperture",
			      platform->bar2_size);
	if (platform->local_memory) {
		if (!memory_region_init_ram(&device->local_memory, owner, "i915-local-memory",
					    platform->bar2_size, errp))
			return false;
		memory_region_add_subregion(&device->aperture, 0, &device->local_memory);
	}
	pci_register_bar(&device->parent, 2,
			 PCI_BASE_ADDRESS_MEM_TYPE_64 | PCI_BASE_ADDRESS_MEM_PREFETCH,
			 &device->aperture);
	return true;
}

static void realize(PCIDevice *pci, Error **errp)
{
	I915Gpu *device = I915_GPU(pci);
	const char *name = device->platform_name ? device->platform_name : "";

	device->platform = gpu_find_platform(name);
	if (!device->platform) {
		error_setg(errp, "unknown platform '%s'", name);
		return;
	}

	pci_config_set_device_id(pci->config, device->platform->device_id);
	pci_config_set_revision(pci->config, device->platform->revision);
	pci_config_set_interrupt_pin(pci->config, 1);
	pci_set_word(pci->config + CONFIG_GRAPHICS_CONTROL, device->platform->graphics_control);
	pci_set_word(pci->wmask + CONFIG_GRAPHICS_CONTROL, 0);

	if (!add_power_management(pci, errp) || !add_bars(device, errp) ||
	    msi_init(pci, CONFIG_MSI, 1, false, false, errp) < 0)
		return;

	if (device->platform->local_memory != LOCAL_DISCRETE)
		i915_integrated_gpu = device;

	device->timer = timer_new_ns(QEMU_CLOCK_VIRTUAL, run_due_events, device);
	device->timer_deadline = GPU_NEVER;
	reset(DEVICE(pci));
}

static void unrealize(PCIDevice *pci)
{
	I915Gpu *device = I915_GPU(pci);

	timer_free(device->timer);
	gpu_destroy(device->gpu);
	msi_uninit(pci);
}

static const Property properties[] = {
	DEFINE_PROP_STRING("platform", I915Gpu, platform_name),
	DEFINE_PROP_BOOL("bios-locks-wopcm", I915Gpu, bios_locks_wopcm, false),
};

static const VMStateDescription vmstate = { .name = TYPE_I915_GPU, .unmigratable = true };

static void class_init(ObjectClass *class, void *data)
{
	DeviceClass *device = DEVICE_CLASS(class);
	PCIDeviceClass *pci = PCI_DEVICE_CLASS(class);

	pci->realize = realize;
	pci->exit = unrealize;
	pci->config_write = write_config;
	pci->vendor_id = PCI_VENDOR_ID_INTEL;
	pci->class_id = PCI_CLASS_DISPLAY_VGA;
	device->desc = "Emulated Intel GPU";
	device->vmsd = &vmstate;
	device->hotpluggable = false;
	device_class_set_legacy_reset(device, reset);
	device_class_set_props(device, properties);
}

static InterfaceInfo interfaces[] = { { INTERFACE_CONVENTIONAL_PCI_DEVICE }, {} };

static const TypeInfo types[] = { {
	.name = TYPE_I915_GPU,
	.parent = TYPE_PCI_DEVICE,
	.instance_size = sizeof(I915Gpu),
	.class_init = class_init,
	.interfaces = interfaces,
} };

DEFINE_TYPES(types)
