/* Noticing that the grader stood still. */
#include "base/suspension.h"

#include "base/clock.h"

#include <pthread.h>
#include <signal.h>

enum { SHORTEST_SLEEP_US = 200000 };

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static sigset_t continued;
static unsigned count;
static int64_t slept_us;

/* The monotonic clock stands still while the host sleeps. A late second reading only lowers it. */
static int64_t time_asleep_us(void)
{
    struct timespec since_boot;
    clock_gettime(CLOCK_BOOTTIME, &since_boot);
    return timespec_to_us(since_boot) - clock_now_us();
}

/* SIGCONT is left pending: a handler might run only after another thread had looked. */
void suspension_watch(void)
{
    sigemptyset(&continued);
    sigaddset(&continued, SIGCONT);
    pthread_sigmask(SIG_BLOCK, &continued, NULL);
    slept_us = time_asleep_us();
}

unsigned suspension_count(void)
{
    pthread_mutex_lock(&mutex);
    count += sigtimedwait(&continued, NULL, &(struct timespec){0}) == SIGCONT;
    int64_t asleep_us = time_asleep_us();
    if (asleep_us - slept_us > SHORTEST_SLEEP_US) {
        slept_us = asleep_us;
        count++;
    }
    unsigned now = count;
    pthread_mutex_unlock(&mutex);
    return now;
}
