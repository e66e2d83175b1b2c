// SPDX-License-Identifier: MIT
#version 420
layout(vertices = 4) out;

void main()
{
	gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
	gl_TessLevelOuter[gl_InvocationID] = 2.0;
	gl_TessLevelInner[gl_InvocationID % 2] = 2.0;
}
