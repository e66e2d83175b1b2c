# SPDX-License-Identifier: MIT
# The guest's own programs. Run in a copy of this directory, with
#   IGT_LIB   the directory of Debian's libigt.so.0
#   LINUX     a directory with the patched kernel's drm uapi and perf selftests
#   DESTDIR   the root of the guest
#   SDK       for install-clients: include/ and lib/ of EGL, OpenGL, Vulkan and VA-API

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

# The real clients, which only "scripts/vm --clients" has.
client_programs = gpu-client perf_pmu_clients
client_objects = $(patsubst %.c,%.o,$(filter-out $(client_programs:%=clients/%.c),$(wildcard clients/*.c)))
client_helpers = $(patsubst %,lib/pmu_%.o,emulator event load time)
shaders = $(wildcard clients/shaders/*)

install-clients: $(client_programs:%=$(bin)/%)

$(client_programs:%=$(bin)/%): $(bin)/%: clients/%.o $(client_objects) $(client_helpers)
	@mkdir -p $(bin)
	$(CC) -o $@ $^ $(wildcard $(SDK)/lib/*) $(IGT_LDLIBS)

clients/%.o: CPPFLAGS += -isystem $(SDK)/include
clients/opengl.o: clients/glsl.h
clients/vulkan_device.o: clients/spirv.h

# Each shader as an array that is named after its stage. Only Vulkan has task and mesh shaders.
clients/glsl.h: $(filter-out %.task %.mesh,$(shaders))
	for file in $^; do \
		echo "static const char glsl_$${file##*.}[] ="; sed 's/\r$$//; s/.*/"&\\n"/' $$file; echo ';'; \
	done >$@

clients/spirv.h: $(shaders)
	for file in $^; do \
		echo "static const uint32_t spirv_$${file##*.}[] = {"; \
		glslangValidator --quiet --target-env vulkan1.2 -x -o $$file.words $$file >&2 || exit; \
		cat $$file.words; echo '};'; \
	done >$@

.PHONY: install install-clients
