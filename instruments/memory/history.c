/* Remembers where the latest blocks were allocated and freed, and adds that to a report. */
#include <execinfo.h>
#include <sanitizer/asan_interface.h>
#include <stdint.h>
#include <stdio.h>

#include "history.h"

#define EVENTS_KEPT 4096
#define MAX_FRAMES 12

static struct event {
    uintptr_t block;
    size_t span;
    bool is_freed;
    int frame_count;
    void *frames[MAX_FRAMES];
} events[EVENTS_KEPT];
static size_t event_count;

void bringup_note_block(const void *block, size_t span, bool is_freed)
{
    struct event *event = &events[event_count++ % EVENTS_KEPT];

    *event = (struct event){.block = (uintptr_t)block, .span = span, .is_freed = is_freed};
    event->frame_count = backtrace(event->frames, MAX_FRAMES);
}

static void print_event(const struct event *event)
{
    fprintf(stderr, "\nBLOCK %s at", event->is_freed ? "freed" : "allocated");
    for (int i = 0; i < event->frame_count; i++) {
        fprintf(stderr, " %p", event->frames[i]);
    }
    fprintf(stderr, ".\n");
}

void __asan_on_error(void)
{
    uintptr_t address = (uintptr_t)__asan_get_report_address();

    for (size_t age = 1; age <= event_count && age <= EVENTS_KEPT; age++) {
        const struct event *event = &events[(event_count - age) % EVENTS_KEPT];

        if (address - event->block < event->span) {
            print_event(event);
            return;
        }
    }
}
