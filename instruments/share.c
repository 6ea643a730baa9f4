/* Memory that lies in a file, so that it outlasts a restart, a crash and the program's end. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* The linker sets these, if there are probes. */
extern char __start_bringup_probes[] __attribute__((weak));
extern char __stop_bringup_probes[] __attribute__((weak));

/* The environment's `variable` names the file. `at` may be NULL. A failure leaves no file. */
static void *map_shared_file(const char *variable, void *at, size_t size)
{
    const char *path = getenv(variable);
    int file = path == NULL ? -1 : open(path, O_RDWR | O_CREAT, 0600);
    void *shared = MAP_FAILED;

    if (file < 0) {
        return NULL;
    }
    if (posix_fallocate(file, 0, size) == 0) {
        shared = mmap(at, size, PROT_READ | PROT_WRITE, MAP_SHARED | (at ? MAP_FIXED : 0), file, 0);
    }
    close(file);
    if (shared == MAP_FAILED) {
        unlink(path);
        return NULL;
    }
    return shared;
}

__attribute__((constructor(101))) static void share_probes(void)
{
    map_shared_file("BRINGUP_PROBES", __start_bringup_probes,
                    __stop_bringup_probes - __start_bringup_probes);
}

/* Gives `fallback` if there is no such file to be had. */
void *bringup_share_ledger(void *fallback, size_t size)
{
    void *shared = map_shared_file("BRINGUP_HEAPS", NULL, size);

    return shared == NULL ? fallback : shared;
}
