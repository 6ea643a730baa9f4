/* Keeps the probes' bytes in a file, so that they outlast a restart, a crash and a kill. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* The linker sets these. */
extern char __start_bringup_probes[] __attribute__((weak));
extern char __stop_bringup_probes[] __attribute__((weak));

__attribute__((constructor(101))) static void share_probes(void)
{
    const char *path = getenv("BRINGUP_PROBES");
    size_t size = __stop_bringup_probes - __start_bringup_probes;

    if (path == NULL || size == 0) {
        return;
    }

    int file = open(path, O_RDWR | O_CREAT, 0600);

    if (file < 0 || posix_fallocate(file, 0, size) != 0 ||
        mmap(__start_bringup_probes, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file,
             0) == MAP_FAILED) {
        fprintf(stderr, "Coverage cannot be recorded in %s.\n", path);
        unlink(path);
        return;
    }
    close(file);
}
