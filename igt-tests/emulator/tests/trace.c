// SPDX-License-Identifier: GPL-2.0-or-later
/* What the trace points are told. */
#include <string.h>

#include "rig.h"

TEST(commands_are_traced_by_name, BOTH | GEN12)
{
	struct context context = new_context(BCS);

	emit(&context.ring, MI_NOOP, MI_USER_INTERRUPT);
	execute(&context);
	expect(!strcmp(rig.last_command, "MI_USER_INTERRUPT"));
}

TEST(only_unknown_registers_are_traced, BOTH | GEN12)
{
	struct context context = new_context(RCS);

	write32(GEN6_RPNSWREQ, 0);
	expect(is_idle(&context));
	expect_equal(rig.last_unknown_register, 0);

	write32(0x4f000, 7);
	expect_equal(rig.last_unknown_register, 0x4f000);
	read32(0x4f004);
	expect_equal(rig.last_unknown_register, 0x4f004);
}
