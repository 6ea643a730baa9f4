/*
 * Remembers the stack use of threads that have ended: they leave the kernel's list, and their
 * stacks may be filled anew. src/stations/target/zephyr/stack-peaks.ts reads this.
 */
#include <string.h>
#include <zephyr/kernel.h>
#include <zephyr/kernel_structs.h>

#define FILL 0xaa
#define SENTINEL_BYTES (IS_ENABLED(CONFIG_STACK_SENTINEL) ? 4 : 0)

struct ended {
    const struct k_thread *thread;
    uintptr_t start;
    size_t size;
    size_t used;
    char name[32];
};

struct {
    struct k_thread **living;
    size_t next_at;
    size_t stack_at;
    size_t name_at;
    struct ended ended[16];
} bringup_stacks = {
    .living = &_kernel.threads,
    .next_at = offsetof(struct k_thread, next_thread),
    .stack_at = offsetof(struct k_thread, stack_info.start),
    .name_at = offsetof(struct k_thread, name),
};

static bool is_fuller(size_t used, size_t size, const struct ended *other)
{
    return other->size == 0 || (uint64_t)used * other->size > (uint64_t)other->used * size;
}

/* That of the same stack, or else the one that would be missed least. */
static struct ended *entry_for(uintptr_t start)
{
    struct ended *emptiest = bringup_stacks.ended;

    for (size_t i = 0; i < ARRAY_SIZE(bringup_stacks.ended); i++) {
        struct ended *entry = &bringup_stacks.ended[i];

        if (entry->start == start || entry->size == 0) {
            return entry;
        }
        if (is_fuller(emptiest->used, emptiest->size, entry)) {
            emptiest = entry;
        }
    }
    return emptiest;
}

void __real_z_thread_monitor_exit(struct k_thread *thread);

/* The scheduler's lock is held. */
void __wrap_z_thread_monitor_exit(struct k_thread *thread)
{
    const uintptr_t start = thread->stack_info.start;
    const size_t size = thread->stack_info.size;
    struct ended *entry = entry_for(start);
    size_t untouched = SENTINEL_BYTES;

    while (untouched < size && ((const uint8_t *)start)[untouched] == FILL) {
        untouched++;
    }
    if (size > 0 && is_fuller(size - untouched, size, entry)) {
        entry->thread = thread;
        entry->start = start;
        entry->size = size;
        entry->used = size - untouched;
        memcpy(entry->name, thread->name, MIN(sizeof(entry->name), sizeof(thread->name)));
    }
    __real_z_thread_monitor_exit(thread);
}
