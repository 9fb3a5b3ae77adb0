/* Clocks, in microseconds. */
#pragma once

#include <stdint.h>
#include <time.h>

#define MS_US ((int64_t)1000)
#define SECOND_US ((int64_t)1000000)

static inline int64_t timespec_to_us(struct timespec time)
{
    return time.tv_sec * SECOND_US + time.tv_nsec / 1000;
}

static inline struct timespec us_to_timespec(int64_t us)
{
    return (struct timespec){.tv_sec = us / SECOND_US, .tv_nsec = us % SECOND_US * 1000};
}

static inline int64_t clock_now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return timespec_to_us(now);
}

/* The CPU time that the calling thread has used. */
static inline int64_t clock_thread_us(void)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return timespec_to_us(used);
}
