/* Records where a result set came from: the software, the command, and each rank's hardware. */
#pragma once

#include "results/result_set.h"
#include "run/job.h"
#include "run/settings.h"

/* All ranks call this together; only rank 0's set is filled. */
void provenance_record(const struct job *job, const struct run_settings *settings,
                       struct result_set *set);
