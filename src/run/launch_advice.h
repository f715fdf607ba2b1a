/* Tells the user when the launch leaves GPUs idle or cores crowded, with the line that mends it. */
#pragma once

#include "run/job.h"
#include "run/settings.h"

/* All ranks call this together; rank 0 speaks. */
void launch_advice_give(const struct job *job, const struct run_settings *settings);
