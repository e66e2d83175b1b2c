// SPDX-License-Identifier: MIT
/* write-window BAR: copies standard input into a PCI memory BAR, which write() cannot reach. */
#include <err.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	struct stat status;
	size_t size, used = 0;
	ssize_t length;
	char *window;
	int fd;

	if (argc != 2)
		errx(2, "usage: write-window BAR");

	fd = open(argv[1], O_RDWR);
	if (fd < 0 || fstat(fd, &status))
		err(1, "%s", argv[1]);

	size = (size_t)status.st_size;
	window = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (window == MAP_FAILED)
		err(1, "%s", argv[1]);

	while ((length = read(STDIN_FILENO, window + used, size - used)) > 0)
		used += (size_t)length;
	if (length < 0)
		err(1, "standard input");
	if (used == size)
		errx(1, "the input does not fit in %zu bytes", size);

	return 0;
}
