// SPDX-License-Identifier: GPL-2.0-or-later
/* What the copy and video engines do with pictures. */
#include "rig.h"

#define BLIT(opcode, length) (2u << 29 | (opcode) << 22 | ((length)-2))
#define AT(x, y) ((y) << 16 | (x))
#define DEPTH_16 (1 << 19)
#define TILED (2u << 30)

static void emit_fill(struct buffer *ring, uint32_t page, uint32_t pitch, uint32_t first,
		      uint32_t end)
{
	emit(ring, BLIT(0x44, 16) | DEPTH_16, pitch - 1, first, end);
	emit_address(ring, PPGTT(page));
	emit(ring, 0, 0xabcd, [9] = 0);
}

TEST(blits_fill_and_copy_a_rectangle, DG2)
{
	struct context context = new_context(BCS);
	uint32_t from = new_page(), to = new_page(), tiled = new_page();

	emit_fill(&context.ring, from, 16, AT(1, 1), AT(3, 3));
	emit_fill(&context.ring, tiled, TILED | 16, AT(0, 0), AT(4, 4));
	emit(&context.ring, BLIT(0x41, 22) | DEPTH_16, 8 - 1, AT(0, 0), AT(3, 2));
	emit_address(&context.ring, PPGTT(to));
	emit(&context.ring, 0, AT(2, 2), 16 - 1);
	emit_address(&context.ring, PPGTT(from));
	emit(&context.ring, [10] = 0);
	execute(&context);

	for (unsigned int row = 0; row < 4; row++)
		expect_equal(cpu64(from)[2 * row], row == 1 || row == 2 ? 0xabcdabcd0000 : 0);
	expect_equal(cpu64(to)[0], 0xabcd);
	expect_equal(cpu64(to)[1], 0);
	expect_equal(*cpu64(tiled), 0);

	emit_fill(&context.ring, from, 16, AT(3, 1), AT(1, 3));
	execute(&context);
	expect_report("malformed");
}

/* A block takes 200 cycles, and the lowest clock is 350 MHz. */
TEST(decoding_takes_time_by_the_picture_and_its_bytes, BOTH)
{
	struct context context = new_context(VCS);

	emit(&context.ring, 0x68000000, 0x71000001, 0, AT(69, 49));
	emit(&context.ring, 0x71280004, 0, 0, 0, 0, 0);
	emit(&context.ring, 0x71280004, 140000, 0, 0, 0, 0);
	submit(&context);
	run_for(10 * MS);
	expect_range(engine_account(VCS).busy_ns, 3 * MS, 3 * MS + 10 * US);

	emit(&context.ring, 0x73a00001, 0, 0); /* HCP_BSD_OBJECT, for H.265 */
	execute(&context);
	expect_report("vcs0: unknown");
}

TEST(enhancing_takes_time_by_the_picture, SKL)
{
	struct context context = new_context(VECS);

	emit(&context.ring, 0x74000001, 0, (50 * 16 - 1) << 18 | (70 * 16 - 1) << 4);
	emit(&context.ring, 0x74000001, 1, 0, 0x75000000, 0, 0x74030000, 0);
	submit(&context);
	run_for(10 * MS);
	expect_range(engine_account(VECS).busy_ns, 2 * MS, 2 * MS + 10 * US);
}
