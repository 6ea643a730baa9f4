/*
 * Tells AddressSanitizer which bytes of a Zephyr heap are in use; to it, a heap is one array.
 * The 8 bytes of a chunk's header lie between any two blocks, and are always closed.
 */
#include <sanitizer/asan_interface.h>
#include <string.h>
#include <zephyr/sys/sys_heap.h>
#include <zephyr/sys/util.h>

#include "history.h"

#define GRANULE 8

/* These values decide what a report calls the access. */
enum closure { OUTSIDE_A_BLOCK = 0xfa, FREED = 0xfd };

void __real_sys_heap_init(struct sys_heap *heap, void *memory, size_t bytes);
void *__real_sys_heap_alloc(struct sys_heap *heap, size_t bytes);
void *__real_sys_heap_aligned_alloc(struct sys_heap *heap, size_t align, size_t bytes);
void *__real_sys_heap_aligned_realloc(struct sys_heap *heap, void *block, size_t align,
                                      size_t bytes);
void __real_sys_heap_free(struct sys_heap *heap, void *block);
size_t __real_sys_heap_usable_size(struct sys_heap *heap, void *block);

static uint8_t *shadow_of(uintptr_t address)
{
    size_t scale;
    size_t offset;

    __asan_get_shadow_mapping(&scale, &offset);
    return (uint8_t *)((address >> scale) + offset);
}

static void close_range(uintptr_t start, uintptr_t end, enum closure closure)
{
    /* Being volatile, this does not turn into a call of memset, which is checked. */
    volatile uint8_t *last = shadow_of(end);

    for (volatile uint8_t *shadow = shadow_of(start); shadow < last; shadow++) {
        *shadow = closure;
    }
}

static uintptr_t end_of(struct sys_heap *heap, void *block)
{
    return (uintptr_t)block + __real_sys_heap_usable_size(heap, block);
}

static void *open_block(struct sys_heap *heap, void *block, size_t bytes)
{
    if (block != NULL) {
        close_range((uintptr_t)block, end_of(heap, block) + GRANULE, OUTSIDE_A_BLOCK);
        __asan_unpoison_memory_region(block, bytes);
        bringup_note_block(block, __real_sys_heap_usable_size(heap, block) + GRANULE, false);
    }
    return block;
}

/* A block that has been freed draws a report here. */
static void check_in_use(void *block)
{
    if (__asan_address_is_poisoned(block)) {
        void *frame = __builtin_frame_address(0);

        __asan_report_error(__builtin_return_address(0), frame, frame, block, 1, 1);
    }
}

void __wrap_sys_heap_init(struct sys_heap *heap, void *memory, size_t bytes)
{
    __asan_unpoison_memory_region(memory, bytes);
    __real_sys_heap_init(heap, memory, bytes);
    close_range(ROUND_UP(memory, GRANULE), (uintptr_t)memory + bytes, OUTSIDE_A_BLOCK);
}

void *__wrap_sys_heap_alloc(struct sys_heap *heap, size_t bytes)
{
    return open_block(heap, __real_sys_heap_alloc(heap, bytes), bytes);
}

void *__wrap_sys_heap_noalign_alloc(struct sys_heap *heap, size_t align, size_t bytes)
{
    return __wrap_sys_heap_alloc(heap, bytes);
}

void *__wrap_sys_heap_aligned_alloc(struct sys_heap *heap, size_t align, size_t bytes)
{
    return open_block(heap, __real_sys_heap_aligned_alloc(heap, align, bytes), bytes);
}

void __wrap_sys_heap_free(struct sys_heap *heap, void *block)
{
    if (block != NULL) {
        check_in_use(block);
        close_range((uintptr_t)block, end_of(heap, block), FREED);
        bringup_note_block(block, __real_sys_heap_usable_size(heap, block), true);
    }
    __real_sys_heap_free(heap, block);
}

/* Whoever asks may use it all. */
size_t __wrap_sys_heap_usable_size(struct sys_heap *heap, void *block)
{
    size_t bytes = __real_sys_heap_usable_size(heap, block);

    check_in_use(block);
    __asan_unpoison_memory_region(block, bytes);
    return bytes;
}

/* A block that grows is moved here, since the allocator would copy it to bytes that are closed. */
void *__wrap_sys_heap_aligned_realloc(struct sys_heap *heap, void *block, size_t align,
                                      size_t bytes)
{
    size_t old_bytes = block == NULL ? 0 : __wrap_sys_heap_usable_size(heap, block);

    if (bytes > 0 && bytes <= old_bytes && (align == 0 || (uintptr_t)block % align == 0)) {
        close_range((uintptr_t)block, end_of(heap, block), OUTSIDE_A_BLOCK);
        return open_block(heap, __real_sys_heap_aligned_realloc(heap, block, align, bytes), bytes);
    }

    void *moved = __wrap_sys_heap_aligned_alloc(heap, align, bytes);

    if (moved != NULL && block != NULL) {
        memcpy(moved, block, MIN(old_bytes, bytes));
    }
    if (moved != NULL || bytes == 0) {
        __wrap_sys_heap_free(heap, block);
    }
    return moved;
}

void *__wrap_sys_heap_realloc(struct sys_heap *heap, void *block, size_t bytes)
{
    return __wrap_sys_heap_aligned_realloc(heap, block, 0, bytes);
}
