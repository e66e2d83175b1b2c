// SPDX-License-Identifier: MIT
/* OpenGL 4.2 through EGL, with no window. */
#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include "client.h"
#include "glsl.h"

static const GLenum query_targets[] = {
	[PROBE_IA_VERTICES] = GL_VERTICES_SUBMITTED,
	[PROBE_IA_PRIMITIVES] = GL_PRIMITIVES_SUBMITTED,
	[PROBE_VS_INVOCATIONS] = GL_VERTEX_SHADER_INVOCATIONS,
	[PROBE_HS_INVOCATIONS] = GL_TESS_CONTROL_SHADER_PATCHES,
	[PROBE_DS_INVOCATIONS] = GL_TESS_EVALUATION_SHADER_INVOCATIONS,
	[PROBE_GS_INVOCATIONS] = GL_GEOMETRY_SHADER_INVOCATIONS,
	[PROBE_GS_PRIMITIVES] = GL_GEOMETRY_SHADER_PRIMITIVES_EMITTED,
	[PROBE_CL_INVOCATIONS] = GL_CLIPPING_INPUT_PRIMITIVES,
	[PROBE_CL_PRIMITIVES] = GL_CLIPPING_OUTPUT_PRIMITIVES,
	[PROBE_PS_INVOCATIONS] = GL_FRAGMENT_SHADER_INVOCATIONS,
	[PROBE_PS_DEPTH] = GL_SAMPLES_PASSED,
	[PROBE_CS_INVOCATIONS] = GL_COMPUTE_SHADER_INVOCATIONS,
};

static EGLDisplay display;
static GLuint programs[WORKS], queries[ARRAY_SIZE(query_targets)], condition;
static struct report report; /* its known counts are those whose queries have begun */

static EGLDeviceEXT find_device(const char *render_node)
{
	PFNEGLQUERYDEVICESEXTPROC list = (void *)eglGetProcAddress("eglQueryDevicesEXT");
	PFNEGLQUERYDEVICESTRINGEXTPROC describe =
		(void *)eglGetProcAddress("eglQueryDeviceStringEXT");
	EGLDeviceEXT devices[16], found = NULL;
	EGLint count;

	igt_assert(list && describe && list(ARRAY_SIZE(devices), devices, &count));
	for (EGLint i = 0; i < count; i++) {
		const char *node = describe(devices[i], EGL_DRM_RENDER_NODE_FILE_EXT);

		if (node && !strcmp(node, render_node))
			found = devices[i];
	}
	igt_assert_f(found, "EGL has no driver for %s\n", render_node);

	return found;
}

static void bind_buffer(GLenum target, const void *data, size_t size)
{
	GLuint buffer;

	glGenBuffers(1, &buffer);
	glBindBuffer(target, buffer);
	glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

static void bind_objects(void)
{
	uint16_t indices[256];
	GLuint name;

	glGenFramebuffers(1, &name);
	glBindFramebuffer(GL_FRAMEBUFFER, name);
	glGenRenderbuffers(1, &name);
	glBindRenderbuffer(GL_RENDERBUFFER, name);
	glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, TARGET_PIXELS, TARGET_PIXELS);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);
	glViewport(0, 0, TARGET_PIXELS, TARGET_PIXELS);

	glGenVertexArrays(1, &name);
	glBindVertexArray(name);
	for (unsigned int i = 0; i < ARRAY_SIZE(indices); i++)
		indices[i] = (uint16_t)i;
	bind_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof(indices));
	bind_buffer(GL_DRAW_INDIRECT_BUFFER, &works[WORK_INDIRECT].draw, sizeof(works->draw));
	bind_buffer(GL_DISPATCH_INDIRECT_BUFFER, works[WORK_INDIRECT_COMPUTE].groups,
		    sizeof(works->groups));
	glPatchParameteri(GL_PATCH_VERTICES, PATCH_VERTICES);

	glGenQueries(ARRAY_SIZE(queries), queries);
	glGenQueries(1, &condition);
}

