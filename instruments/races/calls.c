/* Follows the calls that are under way. A handler runs on top of the thread that it interrupts. */
#include <zephyr/kernel.h>

#include "races.h"

#define MAX_DEPTH 256

static __thread struct races_call calls[MAX_DEPTH];
static __thread size_t depth;
static uint64_t last_number;

static bool is_followed(void)
{
    return depth > 0 && depth <= MAX_DEPTH;
}

void __tsan_func_entry(void *return_address)
{
    if (k_is_in_isr() && !races_current_call().is_in_handler) {
        races_note_handler_start();
    }
    depth++;
    if (is_followed()) {
        calls[depth - 1] = (struct races_call){.number = ++last_number,
                                               .return_address = return_address,
                                               .is_in_handler = k_is_in_isr()};
    }
}

void __tsan_func_exit(void *unused)
{
    depth--;
}

void __sanitizer_cov_trace_pc(void)
{
    if (is_followed()) {
        calls[depth - 1].stretch = ++last_number;
    }
}

struct races_call races_current_call(void)
{
    return is_followed() ? calls[depth - 1] : (struct races_call){0};
}

struct races_trace races_trace_from(void *code)
{
    struct races_trace trace = {{code}};

    for (size_t up = 1; is_followed() && up <= depth && up < RACES_TRACE_LENGTH; up++) {
        if (calls[depth - up].is_in_handler != k_is_in_isr()) {
            break;
        }
        trace.addresses[up] = calls[depth - up].return_address;
    }
    return trace;
}
