/* Takes one trial through its workload's steps on the CPU, with kernels of a test's choosing. */
#pragma once

#include "workloads/workload.h"

/* For cmocka's group set-up and tear-down. */
int trials_start(void **state);
int trials_finish(void **state);

/* The check of the first problem that `hpcurve run ARGUMENTS` would pose, after `runs` runs. A step
 * that fails, fails the test. The process poses as one rank of several, who hears from no other. */
struct trial_order {
    const char *arguments;
    enum precision precision;
    enum contract contract;
    const void *kernels;
    int runs, rank, ranks; /* 0 stands for one run, and for one rank */
    int64_t cache_bytes;
};
struct check trials_run(struct trial_order order);

static inline bool is_accepted(struct check check)
{
    return check.error <= check.tolerance;
}
