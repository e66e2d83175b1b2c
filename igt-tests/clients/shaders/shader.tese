// SPDX-License-Identifier: MIT
#version 420
layout(quads) in;

void main()
{
	gl_Position = gl_in[0].gl_Position + vec4(gl_TessCoord.xy, 0, 0);
}
