/* The trials of the network workload. A run is one message, or one all-reduce, so a row's seconds
 * are what one of them takes. */
#pragma once

#include "workloads/workload.h"

/* A sweep's parameter. */
enum pattern {
    PATTERN_LATENCY,    /* partners send in turn, each waiting for the other's message */
    PATTERN_BANDWIDTH,  /* one partner sends to the other, with many messages under way */
    PATTERN_ALL_REDUCE, /* all ranks add up 64-bit integers */
};

extern const struct trial_steps messages_steps;

struct footprint messages_footprint(const struct trial *trial, struct error *error);
