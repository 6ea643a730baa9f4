/* The linker sends each call of an allocator here. A wrapper that nothing calls is dropped. */
#include <string.h>
#include <zephyr/kernel.h>

#include "ledger.h"

#define CALLER __builtin_return_address(0)

/* `note` has the real call's result as `block`. */
#define WRAP(name, parameters, arguments, note)                                                    \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        void *block = __real_##name arguments;                                                     \
                                                                                                   \
        return note;                                                                               \
    }

#define CHANGED(heap, old, bytes) bringup_heap_changed(heap, old, block, bytes, CALLER)
#define PASSED_ON(bytes) bringup_heap_passed_on(block, bytes, CALLER)

void __real_sys_heap_init(struct sys_heap *heap, void *memory, size_t bytes);
void __real_sys_heap_free(struct sys_heap *heap, void *old);
void __real_free(void *old);
int __real_z_pend_curr(struct k_spinlock *lock, k_spinlock_key_t key, _wait_q_t *queue,
                       k_timeout_t timeout);

void __wrap_sys_heap_init(struct sys_heap *heap, void *memory, size_t bytes)
{
    __real_sys_heap_init(heap, memory, bytes);
    bringup_heap_made(heap);
}

void __wrap_sys_heap_free(struct sys_heap *heap, void *old)
{
    __real_sys_heap_free(heap, old);
    bringup_heap_changed(heap, old, NULL, 0, NULL);
}

/* Every wait comes here, and that for a heap follows an attempt in vain. */
int __wrap_z_pend_curr(struct k_spinlock *lock, k_spinlock_key_t key, _wait_q_t *queue,
                       k_timeout_t timeout)
{
    if (queue != NULL && lock == &CONTAINER_OF(queue, struct k_heap, wait_q)->lock) {
        bringup_heap_awaited(&CONTAINER_OF(queue, struct k_heap, wait_q)->heap);
    }
    return __real_z_pend_curr(lock, key, queue, timeout);
}

/* clang-format off */
WRAP(sys_heap_alloc, (struct sys_heap *heap, size_t bytes), (heap, bytes),
     CHANGED(heap, NULL, bytes))
WRAP(sys_heap_noalign_alloc, (struct sys_heap *heap, size_t align, size_t bytes),
     (heap, align, bytes), CHANGED(heap, NULL, bytes))
WRAP(sys_heap_aligned_alloc, (struct sys_heap *heap, size_t align, size_t bytes),
     (heap, align, bytes), CHANGED(heap, NULL, bytes))
WRAP(sys_heap_realloc, (struct sys_heap *heap, void *old, size_t bytes), (heap, old, bytes),
     CHANGED(heap, old, bytes))
WRAP(sys_heap_aligned_realloc, (struct sys_heap *heap, void *old, size_t align, size_t bytes),
     (heap, old, align, bytes), CHANGED(heap, old, bytes))

WRAP(k_malloc, (size_t bytes), (bytes), PASSED_ON(bytes))
WRAP(k_calloc, (size_t count, size_t bytes), (count, bytes), PASSED_ON(count * bytes))
WRAP(k_aligned_alloc, (size_t align, size_t bytes), (align, bytes), PASSED_ON(bytes))
WRAP(k_realloc, (void *old, size_t bytes), (old, bytes), PASSED_ON(bytes))
WRAP(k_heap_alloc, (struct k_heap *heap, size_t bytes, k_timeout_t timeout),
     (heap, bytes, timeout), PASSED_ON(bytes))
WRAP(k_heap_calloc, (struct k_heap *heap, size_t count, size_t bytes, k_timeout_t timeout),
     (heap, count, bytes, timeout), PASSED_ON(count * bytes))
WRAP(k_heap_aligned_alloc, (struct k_heap *heap, size_t align, size_t bytes, k_timeout_t timeout),
     (heap, align, bytes, timeout), PASSED_ON(bytes))
WRAP(k_heap_realloc, (struct k_heap *heap, void *old, size_t bytes, k_timeout_t timeout),
     (heap, old, bytes, timeout), PASSED_ON(bytes))

/* Zephyr's malloc is a layer above sys_heap, or without an arena just fails. Others do it all. */
#if defined(CONFIG_COMMON_LIBC_MALLOC) && CONFIG_COMMON_LIBC_MALLOC_ARENA_SIZE != 0
#define HAS_OWN_ALLOCATOR false
#else
#define HAS_OWN_ALLOCATOR true
#endif
#define BY_LIBRARY(old, bytes) (HAS_OWN_ALLOCATOR ? CHANGED(NULL, old, bytes) : PASSED_ON(bytes))

WRAP(malloc, (size_t bytes), (bytes), BY_LIBRARY(NULL, bytes))
WRAP(calloc, (size_t count, size_t bytes), (count, bytes), BY_LIBRARY(NULL, count * bytes))
WRAP(aligned_alloc, (size_t align, size_t bytes), (align, bytes), BY_LIBRARY(NULL, bytes))
WRAP(realloc, (void *old, size_t bytes), (old, bytes), BY_LIBRARY(old, bytes))

/* C++'s new and new[], in 32 and 64 bits. */
WRAP(_Znwj, (size_t bytes), (bytes), PASSED_ON(bytes))
WRAP(_Znaj, (size_t bytes), (bytes), PASSED_ON(bytes))
WRAP(_Znwm, (size_t bytes), (bytes), PASSED_ON(bytes))
WRAP(_Znam, (size_t bytes), (bytes), PASSED_ON(bytes))
/* clang-format on */

/* The library's own may allocate unseen. */
char *__wrap_strdup(const char *text)
{
    size_t bytes = strlen(text) + 1;
    void *block = __real_malloc(bytes);

    return BY_LIBRARY(NULL, bytes) == NULL ? NULL : memcpy(block, text, bytes);
}

/* Once it is free, another thread may be given the same block. */
void __wrap_free(void *old)
{
    if (HAS_OWN_ALLOCATOR && old != NULL) {
        bringup_heap_changed(NULL, old, NULL, 0, NULL);
    }
    __real_free(old);
}
