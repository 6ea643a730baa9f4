/* Keeps the ledger in a file. */
#include "../shared-file.h"

/* Gives `fallback` if there is no such file to be had. */
void *bringup_share_ledger(void *fallback, size_t size)
{
    void *shared = map_shared_file("BRINGUP_HEAPS", NULL, size);

    return shared == NULL ? fallback : shared;
}
