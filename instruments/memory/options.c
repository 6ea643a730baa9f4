/* The sanitizers' defaults. ASAN_OPTIONS and UBSAN_OPTIONS come after these. */

/* Only the host side has unwind tables, so a stack that is read by them ends before the app. */
#define UNWINDING "fast_unwind_on_fatal=1"

/* Firmware is never asked to free its memory before the end. */
const char *__asan_default_options(void)
{
    return "detect_leaks=0:detect_stack_use_after_return=1:print_full_thread_history=0:"
           "print_legend=0:" UNWINDING;
}

const char *__ubsan_default_options(void)
{
    return "print_stacktrace=1:" UNWINDING;
}
