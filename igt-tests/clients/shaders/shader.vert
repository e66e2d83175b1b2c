// SPDX-License-Identifier: MIT
#version 420
#ifdef VULKAN
#define VERTEX gl_VertexIndex
#else
#define VERTEX gl_VertexID
#endif

void main()
{
	gl_Position = vec4(VERTEX % 3 == 1, VERTEX % 3 == 2, 0, 4);
}
