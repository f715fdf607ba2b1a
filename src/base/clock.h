/* Reads the clocks, in seconds. */
#pragma once

#include <time.h>

static inline double clock_read(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static inline double clock_now(void)
{
    return clock_read(CLOCK_MONOTONIC);
}

/* A moment from now, as the timed waits of threads take it. */
static inline struct timespec clock_after(double seconds)
{
    const double moment = clock_read(CLOCK_REALTIME) + seconds;
    const time_t whole = (time_t)moment;
    return (struct timespec){whole, (long)(1e9 * (moment - (double)whole))};
}
