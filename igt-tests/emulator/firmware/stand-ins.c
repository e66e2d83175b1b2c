// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Writes stand-ins for the GuC's and the HuC's firmware into the current directory: a header
 * that the driver accepts, no code and a blank signature.
 * Evidence: i915's intel_uc_fw.c and intel_uc_fw_abi.h.
 */
#include <stdint.h>
#include <stdio.h>

#define VERSION(major, minor, patch) ((major) << 16 | (minor) << 8 | (patch))
#define HEADER_DWORDS 32
#define SIGNATURE_DWORDS 64

/* Dwords of the header */
enum { HEADER_SIZE = 1, FILE_SIZE = 6, SIGNATURE_SIZE = 7, FILE_VERSION = 16, SUBMISSION_VERSION };

/* Each has the version that the driver asks for. Alder Lake-N takes the first and the last. */
static const struct stand_in {
	const char *name;
	uint32_t version;
} stand_ins[] = {
	{ "tgl_guc_70.bin", VERSION(70, 12, 1) },  { "tgl_guc_70.1.1.bin", VERSION(70, 1, 1) },
	{ "dg1_guc_70.bin", VERSION(70, 5, 1) },   { "dg2_guc_70.bin", VERSION(70, 53, 0) },
	{ "mtl_guc_70.bin", VERSION(70, 53, 0) },  { "dg1_huc.bin", VERSION(7, 9, 3) },
	{ "tgl_huc_7.9.3.bin", VERSION(7, 9, 3) }, { "tgl_huc.bin", VERSION(7, 9, 3) },
};

int main(void)
{
	for (size_t i = 0; i < sizeof(stand_ins) / sizeof(stand_ins[0]); i++) {
		const uint32_t dwords[HEADER_DWORDS + SIGNATURE_DWORDS] = {
			[HEADER_SIZE] = HEADER_DWORDS + SIGNATURE_DWORDS,
			[FILE_SIZE] = HEADER_DWORDS + SIGNATURE_DWORDS,
			[SIGNATURE_SIZE] = SIGNATURE_DWORDS,
			[FILE_VERSION] = stand_ins[i].version,
			/* The first with which Mesa uses the compute engines. */
			[SUBMISSION_VERSION] = VERSION(1, 1, 3),
		};
		FILE *file = fopen(stand_ins[i].name, "wb");

		if (!file || fwrite(dwords, sizeof(dwords), 1, file) != 1 || fclose(file)) {
			perror(stand_ins[i].name);
			return 1;
		}
	}

	return 0;
}
