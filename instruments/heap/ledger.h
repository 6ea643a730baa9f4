#pragma once

#include <zephyr/sys/sys_heap.h>

/* A `heap` of NULL is that of a C library with an allocator of its own. */
void bringup_heap_made(struct sys_heap *heap);

/* An allocator has been asked for `bytes` in the place of `old`. Either block may be NULL. */
void *bringup_heap_changed(struct sys_heap *heap, void *old, void *block, size_t bytes,
                           void *caller);

/* Takes back the last failure, whose thread will try again. `heap` may be no heap at all. */
void bringup_heap_awaited(struct sys_heap *heap);

/* Each layer above the allocator says who called it, so the outermost caller remains. */
void *bringup_heap_passed_on(void *block, size_t bytes, void *caller);
