/* Decides, on rank 0, which planned trial comes next, from the rows so far. */
#pragma once

#include "results/result_set.h"
#include "run/plan.h"

struct schedule {
    const struct plan *plan;
    const struct run_settings *settings;
    size_t next;                /* the first of the plan's trials not yet run or passed over */
    struct curve_state *curves; /* one per curve of the plan */
    struct planned_trial last_answered;
};

struct schedule schedule_start(const struct plan *plan, const struct run_settings *settings);
void schedule_free(struct schedule *schedule);

/* False when nothing is left to run. */
bool schedule_next(struct schedule *schedule, struct planned_trial *trial);

/* Takes note of a row that the trial gave. */
void schedule_note(struct schedule *schedule, struct planned_trial trial, const struct row *row);
