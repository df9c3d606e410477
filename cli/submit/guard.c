#include "submit/guard.h"

#include <setjmp.h>
#include <signal.h>
#include <time.h>

/* SIGVTALRM is the time limit, since the caller may have left an alarm() running. */
static const int faults[] = {SIGSEGV, SIGBUS,  SIGILL,  SIGFPE,   SIGABRT,
                             SIGTRAP, SIGPIPE, SIGXFSZ, SIGVTALRM};

enum {
    FAULT_COUNT = sizeof faults / sizeof *faults,
    SPARE_STACK_BYTES = 64 * 1024,
};

static sigjmp_buf escape;

static void leave_work(int signal_number)
{
    siglongjmp(escape, signal_number);
}

static bool finishes(void (*work)(void *), void *argument, unsigned seconds)
{
    timer_t timer;
    struct sigevent expiry = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGVTALRM};
    const volatile bool timed = seconds && timer_create(CLOCK_MONOTONIC, &expiry, &timer) == 0;
    volatile bool finished = false;
    if (sigsetjmp(escape, true) == 0) {
        if (timed)
            timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = seconds}, NULL);
        work(argument);
        finished = true;
    }
    if (timed)
        timer_delete(timer);
    return finished;
}

bool run_guarded(void (*work)(void *), void *argument, unsigned seconds)
{
    /* The fault may be that the stack is full. */
    static char spare_stack[SPARE_STACK_BYTES];
    stack_t old_stack;
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, &old_stack);
    struct sigaction old[FAULT_COUNT], action = {.sa_handler = leave_work, .sa_flags = SA_ONSTACK};
    for (int index = 0; index < FAULT_COUNT; index++)
        sigaction(faults[index], &action, &old[index]);
    bool finished = finishes(work, argument, seconds);
    for (int index = 0; index < FAULT_COUNT; index++)
        sigaction(faults[index], &old[index], NULL);
    sigaltstack(&old_stack, NULL);
    return finished;
}
