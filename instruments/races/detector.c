/*
 * Finds an update that can be lost: a thread reads a variable and writes it back with interrupts
 * on, and a handler later writes it too. That handler could as well have run in between, unless
 * it has learnt of something that a thread did after the update, such as starting its timer or
 * putting the variable on a queue. One thread runs at a time, so one clock orders it all.
 */
#include <string.h>
#include <zephyr/arch/posix/posix_trace.h>
#include <zephyr/kernel.h>

#include "irq_ctrl.h"
#include "nsi_host_trampolines.h"
#include "nsi_hw_scheduler.h"
#include "races.h"

#define MAX_VARIABLES (1 << 17)
#define HANDLER_STACK_BYTES (256 * 1024)

struct read {
    uint64_t call;
    uint64_t stretch;
    uint64_t lock;
};

struct update {
    uint64_t time;
    /* No branch lay between the read and the write, as in `n--` or `copy = n; n = 0`. */
    bool is_direct;
    struct races_trace trace;
};

/* That a thread wrote `source` at `time`. Handlers pass it on with what they write. */
struct news {
    const struct variable *source;
    uint64_t time;
};

struct variable {
    const volatile void *address;
    struct news news;
    struct read by_thread;
    struct read by_handler;
    struct update update;
};

static struct variable *variables;
static size_t variable_count;
static uint64_t now;
static uint64_t unlockings;
/* The latest that the running handler has read, from two sources. */
static struct news latest;
static struct news next_latest;
static uint64_t enabled_at;
static uint64_t raised_at;
static uint64_t raised_in_microsecond;

static struct variable *variable_at(const volatile void *address)
{
    if (variables == NULL) {
        variables = nsi_host_calloc(MAX_VARIABLES, sizeof(*variables));
    }
    /* Forgetting all at once may hide a race, but cannot make one up. */
    if (variable_count > MAX_VARIABLES / 2) {
        memset(variables, 0, MAX_VARIABLES * sizeof(*variables));
        variable_count = 0;
    }

    size_t slot = (uint32_t)((uintptr_t)address * 2654435761U) / (UINT32_MAX / MAX_VARIABLES + 1);

    while (variables[slot].address != NULL && variables[slot].address != address) {
        slot = (slot + 1) % MAX_VARIABLES;
    }
    variable_count += variables[slot].address == NULL;
    variables[slot].address = address;
    return &variables[slot];
}

/* A number for each time that interrupts are off, and 0 while they are on. */
static uint64_t current_lock(void)
{
    return hw_irq_ctrl_get_current_lock() ? unlockings + 1 : 0;
}

static void learn(struct news news)
{
    if (news.time > latest.time) {
        next_latest = news.source == latest.source ? next_latest : latest;
        latest = news;
    } else if (news.time > next_latest.time && news.source != latest.source) {
        next_latest = news;
    }
}

/* Reading the variable itself does not make it the handler's turn. */
static bool was_handed_over(const struct variable *variable)
{
    return (latest.source == variable ? next_latest : latest).time >= variable->update.time;
}

static bool lies_in(const volatile void *address, const void *start, size_t bytes)
{
    return (uintptr_t)address - (uintptr_t)start < bytes;
}

static bool is_zero(struct races_access access)
{
    static const char zeros[8];

    return access.size <= sizeof(zeros) && memcmp((void *)access.address, zeros, access.size) == 0;
}

static void print_trace(const char *name, struct races_trace trace)
{
    posix_print_warning(" %s", name);
    for (size_t i = 0; i < RACES_TRACE_LENGTH && trace.addresses[i] != NULL; i++) {
        posix_print_warning(" 0x%lx", (unsigned long)trace.addresses[i]);
    }
}

static void report(const struct variable *variable, void *code)
{
    posix_print_warning("\nRACE on 0x%lx:", (unsigned long)variable->address);
    print_trace("thread", variable->update.trace);
    print_trace("handler", races_trace_from(code));
    posix_print_error_and_exit(".\n");
}

static void note_handler_write(struct variable *variable, struct races_access access)
{
    struct races_call call = races_current_call();
    bool adds = access.is_atomic || (call.stretch && variable->by_handler.stretch == call.stretch);
    /* To test a flag and then clear it loses nothing. With a count, it does. */
    bool can_be_lost = variable->update.is_direct || (adds && is_zero(access));
    /* Such a variable is the handler's own, where one of the thread's has been. */
    bool is_local = lies_in(access.address, __builtin_frame_address(0), HANDLER_STACK_BYTES);

    if (!is_local && !was_handed_over(variable) && can_be_lost) {
        report(variable, access.code);
    }
    if (latest.time > variable->news.time) {
        variable->news = latest;
    }
}

static void note_thread_write(struct variable *variable, struct races_access access)
{
    struct races_call call = races_current_call();
    struct read read = variable->by_thread;
    bool is_guarded = access.is_atomic || (read.lock != 0 && read.lock == current_lock());

    variable->news = (struct news){variable, ++now};
    variable->by_thread = (struct read){0};
    if (call.stretch && read.call == call.number && !is_guarded) {
        variable->update = (struct update){.time = now,
                                           .is_direct = read.stretch == call.stretch,
                                           .trace = races_trace_from(access.code)};
    }
}

void races_note_read(struct races_access access)
{
    struct variable *variable = variable_at(access.address);
    struct races_call call = races_current_call();
    struct read read = {call.number, call.stretch, current_lock()};

    if (k_is_in_isr()) {
        variable->by_handler = read;
        learn(variable->news);
    } else if (!access.is_atomic) {
        variable->by_thread = read;
    }
}

void races_note_write(struct races_access access)
{
    /* What a thread notes in its own record as it begins to wait hands nothing over. */
    bool is_waiting = lies_in(access.address, _kernel.cpus[0].current, sizeof(struct k_thread));

    if (k_is_in_isr()) {
        note_handler_write(variable_at(access.address), access);
    } else if (!is_waiting) {
        note_thread_write(variable_at(access.address), access);
    }
}

void races_note_handler_start(void)
{
    bool was_raised = raised_in_microsecond == nsi_hws_get_time();

    latest = (struct news){NULL, MAX(enabled_at, was_raised ? raised_at : 0)};
    next_latest = (struct news){0};
}

void races_note_unlocking(void)
{
    unlockings++;
}

void races_note_enabling(void)
{
    enabled_at = k_is_in_isr() ? MAX(enabled_at, latest.time) : ++now;
}

void races_note_raising(void)
{
    raised_at = k_is_in_isr() ? MAX(raised_at, latest.time) : ++now;
    raised_in_microsecond = nsi_hws_get_time();
}
