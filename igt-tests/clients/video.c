// SPDX-License-Identifier: MIT
/* VA-API: decodes a grey picture of H.264, or scales it. */
#include <linux/dma-buf.h>
#include <va/va.h>
#include <va/va_drm.h>
#include <va/va_drmcommon.h>
#include <va/va_vpp.h>

#include "client.h"

#define assert_va(call) check_va_status(#call, call)

#define WIDTH 1920
#define HEIGHT 1088
#define MACROBLOCKS ((size_t)WIDTH / 16 * (HEIGHT / 16))

/* The header of an IDR slice that is all of its picture, with 11 bits of frame number. */
static const uint8_t slice_header[] = { 0x65, 0x88, 0x80, 0x09 };
#define FRAME_NUMBER_BITS 11
#define GREY_MACROBLOCK 0x27 /* in CAVLC: 16x16 DC prediction, with no residual */
#define END_OF_SLICE 0x80

/* A decoder or a scaler, and the surface that it writes. */
struct stage {
	VAContextID context;
	VASurfaceID surface;
	bool exists;
};

static VADisplay display;
static struct stage decoder, scaler;
static const struct stage *latest;
static unsigned int submissions;

static void check_va_status(const char *call, VAStatus status)
{
	igt_assert_f(status == VA_STATUS_SUCCESS, "%s: %s\n", call, vaErrorStr(status));
}

static struct stage create_stage(VAProfile profile, VAEntrypoint entry, int width, int height)
{
	struct stage stage = { 0 };
	VAConfigID config;

	stage.exists =
		vaCreateConfig(display, profile, entry, NULL, 0, &config) == VA_STATUS_SUCCESS;
	if (stage.exists) {
		assert_va(vaCreateSurfaces(display, VA_RT_FORMAT_YUV420, (unsigned int)width,
					   (unsigned int)height, &stage.surface, 1, NULL, 0));
		assert_va(vaCreateContext(display, config, width, height, VA_PROGRESSIVE,
					  &stage.surface, 1, &stage.context));
	}

	return stage;
}

/* libva tries each Intel driver in turn, so an error need not be a failure. */
static void log_message(void *unused, const char *message)
{
	igt_log(NULL, IGT_LOG_DEBUG, "libva: %s", message);
}

static const char *open_video(const char *render_node)
{
	int major, minor;

	display = vaGetDisplayDRM(open(render_node, O_RDWR));
	igt_assert(display);
	vaSetInfoCallback(display, log_message, NULL);
	vaSetErrorCallback(display, log_message, NULL);
	assert_va(vaInitialize(display, &major, &minor));

	decoder = create_stage(VAProfileH264Main, VAEntrypointVLD, WIDTH, HEIGHT);
	scaler = create_stage(VAProfileNone, VAEntrypointVideoProc, WIDTH / 2, HEIGHT / 2);

	return vaQueryVendorString(display);
}

static bool can_do(enum work work)
{
	return decoder.exists && (work == WORK_DECODE || (work == WORK_SCALE && scaler.exists));
}

struct parameters {
	VABufferType type;
	void *data;
	unsigned int size;
};

static void run_stage(const struct stage *stage, const struct parameters *parameters, int count)
{
	VABufferID buffers[4];

	for (int i = 0; i < count; i++)
		assert_va(vaCreateBuffer(display, stage->context, parameters[i].type,
					 parameters[i].size, 1, parameters[i].data, &buffers[i]));
	assert_va(vaBeginPicture(display, stage->context, stage->surface));
	assert_va(vaRenderPicture(display, stage->context, buffers, count));
	assert_va(vaEndPicture(display, stage->context));
	for (int i = 0; i < count; i++)
		assert_va(vaDestroyBuffer(display, buffers[i]));

	latest = stage;
}

static void clear_references(VAPictureH264 *references, size_t count)
{
	while (count--)
		references[count] = (VAPictureH264){ .picture_id = VA_INVALID_SURFACE,
						     .flags = VA_PICTURE_H264_INVALID };
}

