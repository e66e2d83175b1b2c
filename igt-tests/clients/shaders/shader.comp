// SPDX-License-Identifier: MIT
#version 420
#extension GL_ARB_compute_shader : require
// No SIMD width divides 100, so a group's last thread is never full.
layout(local_size_x = 10, local_size_y = 10) in;

void main()
{
}
