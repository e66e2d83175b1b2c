# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034
# Kernel arguments for an emulated machine that scripts/vm does not start, which has the reasons.

emulated_arguments='console=ttyS0 loglevel=7 tsc_early_khz=1000000 hpet=disable pmtmr=0 tsc=reliable'
emulated_arguments+=' no_timer_check i915.huc_firmware_path= i915.gsc_firmware_path='
