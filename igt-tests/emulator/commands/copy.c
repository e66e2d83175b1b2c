// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The copy engine's commands, in the linear 32-bit forms that clear and move local memory.
 * Evidence: i915's intel_migrate.c.
 */
#include "table.h"

#define BLIT(opcode) 0xffc00000u, 2u << 29 | (uint32_t)(opcode) << 22
#define BYTES_PER_NS 64

/* The rectangle must start at the origin, and its rows be whole pages with no gap. */
static bool blit_pages(const struct stream *stream, uint32_t pitch, uint32_t *pages)
{
	*pages = stream->dword[3] >> 16;

	return pitch == PAGE_BYTES && !stream->dword[2] &&
	       (stream->dword[3] & 0xffff) == PAGE_BYTES / 4;
}

/* Fills with @value if there is no @source. */
static enum outcome blit(struct stream *stream, uint32_t pitch, struct address *source,
			 uint32_t value)
{
	uint32_t page[PAGE_BYTES / 4], pages;
	unsigned int cursor = 4;
	struct address target = command_operand(stream, &cursor, false);

	if (!blit_pages(stream, pitch, &pages))
		return command_unknown(stream);

	for (size_t i = 0; i < COUNT_OF(page); i++)
		page[i] = value;

	for (; pages; pages--, target.offset += PAGE_BYTES) {
		if (source && !gtt_read(&stream->engine->space, *source, page, sizeof(page)))
			return COMMAND_FAULTED;
		if (command_store(stream, target, page, sizeof(page)) != COMMAND_DONE)
			return COMMAND_FAULTED;
		if (source)
			source->offset += PAGE_BYTES;
		stream->cost_ns += PAGE_BYTES / BYTES_PER_NS;
	}

	return COMMAND_DONE;
}

static enum outcome color_blit(struct stream *stream)
{
	return blit(stream, stream->dword[1] & 0xffff, NULL, stream->dword[6]);
}

static enum outcome fast_color_blit(struct stream *stream)
{
	return blit(stream, (stream->dword[1] & 0x3ffff) + 1, NULL, stream->dword[7]);
}

static enum outcome copy_blit(struct stream *stream)
{
	unsigned int cursor = 8;
	struct address source = command_operand(stream, &cursor, false);

	if (stream->dword[6] || stream->dword[7] != PAGE_BYTES)
		return command_unknown(stream);

	return blit(stream, stream->dword[1] & 0xffff, &source, 0);
}

const struct command_info copy_commands[] = {
	{ "XY_FAST_COPY_BLT", BLIT(0x42), FROM(90), 0xff, 10, 0, copy_blit },
	{ "XY_FAST_COLOR_BLT", BLIT(0x44), FROM(120), 0xff, 16, 0, fast_color_blit },
	/* Nothing is compressed. */
	{ "XY_CTRL_SURF_COPY_BLT", BLIT(0x48), FROM(125), 0xff, 5, 0, NULL },
	{ "XY_COLOR_BLT", BLIT(0x50), FROM(80), 0xff, 7, 0, color_blit },
	{ "XY_SRC_COPY_BLT", BLIT(0x53), FROM(80), 0xff, 10, 0, copy_blit },
	{ 0 },
};
