/* The plan of a run: which trials, in which order. Every rank makes the same one. */
#pragma once

#include "run/job.h"
#include "run/settings.h"

/* One way to do one sweep. */
struct curve {
    const struct sweep *sweep;
    struct side *side;
    const struct variant *variant;
    int ranks, threads, tuning;
    char tuning_text[TUNING_SIZE];
};

/* Plain numbers, so that it can be sent to other ranks. */
struct planned_trial {
    int64_t curve, size;
};

/* Within a sweep, all curves do one size before any does the next, so a run that is cut short has
 * both sides of its figure. With --once, a size's trials stand in the order of preference. */
struct plan {
    LIST_OF(struct curve) curves;
    LIST_OF(struct planned_trial) trials;
};

/* Of each side it reads the name, back end, workers, threads and, for --each node, the node_workers
 * (0 stands for all). Free the plan after an error too. */
bool plan_make(struct plan *plan, const struct run_settings *settings, struct side *sides,
               size_t side_count, struct error *error);
void plan_free(struct plan *plan);

/* The back end's variant of that name for one of the run's workloads, or NULL. */
const struct variant *plan_find_variant(const struct run_settings *settings,
                                        const struct backend *backend, const char *name);

/* The trial as far as it is known before it starts. */
struct trial curve_trial(const struct curve *curve, int64_t size, const struct team *team);
