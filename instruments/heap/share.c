/* Keeps the ledger in a file, so that it outlasts a restart, a crash and the program's end. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Gives `fallback` if there is no such file to be had. */
void *bringup_share_ledger(void *fallback, size_t size)
{
    const char *path = getenv("BRINGUP_HEAPS");
    int file = path == NULL ? -1 : open(path, O_RDWR | O_CREAT, 0600);
    void *shared = MAP_FAILED;

    if (file < 0) {
        return fallback;
    }
    if (posix_fallocate(file, 0, size) == 0) {
        shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    }
    close(file);
    if (shared == MAP_FAILED) {
        unlink(path);
        return fallback;
    }
    return shared;
}
