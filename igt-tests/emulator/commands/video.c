// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The video engines' commands, to decode H.264, and to enhance and scale a picture.
 * Evidence: Mesa's genxml, and the media driver's mhw_vebox_hwcmd and mhw_sfc_hwcmd headers.
 */
#include "table.h"

#define LENGTH 0xfff
#define BLOCK_PIXELS 16

static enum outcome avc_image(struct stream *stream)
{
	const uint32_t size = stream->dword[2];

	stream->engine->pipeline.state.picture_blocks =
		((size & 0xff) + 1) * ((size >> 16 & 0xff) + 1);
	return COMMAND_DONE;
}

static enum outcome avc_slice(struct stream *stream)
{
	stream->cost_ns += pipeline_process_picture(&stream->engine->pipeline, stream->dword[1]);
	return COMMAND_TOOK_TIME;
}

static enum outcome enhancer_surface(struct stream *stream)
{
	const uint32_t size = stream->dword[2];
	const bool is_output = stream->dword[1] & FLAG(0);

	if (!is_output)
		stream->engine->pipeline.state.picture_blocks =
			((size >> 4 & 0x3fff) / BLOCK_PIXELS + 1) *
			((size >> 18) / BLOCK_PIXELS + 1);
	return COMMAND_DONE;
}

static enum outcome enhance(struct stream *stream)
{
	stream->cost_ns += pipeline_process_picture(&stream->engine->pipeline, 0);
	return COMMAND_TOOK_TIME;
}

const struct command_info video_commands[] = {
	{ "MFX_WAIT", COMMAND(0x6800), ALWAYS, 0, 1, 0, NULL },
	{ "MFX_PIPE_MODE_SELECT", COMMAND(0x7000), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFX_SURFACE_STATE", COMMAND(0x7001), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFX_PIPE_BUF_ADDR_STATE", COMMAND(0x7002), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFX_IND_OBJ_BASE_ADDR_STATE", COMMAND(0x7003), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFX_BSP_BUF_BASE_ADDR_STATE", COMMAND(0x7004), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFX_QM_STATE", COMMAND(0x7007), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFX_AVC_IMG_STATE", COMMAND(0x7100), ALWAYS, LENGTH, 3, 0, avc_image },
	{ "MFX_AVC_DIRECTMODE_STATE", COMMAND(0x7102), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFX_AVC_SLICE_STATE", COMMAND(0x7103), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFX_AVC_REF_IDX_STATE", COMMAND(0x7104), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFX_AVC_WEIGHTOFFSET_STATE", COMMAND(0x7105), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFD_AVC_PICID_STATE", COMMAND(0x7125), FROM(75), LENGTH, 2, 0, NULL },
	{ "MFD_AVC_DPB_STATE", COMMAND(0x7126), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFD_AVC_SLICEADDR", COMMAND(0x7127), ALWAYS, LENGTH, 2, 0, NULL },
	{ "MFD_AVC_BSD_OBJECT", COMMAND(0x7128), ALWAYS, LENGTH, 6, 0, avc_slice },
	{ "VD_PIPELINE_FLUSH", COMMAND(0x7780), FROM(90), LENGTH, 2, 0, NULL },
	{ 0 },
};

const struct command_info enhance_commands[] = {
	{ "VEBOX_SURFACE_STATE", COMMAND(0x7400), ALWAYS, LENGTH, 3, 0, enhancer_surface },
	{ "VEBOX_TILING_CONVERT", COMMAND(0x7401), FROM(90), LENGTH, 2, 0, enhance },
	{ "VEBOX_STATE", COMMAND(0x7402), ALWAYS, LENGTH, 2, 0, NULL },
	{ "VEB_DI_IECP", COMMAND(0x7403), ALWAYS, LENGTH, 2, 0, enhance },
	{ 0 },
};

/* The scaler works on what its engine puts out, in the same time. */
const struct command_info scaler_commands[] = {
	{ "SFC_LOCK", COMMAND(0x7500), FROM(90), LENGTH, 2, 0, NULL },
	{ "SFC_STATE", COMMAND(0x7501), FROM(90), LENGTH, 2, 0, NULL },
	{ "SFC_AVS_STATE", COMMAND(0x7502), FROM(90), LENGTH, 2, 0, NULL },
	{ "SFC_IEF_STATE", COMMAND(0x7503), FROM(90), LENGTH, 2, 0, NULL },
	{ "SFC_FRAME_START", COMMAND(0x7504), FROM(90), LENGTH, 2, 0, NULL },
	{ "SFC_AVS_LUMA_COEFF_TABLE", COMMAND(0x7505), FROM(90), LENGTH, 2, 0, NULL },
	{ "SFC_AVS_CHROMA_COEFF_TABLE", COMMAND(0x7506), FROM(90), LENGTH, 2, 0, NULL },
	{ 0 },
};
