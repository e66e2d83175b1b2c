/* SPDX-License-Identifier: MIT */
#include "igt.h"
