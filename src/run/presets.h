/* How much time each preset gives a trial. What it runs is each workload's affair. */
#pragma once

#include "workloads/workload.h"

struct preset_times {
    double budget_seconds; /* for the repeats of one trial */
    double rung_seconds;   /* a ladder stops before a size whose three runs and check take longer */
};

static inline struct preset_times preset_times(enum preset preset)
{
    return preset == PRESET_QUICK ? (struct preset_times){0.15, 1.5} : (struct preset_times){1, 15};
}