static void decode(void)
{
	uint8_t data[sizeof(slice_header) + MACROBLOCKS + 1];
	VAPictureParameterBufferH264 picture = {
		.CurrPic = { .picture_id = decoder.surface,
			     .flags = VA_PICTURE_H264_SHORT_TERM_REFERENCE },
		.picture_width_in_mbs_minus1 = WIDTH / 16 - 1,
		.picture_height_in_mbs_minus1 = HEIGHT / 16 - 1,
		.num_ref_frames = 1,
		.seq_fields.bits = { .chroma_format_idc = 1,
				     .frame_mbs_only_flag = 1,
				     .direct_8x8_inference_flag = 1,
				     .log2_max_frame_num_minus4 = FRAME_NUMBER_BITS - 4,
				     .pic_order_cnt_type = 2 },
		.pic_fields.bits.reference_pic_flag = 1,
	};
	VASliceParameterBufferH264 slice = { .slice_data_size = sizeof(data),
					     .slice_data_bit_offset = 8 * sizeof(slice_header),
					     .slice_type = 2 /* intra */ };
	VAIQMatrixBufferH264 flat = { 0 };
	const struct parameters parameters[] = {
		{ VAPictureParameterBufferType, &picture, sizeof(picture) },
		{ VAIQMatrixBufferType, &flat, sizeof(flat) },
		{ VASliceParameterBufferType, &slice, sizeof(slice) },
		{ VASliceDataBufferType, data, sizeof(data) },
	};

	clear_references(picture.ReferenceFrames, ARRAY_SIZE(picture.ReferenceFrames));
	clear_references(slice.RefPicList0, ARRAY_SIZE(slice.RefPicList0));
	clear_references(slice.RefPicList1, ARRAY_SIZE(slice.RefPicList1));
	memset(flat.ScalingList4x4, 16, sizeof(flat.ScalingList4x4));
	memset(flat.ScalingList8x8, 16, sizeof(flat.ScalingList8x8));

	memset(data, GREY_MACROBLOCK, sizeof(data));
	memcpy(data, slice_header, sizeof(slice_header));
	data[sizeof(data) - 1] = END_OF_SLICE;

	run_stage(&decoder, parameters, ARRAY_SIZE(parameters));
}

static void scale(void)
{
	VAProcPipelineParameterBuffer pipeline = { .surface = decoder.surface };

	run_stage(&scaler,
		  &(struct parameters){ VAProcPipelineParameterBufferType, &pipeline,
					sizeof(pipeline) },
		  1);
}

static void submit(enum work work)
{
	/* The scaler needs a picture to start from. */
	if (work == WORK_DECODE || !latest)
		decode();
	if (work == WORK_SCALE)
		scale();
	submissions++;
}

/* VA-API takes no fence, but the kernel makes all work on a surface wait for its writers. */
static void wait_for(int fence)
{
	struct dma_buf_import_sync_file writer = { .flags = DMA_BUF_SYNC_WRITE, .fd = fence };
	VADRMPRIMESurfaceDescriptor exported;

	assert_va(vaExportSurfaceHandle(
		display, decoder.surface, VA_SURFACE_ATTRIB_MEM_TYPE_DRM_PRIME_2,
		VA_EXPORT_SURFACE_READ_WRITE | VA_EXPORT_SURFACE_SEPARATE_LAYERS, &exported));
	igt_assert(!ioctl(exported.objects[0].fd, DMA_BUF_IOCTL_IMPORT_SYNC_FILE, &writer));
	for (uint32_t i = 0; i < exported.num_objects; i++)
		close(exported.objects[i].fd);
	close(fence);
}

static struct report finish(void)
{
	const struct report report = { .pictures = submissions };

	assert_va(vaSyncSurface(display, latest->surface));
	submissions = 0;

	return report;
}

const struct client video_client = { "video", open_video, can_do, submit, wait_for, finish };
