// SPDX-License-Identifier: GPL-2.0-or-later
/* The tests' window on a GPU: -device i915-probe,gpu=ID */
#include "qemu/osdep.h"

#include "hw/qdev-properties.h"
#include "qapi/error.h"

#include "../../emulator_probe.h"
#include "device.h"

#define TYPE_I915_PROBE "i915-probe"
OBJECT_DECLARE_SIMPLE_TYPE(I915Probe, I915_PROBE)

struct I915Probe {
	PCIDevice parent;
	I915Gpu *gpu;
	MemoryRegion bar;
};

static uint64_t probe_read(void *opaque, hwaddr offset, unsigned int size)
{
	const I915Gpu *device = opaque;

	return gpu_probe_read(device->gpu, offset);
}

static void probe_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	gpu_probe_write(i915_gpu_enter(opaque), offset, value);
	i915_gpu_leave(opaque);
}

static const MemoryRegionOps probe_ops = {
	.read = probe_read,
	.write = probe_write,
	.endianness = DEVICE_LITTLE_ENDIAN,
	.valid = { .min_access_size = 8, .max_access_size = 8 },
	.impl = { .min_access_size = 8, .max_access_size = 8 },
};

static void realize(PCIDevice *pci, Error **errp)
{
	I915Probe *probe = I915_PROBE(pci);

	if (!probe->gpu) {
		error_setg(errp, "the probe needs gpu=ID");
		return;
	}

	memory_region_init_io(&probe->bar, OBJECT(probe), &probe_ops, probe->gpu, TYPE_I915_PROBE,
			      PROBE_BAR_SIZE);
	pci_register_bar(pci, 0, PCI_BASE_ADDRESS_SPACE_MEMORY, &probe->bar);
}

static const Property properties[] = {
	DEFINE_PROP_LINK("gpu", I915Probe, gpu, TYPE_I915_GPU, I915Gpu *),
};

static void class_init(ObjectClass *class, void *data)
{
	PCIDeviceClass *pci = PCI_DEVICE_CLASS(class);

	pci->realize = realize;
	pci->vendor_id = PROBE_VENDOR_ID;
	pci->device_id = PROBE_DEVICE_ID;
	pci->class_id = PCI_CLASS_OTHERS;
	DEVICE_CLASS(class)->desc = "Test access to an emulated Intel GPU";
	device_class_set_props(DEVICE_CLASS(class), properties);
}

static InterfaceInfo interfaces[] = { { INTERFACE_CONVENTIONAL_PCI_DEVICE }, {} };

static const TypeInfo types[] = { {
	.name = TYPE_I915_PROBE,
	.parent = TYPE_PCI_DEVICE,
	.instance_size = sizeof(I915Probe),
	.class_init = class_init,
	.interfaces = interfaces,
} };

DEFINE_TYPES(types)
