#ifndef BRINGUP_MEMORY_HISTORY_H
#define BRINGUP_MEMORY_HISTORY_H

#include <stdbool.h>
#include <stddef.h>

/* `span` runs from the block's start to the end of the closed bytes that follow it. */
void bringup_note_block(const void *block, size_t span, bool is_freed);

#endif
