/* What the programs that make bare library calls share. They use hpcurve's data, and none of its
 * back ends' kernels or its timing loop. */
#pragma once

#include <stdbool.h>

#include "workloads/solve/system.h"

/* The conditions of one row of a result set. */
struct problem {
    enum precision precision;
    int64_t size, batch, data_sets, threads, block;
    const struct team *team;
};

struct bare_call {
    const char *variant;
    double (*measure)(const struct problem *problem); /* gives the seconds of one call */
};

/* Each program has its own, ended by a row without a name. */
extern const struct bare_call bare_calls[];

/* The median of what `time_once` returns, over a second or so and after a warm-up. */
double bare_median(const struct problem *problem, double (*time_once)(void *), void *state);

/* This rank's part of the system that `hpcurve run solve` makes, with a copy to restore it from. */
struct bare_system {
    struct layout layout;
    void *original;
    int64_t bytes;
};
struct bare_system bare_system_make(const struct problem *problem);

/* One data set of `hpcurve run fft`. Their sizes keep them aligned. */
int64_t bare_signal_bytes(const struct problem *problem);
void bare_signal_fill(const struct problem *problem, void *values);

/* Uniform in [-1, 1), and first touched by the problem's threads. The caller frees them. */
void *bare_random_values(const struct problem *problem, int64_t count);

/* The CPU's calls for the ceilings. */
double bare_measure_blas(const struct problem *problem);
double bare_measure_triad(const struct problem *problem);

/* Aligned, and on huge pages where it is large, as hpcurve's memory is. */
void *bare_allocate(int64_t bytes);

/* Ends the program, unless the status is 0. */
void bare_require(int status, const char *call);
