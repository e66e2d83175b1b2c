// SPDX-License-Identifier: MIT
#version 420
layout(location = 0) out vec4 colour;

void main()
{
	colour = vec4(1);
}
