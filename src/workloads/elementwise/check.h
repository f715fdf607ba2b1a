/* The elementwise workload's starts, and the exact check of where they end. */
#pragma once

#include "backends/contracts/elementwise.h"

static inline float element_start(int64_t index)
{
    return (float)(index % 10000 + 2);
}

/* How many values or sums of a run on the host are wrong. Its first element has that index. */
int64_t elementwise_count_wrong(const struct element_run *run, int64_t first, int threads);
