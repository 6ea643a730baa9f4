/* What gcc calls in code that is compiled with -fsanitize=thread, and the ways to let an interrupt
 * in. */
#include "races.h"

#define ACCESS(address, size, is_atomic)                                                           \
    ((struct races_access){address, size, __builtin_return_address(0), is_atomic})

#define PLAIN_HOOKS(size)                                                                          \
    void __tsan_read##size(void *address)                                                          \
    {                                                                                              \
        races_note_read(ACCESS(address, size, false));                                             \
    }                                                                                              \
    void __tsan_write##size(void *address)                                                         \
    {                                                                                              \
        races_note_write(ACCESS(address, size, false));                                            \
    }

/* Nothing interrupts a hook, so plain C is atomic here. */
#define ATOMIC_UPDATE(bits, name, result)                                                          \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t value,     \
                                                int order)                                         \
    {                                                                                              \
        uint##bits##_t old = *address;                                                             \
        races_note_read(ACCESS(address, bits / 8, true));                                          \
        races_note_write(ACCESS(address, bits / 8, true));                                         \
        *address = result;                                                                         \
        return old;                                                                                \
    }

#define ATOMIC_COMPARE(bits, name)                                                                 \
    bool __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t *expected,           \
                                      uint##bits##_t value, int order, int failure_order)          \
    {                                                                                              \
        races_note_read(ACCESS(address, bits / 8, true));                                          \
        if (*address != *expected) {                                                               \
            *expected = *address;                                                                  \
            return false;                                                                          \
        }                                                                                          \
        races_note_write(ACCESS(address, bits / 8, true));                                         \
        *address = value;                                                                          \
        return true;                                                                               \
    }

#define ATOMIC_HOOKS(bits)                                                                         \
    uint##bits##_t __tsan_atomic##bits##_load(uint##bits##_t *address, int order)                  \
    {                                                                                              \
        races_note_read(ACCESS(address, bits / 8, true));                                          \
        return *address;                                                                           \
    }                                                                                              \
    ATOMIC_UPDATE(bits, store, value)                                                              \
    ATOMIC_UPDATE(bits, exchange, value)                                                           \
    ATOMIC_UPDATE(bits, fetch_add, old + value)                                                    \
    ATOMIC_UPDATE(bits, fetch_sub, old - value)                                                    \
    ATOMIC_UPDATE(bits, fetch_and, (old & value))                                                  \
    ATOMIC_UPDATE(bits, fetch_or, old | value)                                                     \
    ATOMIC_UPDATE(bits, fetch_xor, old ^ value)                                                    \
    ATOMIC_UPDATE(bits, fetch_nand, ~(old & value))                                                \
    ATOMIC_COMPARE(bits, compare_exchange_strong)                                                  \
    ATOMIC_COMPARE(bits, compare_exchange_weak)

PLAIN_HOOKS(1)
PLAIN_HOOKS(2)
PLAIN_HOOKS(4)
PLAIN_HOOKS(8)
PLAIN_HOOKS(16)
ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)

void __tsan_read_range(void *address, size_t size)
{
    races_note_read(ACCESS(address, size, false));
}

void __tsan_write_range(void *address, size_t size)
{
    races_note_write(ACCESS(address, size, false));
}

void __tsan_init(void)
{
}

void __tsan_vptr_update(void *address, void *value)
{
}

void __tsan_atomic_thread_fence(int order)
{
}

void __tsan_atomic_signal_fence(int order)
{
}

void __real_posix_irq_enable(unsigned int irq);
void __real_posix_irq_unlock(unsigned int key);
void __real_posix_sw_set_pending_IRQ(unsigned int irq);
void __real_posix_irq_offload(void (*routine)(const void *), const void *parameter);

void __wrap_posix_irq_enable(unsigned int irq)
{
    races_note_enabling();
    __real_posix_irq_enable(irq);
}

void __wrap_posix_irq_unlock(unsigned int key)
{
    if (key == 0) {
        races_note_unlocking();
    }
    __real_posix_irq_unlock(key);
}

void __wrap_posix_sw_set_pending_IRQ(unsigned int irq)
{
    races_note_raising();
    __real_posix_sw_set_pending_IRQ(irq);
}

void __wrap_posix_irq_offload(void (*routine)(const void *), const void *parameter)
{
    races_note_raising();
    __real_posix_irq_offload(routine, parameter);
}
