#ifndef BRINGUP_RACES_H
#define BRINGUP_RACES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RACES_TRACE_LENGTH 6

/* One call of a function. Each number is given out once. */
struct races_call {
    uint64_t number;
    /* Of this pass through a stretch of code without a branch. It is 0 outside the user's files. */
    uint64_t stretch;
    void *return_address;
    bool is_in_handler;
};

/* Return addresses, innermost first, and then NULL. */
struct races_trace {
    void *addresses[RACES_TRACE_LENGTH];
};

struct races_access {
    const volatile void *address;
    size_t size;
    /* Where the hook returns to. */
    void *code;
    bool is_atomic;
};

struct races_call races_current_call(void);
struct races_trace races_trace_from(void *code);

void races_note_read(struct races_access access);
void races_note_write(struct races_access access);
void races_note_handler_start(void);
void races_note_unlocking(void);
/* An interrupt is enabled, or raised by software. Its handler comes after all that went before. */
void races_note_enabling(void);
void races_note_raising(void);

#endif
