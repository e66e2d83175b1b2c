// SPDX-License-Identifier: MIT
/* gpu-client API WORK TIMES: does that work on the first GPU, and prints what the API counted. */
#include "client.h"
#include "pmu_load.h"

#define MAX_TIMES 1000000

static const struct client *const clients[] = { &opengl_client, &vulkan_client, &video_client,
						NULL };

static _Noreturn void refuse(void)
{
	fputs("usage: gpu-client opengl|vulkan|video WORK TIMES\nWORK is one of:", stderr);
	for (unsigned int work = 0; work < WORKS; work++)
		fprintf(stderr, " %s", works[work].name);
	fprintf(stderr, "\nTIMES is from 1 to %d\n", MAX_TIMES);
	exit(2);
}

static struct report repeat(const struct client *client, enum work work, long times)
{
	struct report total = { 0 };

	while (times) {
		struct report part;

		for (unsigned int i = 0; i < MAX_SUBMISSIONS && times; i++, times--)
			client->submit(work);
		part = client->finish();

		total.pictures += part.pictures;
		for (unsigned int i = 0; i < PROBE_STATISTICS; i++)
			total.count[i] += part.count[i];
	}

	return total;
}

int main(int argc, char **argv)
{
	const struct client *client = NULL;
	struct report report;
	enum work work = 0;
	long times;
	char *end;

	if (argc != 4)
		refuse();
	for (unsigned int i = 0; clients[i]; i++)
		if (!strcmp(argv[1], clients[i]->name))
			client = clients[i];
	while (work < WORKS && strcmp(argv[2], works[work].name) != 0)
		work++;
	times = strtol(argv[3], &end, 10);
	if (!client || work == WORKS || *end || times < 1 || times > MAX_TIMES)
		refuse();

	puts(open_client(client, __drm_open_driver(DRIVER_INTEL)));
	if (!client->can_do(work)) {
		fprintf(stderr, "gpu-client: %s has no %s work on this GPU\n", argv[1], argv[2]);
		return 1;
	}

	report = repeat(client, work, times);
	if (report.pictures)
		printf("%18" PRIu64 "      pictures, by VA-API\n", report.pictures);
	for (unsigned int i = 0; i < PROBE_STATISTICS; i++)
		if (report.count[i])
			printf("%18" PRIu64 "      %s, by the API's own query\n", report.count[i],
			       statistic_names[i]);

	return 0;
}
