# SPDX-License-Identifier: MIT
# The guest's own programs. Run in a copy of this directory, with
#   IGT_LIB   the directory of Debian's libigt.so.0
#   LINUX     a directory with the patched kernel's drm uapi and perf selftests
#   DESTDIR   the root of the guest

CPPFLAGS = -D_GNU_SOURCE -D__user= -D__EXPORTED_HEADERS__ -I. -Ilibigt -isystem $(LINUX)/include/uapi/drm
CFLAGS = -std=gnu11 -O2 -Wall -Wextra -Wno-unused-parameter -Wshadow -Wno-clobbered -Werror
# libigt needs a newer C library than the host may have; the guest has it.
IGT_LDLIBS = $(IGT_LIB)/libigt.so.0 -Wl,--unresolved-symbols=ignore-in-shared-libs -lm -pthread

bin = $(DESTDIR)/usr/local/bin
igt_programs = $(basename $(wildcard perf_pmu_*.c)) $(basename $(notdir $(wildcard tools/*.c)))
selftests = pmu_unregister reset
selftests_dir = $(LINUX)/tools/testing/selftests
headers = $(wildcard *.h libigt/*.h tools/*.h)

vpath %.c tools guest

install: $(addprefix $(bin)/,$(igt_programs) write-window $(selftests:%=selftest-%))
	install guest/init $(DESTDIR)
	install guest/send-share guest/run-subtests guest/show-counters $(bin)
	install guest/draw-phases guest/time-drawing $(bin)

$(addprefix $(bin)/,$(igt_programs)): LDLIBS = $(IGT_LDLIBS)

$(bin)/selftest-%: $(selftests_dir)/perf_events/%.c
	@mkdir -p $(bin)
	$(CC) -D_GNU_SOURCE -I$(selftests_dir) -O2 -Wall -Werror -o $@ $<

$(bin)/%: %.c $(headers)
	@mkdir -p $(bin)
	$(CC) $(CPPFLAGS) $(CFLAGS) -o $@ $< $(LDLIBS)

.PHONY: install
