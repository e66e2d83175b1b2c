# SPDX-License-Identifier: MIT
# The guest's own programs. Run in a copy of this directory, with
#   IGT_LIB   the directory of Debian's libigt.so.0
#   LINUX     a directory with the patched kernel's drm uapi and perf selftests
#   DESTDIR   the root of the guest

# What "make headers_install" would do to the kernel's headers.
exported = -D__user= '-D__packed=__attribute__((packed))' -D__EXPORTED_HEADERS__
CPPFLAGS = -D_GNU_SOURCE $(exported) -I. -Ilib -Itools/lib -Ilibigt -isystem $(LINUX)/include/uapi/drm
# Every warning that IGT's meson.build turns on.
igt_warnings = -Wall -Wextra -Wbad-function-cast -Wdeclaration-after-statement -Wformat=2 \
	-Wlogical-op -Wmissing-declarations -Wmissing-format-attribute -Wmissing-noreturn \
	-Wmissing-prototypes -Wnested-externs -Wold-style-definition -Wredundant-decls -Wshadow \
	-Wstrict-prototypes -Wwrite-strings
CFLAGS = -std=gnu11 -O2 $(igt_warnings) -Wno-unused-parameter -Wno-clobbered -Werror
# libigt needs a newer C library than the host may have; the guest has it.
IGT_LDLIBS = $(IGT_LIB)/libigt.so.0 -Wl,--unresolved-symbols=ignore-in-shared-libs -lm -pthread

bin = $(DESTDIR)/usr/local/bin
igt_programs = $(addprefix $(bin)/,$(basename $(notdir $(wildcard tests/*.c tools/*.c))))
library_objects = $(patsubst %.c,%.o,$(wildcard lib/*.c tools/lib/*.c))
selftests = pmu_unregister reset
selftests_dir = $(LINUX)/tools/testing/selftests
headers = $(wildcard *.h lib/*.h libigt/*.h tools/lib/*.h)

vpath %.c tests tools guest

install: $(igt_programs) $(addprefix $(bin)/,write-window $(selftests:%=selftest-%))
	install guest/init $(DESTDIR)
	install -Dm 644 -t $(DESTDIR)/usr/local/share guest/splats
	install $(filter-out %.c guest/init guest/splats,$(wildcard guest/*)) $(bin)

$(library_objects): $(headers)

libpmu.a: $(library_objects)
	$(AR) rcsD $@ $^

$(igt_programs): libpmu.a
$(igt_programs): LDLIBS = libpmu.a $(IGT_LDLIBS)

$(bin)/selftest-%: $(selftests_dir)/perf_events/%.c
	@mkdir -p $(bin)
	$(CC) -D_GNU_SOURCE -I$(selftests_dir) -O2 -Wall -Werror -o $@ $<

$(bin)/%: %.c $(headers)
	@mkdir -p $(bin)
	$(CC) $(CPPFLAGS) $(CFLAGS) -o $@ $< $(LDLIBS)

.PHONY: install