static const char *open_opengl(const char *render_node)
{
	static const EGLint version[] = { EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION,
					  2, EGL_NONE };
	static char description[256];
	EGLContext context;

	display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, find_device(render_node), NULL);
	igt_assert(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
	context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
	igt_assert(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
	bind_objects();

	snprintf(description, sizeof(description), "%s, OpenGL %s", glGetString(GL_RENDERER),
		 glGetString(GL_VERSION));
	return description;
}

static bool can_do(enum work work)
{
	return work <= WORK_INDIRECT_COMPUTE && work != WORK_MESH;
}

static void attach(GLuint program, GLenum stage, const char *source)
{
	GLuint shader = glCreateShader(stage);

	glShaderSource(shader, 1, &source, NULL);
	glCompileShader(shader);
	glAttachShader(program, shader);
}

static GLuint link_program(enum work work)
{
	GLuint program = glCreateProgram();
	char log[512] = "";
	GLint linked;

	if (work >= WORK_COMPUTE) {
		attach(program, GL_COMPUTE_SHADER, glsl_comp);
	} else {
		attach(program, GL_VERTEX_SHADER, glsl_vert);
		attach(program, GL_FRAGMENT_SHADER, glsl_frag);
	}
	if (work == WORK_GEOMETRY)
		attach(program, GL_GEOMETRY_SHADER, glsl_geom);
	if (work == WORK_TESSELLATION) {
		attach(program, GL_TESS_CONTROL_SHADER, glsl_tesc);
		attach(program, GL_TESS_EVALUATION_SHADER, glsl_tese);
	}

	glLinkProgram(program);
	glGetProgramiv(program, GL_LINK_STATUS, &linked);
	glGetProgramInfoLog(program, sizeof(log), NULL, log);
	igt_assert_f(linked, "%s\n", log);

	return program;
}

/* The condition's query has not been flushed, so only the GPU can know its result. */
static void draw_predicated(GLsizei vertices)
{
	glBeginQuery(GL_SAMPLES_PASSED, condition);
	glEndQuery(GL_SAMPLES_PASSED);

	glBeginConditionalRender(condition, GL_QUERY_WAIT);
	glDrawArrays(GL_TRIANGLES, 0, 2 * vertices);
	glEndConditionalRender();
	glBeginConditionalRender(condition, GL_QUERY_WAIT_INVERTED);
	glDrawArrays(GL_TRIANGLES, 0, vertices);
	glEndConditionalRender();
}

static void begin_queries(enum work work)
{
	for (unsigned int i = 0; i < ARRAY_SIZE(queries); i++) {
		/* Only one query of the samples can be active. */
		report.known[i] = i != PROBE_PS_DEPTH || work != WORK_PREDICATED;
		if (report.known[i])
			glBeginQuery(query_targets[i], queries[i]);
	}
}

static void submit(enum work work)
{
	const struct work_info *info = &works[work];
	const GLsizei vertices = (GLsizei)info->draw.vertices;

	if (!programs[work])
		programs[work] = link_program(work);
	glUseProgram(programs[work]);

	/* The driver clears with a draw of its own, which must not be counted. */
	if (!report.known[PROBE_IA_VERTICES]) {
		begin_queries(work);
		glClear(GL_COLOR_BUFFER_BIT);
	}

	switch (work) {
	case WORK_INSTANCED:
		glDrawElementsInstanced(GL_TRIANGLE_STRIP, vertices, GL_UNSIGNED_SHORT, NULL,
					(GLsizei)info->draw.instances);
		break;
	case WORK_INDIRECT:
		glDrawArraysIndirect(GL_TRIANGLES, NULL);
		break;
	case WORK_PREDICATED:
		draw_predicated(vertices);
		break;
	case WORK_COMPUTE:
		glDispatchCompute(info->groups[0], info->groups[1], info->groups[2]);
		break;
	case WORK_INDIRECT_COMPUTE:
		glDispatchComputeIndirect(0);
		break;
	default:
		glDrawArrays(work == WORK_TESSELLATION ? GL_PATCHES : GL_TRIANGLES, 0, vertices);
	}
	glFlush();
}

static void wait_for(int fence)
{
	const EGLAttrib attributes[] = { EGL_SYNC_NATIVE_FENCE_FD_ANDROID, fence, EGL_NONE };
	EGLSync sync = eglCreateSync(display, EGL_SYNC_NATIVE_FENCE_ANDROID, attributes);

	igt_assert(sync && eglWaitSync(display, sync, 0) && eglDestroySync(display, sync));
}

static struct report finish(void)
{
	struct report finished = report;
	GLenum error;

	for (unsigned int i = 0; i < ARRAY_SIZE(queries); i++)
		if (finished.known[i])
			glEndQuery(query_targets[i]);
	glFinish();
	for (unsigned int i = 0; i < ARRAY_SIZE(queries); i++)
		if (finished.known[i])
			glGetQueryObjectui64v(queries[i], GL_QUERY_RESULT, &finished.count[i]);
	report = (struct report){ 0 };

	error = glGetError();
	igt_assert_f(error == GL_NO_ERROR, "OpenGL error %#x\n", error);
	return finished;
}

const struct client opengl_client = { "opengl", open_opengl, can_do, submit, wait_for, finish };
