/* Memory that lies in a file, so that it outlasts a restart, a crash and the program's end. */
#ifndef BRINGUP_SHARED_FILE_H
#define BRINGUP_SHARED_FILE_H

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* The environment's `variable` names the file. `at` may be NULL. A failure gives NULL, and no file.
 */
static inline void *map_shared_file(const char *variable, void *at, size_t size)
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

#endif
