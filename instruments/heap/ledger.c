/* Each heap's use, and its living blocks. src/stations/target/zephyr/heaps.ts reads this. */
#include <zephyr/kernel.h>

#include "ledger.h"

#define MAX_HEAPS 16
#ifdef CONFIG_ARCH_POSIX
#define MAX_BLOCKS 16384
#else
/* A thirtieth of a small chip's RAM. */
#define MAX_BLOCKS CLAMP(2 * CONFIG_SRAM_SIZE, 32, 1024)
#endif

struct heap {
    struct sys_heap *heap;
    size_t size;
    size_t used;
    size_t peak;
    size_t failed;
    /* The living blocks for which the list had no room. */
    size_t unlisted;
};

struct block {
    struct sys_heap *heap;
    void *start;
    size_t bytes;
    void *caller;
};

struct ledger {
    /* It also counts the heaps for which there was no room. */
    size_t heap_count;
    size_t block_count;
    struct heap heaps[MAX_HEAPS];
    struct block blocks[MAX_BLOCKS];
} bringup_heaps;

static struct k_spinlock lock;
static struct ledger *ledger = IS_ENABLED(CONFIG_ARCH_POSIX) ? NULL : &bringup_heaps;

void *bringup_share_ledger(void *fallback, size_t size);

/* A program's ledger may be that of the boot before, whose blocks are gone. */
static k_spinlock_key_t open_ledger(void)
{
    k_spinlock_key_t key = k_spin_lock(&lock);

    if (IS_ENABLED(CONFIG_ARCH_POSIX) && ledger == NULL) {
        ledger = bringup_share_ledger(&bringup_heaps, sizeof(bringup_heaps));
        ledger->block_count = 0;
        for (size_t i = 0; i < MAX_HEAPS; i++) {
            ledger->heaps[i].used = 0;
        }
    }
    return key;
}

/* Firmware without a heap has a ledger too, which says so. */
static int start(void)
{
    k_spin_unlock(&lock, open_ledger());
    return 0;
}

SYS_INIT(start, PRE_KERNEL_1, 0);

static struct heap *record_of(struct sys_heap *heap)
{
    static struct heap unrecorded;

    for (size_t i = 0; i < MIN(ledger->heap_count, MAX_HEAPS); i++) {
        if (ledger->heaps[i].heap == heap) {
            return &ledger->heaps[i];
        }
    }
    if (ledger->heap_count >= MAX_HEAPS) {
        ledger->heap_count = MAX_HEAPS + 1;
        return &unrecorded;
    }
    ledger->heaps[ledger->heap_count].heap = heap;
    return &ledger->heaps[ledger->heap_count++];
}

static void update(struct heap *record)
{
    struct sys_memory_stats stats;

    if (record->heap != NULL && sys_heap_runtime_stats_get(record->heap, &stats) == 0) {
        record->used = stats.allocated_bytes;
        record->peak = MAX(record->peak, stats.max_allocated_bytes);
        if (record->used == 0) {
            record->size = stats.free_bytes;
        }
    }
    record->peak = MAX(record->peak, record->used);
}

static void drop(struct block *block)
{
    *block = ledger->blocks[ledger->block_count - 1];
    ledger->block_count--;
}

/* The newest blocks are the likeliest. k_malloc keeps a pointer of its own before a block. */
static struct block *find(void *start, size_t slack)
{
    for (size_t i = ledger->block_count; i-- > 0;) {
        if ((uintptr_t)start - (uintptr_t)ledger->blocks[i].start <= slack) {
            return &ledger->blocks[i];
        }
    }
    return NULL;
}

static void note_freed(struct heap *record, void *start)
{
    struct block *block = find(start, 0);

    if (block != NULL) {
        record->used -= block->bytes;
        drop(block);
    } else if (record->heap != NULL && record->unlisted > 0) {
        /* A C library also frees blocks that it has allocated unseen. */
        record->unlisted--;
    }
}

static void note_allocated(struct heap *record, struct block block)
{
    record->used += block.bytes;
    if (ledger->block_count < MAX_BLOCKS) {
        ledger->blocks[ledger->block_count] = block;
        ledger->block_count++;
    } else {
        record->unlisted++;
    }
}

void bringup_heap_made(struct sys_heap *heap)
{
    k_spinlock_key_t key = open_ledger();
    struct heap *record = record_of(heap);

    for (size_t i = ledger->block_count; i-- > 0;) {
        if (ledger->blocks[i].heap == heap) {
            drop(&ledger->blocks[i]);
        }
    }
    record->unlisted = 0;
    update(record);
    k_spin_unlock(&lock, key);
}

void *bringup_heap_changed(struct sys_heap *heap, void *old, void *block, size_t bytes,
                           void *caller)
{
    k_spinlock_key_t key = open_ledger();
    struct heap *record = record_of(heap);

    if (block == NULL && bytes > 0) {
        record->failed++;
    } else if (old != NULL) {
        note_freed(record, old);
    }
    if (block != NULL) {
        note_allocated(record, (struct block){heap, block, bytes, caller});
    }
    update(record);
    k_spin_unlock(&lock, key);
    return block;
}

void bringup_heap_awaited(struct sys_heap *heap)
{
    k_spinlock_key_t key = open_ledger();

    for (size_t i = 0; i < MIN(ledger->heap_count, MAX_HEAPS); i++) {
        if (ledger->heaps[i].heap == heap && ledger->heaps[i].failed > 0) {
            ledger->heaps[i].failed--;
        }
    }
    k_spin_unlock(&lock, key);
}

void *bringup_heap_passed_on(void *block, size_t bytes, void *caller)
{
    k_spinlock_key_t key = open_ledger();
    struct block *listed = block == NULL ? NULL : find(block, sizeof(void *));

    if (listed != NULL) {
        listed->caller = caller;
        if (listed->heap != NULL) {
            listed->bytes = bytes;
        }
    }
    k_spin_unlock(&lock, key);
    return block;
}
