/* Decides how the CPU and a device share a trial, by timing each alone and then both. */
#pragma once

#include "run/pair.h"

struct split {
    struct division division;
    double alone_seconds[HALF_COUNT]; /* in place, for the whole trial */
};

/* `device_share` is the user's wish, from 0 to 1, or NaN for the fastest. All ranks of the team
 * call this together. False after an error, or when the run is told to stop. */
bool split_choose(struct pair *pair, double device_share, struct split *split);
