#include "workloads/elementwise/check.h"

#include "base/memory.h"

enum { VALUES = 10002 };

/* Where some number of steps takes each value, and the sum of the values on the way. */
struct leap {
    uint32_t ends[VALUES], sums[VALUES];
};

static void follow_with(struct leap *leap, const struct leap *next)
{
    for (int value = 0; value < VALUES; value++) {
        leap->sums[value] += next->sums[leap->ends[value]];
        leap->ends[value] = next->ends[leap->ends[value]];
    }
}

/* By doubling, so that the check's time hardly depends on the iterations. */
static struct leap *make_leap(int64_t steps)
{
    struct leap *leap = memory_allocate(3, sizeof *leap);
    struct leap *power = leap + 1;
    struct leap *copy = leap + 2;
    for (uint32_t value = 0; value < VALUES; value++) {
        leap->ends[value] = value;
        power->ends[value] = power->sums[value] = (uint32_t)(float)(value * value) % 10000;
    }
    for (; steps > 0; steps /= 2) {
        if (steps % 2)
            follow_with(leap, power);
        *copy = *power;
        follow_with(power, copy);
    }
    return leap;
}

int64_t elementwise_count_wrong(const struct element_run *run, int64_t first, int threads)
{
    struct leap *leap = make_leap(run->iterations);
    int64_t wrong = 0;
#pragma omp parallel for num_threads(threads) reduction(+ : wrong)
    for (int64_t i = 0; i < run->count; i++) {
        const int start = (int)element_start(first + i);
        wrong += run->values[i] != (float)leap->ends[start] || run->sums[i] != leap->sums[start];
    }
    free(leap);
    return wrong;
}
