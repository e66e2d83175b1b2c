// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The copy engine's commands, which fill and copy rectangles. Tiling is not modelled, so one
 * that names a tiled surface only takes time.
 * Evidence: i915's intel_migrate.c, and Mesa's genxml.
 */
#include "table.h"

#define BLIT(opcode) 0xffc00000u, 2u << 29 | (uint32_t)(opcode) << 22
#define BYTES_PER_NS 64
#define CHUNK_BYTES 3072u /* a whole number of pixels of any size */

struct surface {
	struct address origin; /* of the rectangle */
	uint32_t pitch;
};

struct blit {
	uint32_t pixel_bytes; /* 0 for a depth that does not exist */
	bool tiled;
	uint32_t target_pitch;
	const uint32_t *colour; /* NULL for a copy */
	struct surface source;
};

/* @corner has y in its upper half and x in its lower; the address starts at dword @at. */
static struct surface find_surface(const struct stream *stream, const struct blit *blit,
				   unsigned int at, uint32_t corner, uint32_t pitch)
{
	const uint32_t unaligned = stream->dword[at] & 3;
	struct surface surface = { command_operand(stream, &at, false), pitch };

	surface.origin.offset += unaligned + (uint64_t)(corner >> 16) * pitch +
				 (uint64_t)(corner & 0xffff) * blit->pixel_bytes;
	return surface;
}

static bool blit_row(struct stream *stream, const struct blit *blit, struct address target,
		     struct address source, uint32_t bytes)
{
	uint8_t chunk[CHUNK_BYTES];

	for (uint32_t i = 0; blit->colour && i < min_u64(bytes, CHUNK_BYTES); i++)
		chunk[i] = ((const uint8_t *)blit->colour)[i % blit->pixel_bytes];

	while (bytes) {
		uint32_t size = (uint32_t)min_u64(bytes, CHUNK_BYTES);

		if (!blit->colour && !gtt_read(&stream->engine->space, source, chunk, size))
			return false;
		if (command_store(stream, target, chunk, size) != COMMAND_DONE)
			return false;
		source.offset += size;
		target.offset += size;
		bytes -= size;
	}

	return true;
}

static enum outcome run_blit(struct stream *stream, struct blit blit)
{
	const uint32_t first = stream->dword[2], end = stream->dword[3];
	const uint32_t bytes = ((end & 0xffff) - (first & 0xffff)) * blit.pixel_bytes;
	const uint32_t rows = (end >> 16) - (first >> 16);
	struct surface target = find_surface(stream, &blit, 4, first, blit.target_pitch);

	if (!blit.pixel_bytes || (end & 0xffff) < (first & 0xffff) || end >> 16 < first >> 16 ||
	    (!blit.tiled && rows > 1 && target.pitch < bytes))
		return command_unknown(stream);

	stream->cost_ns += (uint64_t)rows * bytes / BYTES_PER_NS;
	for (uint32_t row = 0; row < rows && !blit.tiled; row++) {
		if (!blit_row(stream, &blit, target.origin, blit.source.origin, bytes))
			return COMMAND_FAULTED;
		target.origin.offset += target.pitch;
		blit.source.origin.offset += blit.source.pitch;
	}

	return COMMAND_DONE;
}

/* The older commands have their depth beside the pitch, and their tiling in the header. */
static struct blit older_blit(const struct stream *stream, uint32_t depth_mask, uint32_t tiling)
{
	static const uint8_t pixel_bytes[8] = { 1, 2, 2, 4, 8, 16 };

	return (struct blit){ .pixel_bytes = pixel_bytes[stream->dword[1] >> 24 & depth_mask],
			      .tiled = stream->dword[0] & tiling,
			      .target_pitch = stream->dword[1] & 0xffff };
}

static struct blit newer_blit(const struct stream *stream)
{
	static const uint8_t pixel_bytes[8] = { 1, 2, 4, 8, 12, 16 };

	return (struct blit){ .pixel_bytes = pixel_bytes[stream->dword[0] >> 19 & 7],
			      .tiled = stream->dword[1] >> 30,
			      .target_pitch = (stream->dword[1] & 0x3ffff) + 1 };
}

static enum outcome color_blit(struct stream *stream)
{
	struct blit blit = older_blit(stream, 3, FLAG(11));

	blit.colour = &stream->dword[6];
	return run_blit(stream, blit);
}

static enum outcome fast_color_blit(struct stream *stream)
{
	struct blit blit = newer_blit(stream);

	blit.colour = &stream->dword[7];
	return run_blit(stream, blit);
}

static enum outcome older_copy(struct stream *stream, struct blit blit)
{
	blit.source = find_surface(stream, &blit, 8, stream->dword[6], stream->dword[7] & 0xffff);
	return run_blit(stream, blit);
}

static enum outcome copy_blit(struct stream *stream)
{
	return older_copy(stream, older_blit(stream, 3, FLAG(15) | FLAG(11)));
}

static enum outcome fast_copy_blit(struct stream *stream)
{
	return older_copy(stream, older_blit(stream, 7, 3 << 20 | 3 << 13));
}

static enum outcome block_copy_blit(struct stream *stream)
{
	struct blit blit = newer_blit(stream);

	blit.tiled = blit.tiled || stream->dword[8] >> 30;
	blit.source =
		find_surface(stream, &blit, 9, stream->dword[7], (stream->dword[8] & 0x3ffff) + 1);
	return run_blit(stream, blit);
}

const struct command_info copy_commands[] = {
	{ "XY_BLOCK_COPY_BLT", BLIT(0x41), FROM(120), 0xff, 12, 0, block_copy_blit },
	{ "XY_FAST_COPY_BLT", BLIT(0x42), FROM(90), 0xff, 10, 0, fast_copy_blit },
	{ "XY_FAST_COLOR_BLT", BLIT(0x44), FROM(120), 0xff, 11, 0, fast_color_blit },
	/* Nothing is compressed. */
	{ "XY_CTRL_SURF_COPY_BLT", BLIT(0x48), FROM(125), 0xff, 5, 0, NULL },
	{ "XY_COLOR_BLT", BLIT(0x50), FROM(80), 0xff, 7, 0, color_blit },
	{ "XY_SRC_COPY_BLT", BLIT(0x53), FROM(80), 0xff, 10, 0, copy_blit },
	{ 0 },
};
