/* The plan of a run: which trials, in which order. Every rank makes the same one. */
#pragma once

#include "run/feeding.h"
#include "run/job.h"
#include "run/settings.h"

/* One way to do one sweep. */
struct curve {
    const struct sweep *sweep;
    struct side *side;
    const struct variant *variant;
    int ranks, threads, tuning;
    char tuning_text[2 * TUNING_SIZE];
    enum host_load host_load;
    enum gpu_wait gpu_wait;

    /* The device that works at the same time, where `side` is the CPU of a pair. */
    struct partner {
        struct side *side; /* or NULL */
        const struct variant *variant;
        char backend_name[48], variant_name[48]; /* of the pair */
    } partner;
};

static inline const char *curve_backend_name(const struct curve *curve)
{
    return curve->partner.side ? curve->partner.backend_name : curve->side->name;
}

static inline const char *curve_variant_name(const struct curve *curve)
{
    return curve->partner.side ? curve->partner.variant_name : curve->variant->name;
}

/* The side whose device works, if any does. */
static inline struct side *curve_device_side(const struct curve *curve)
{
    return curve->partner.side ? curve->partner.side : curve->side;
}

/* Plain numbers, so that it can be sent to other ranks. */
struct planned_trial {
    int64_t curve, size;
};

/* Within a sweep, all curves do one size before any does the next, so a run that is cut short has
 * both sides of its figure. With --once, a size's trials stand in the order of preference. */
struct plan {
    LIST_OF(struct curve) curves;
    LIST_OF(struct planned_trial) trials;
    text_list left_out; /* the workloads that none of the back ends has */
};

/* Of each side it reads the name, back end, role, workers, threads and, for --each node, the
 * node_workers (0 stands for all). Free the plan after an error too. */
bool plan_make(struct plan *plan, const struct run_settings *settings, struct side *sides,
               size_t side_count, struct error *error);
void plan_free(struct plan *plan);

/* The back end's variant of that name for one of the run's workloads, or NULL. */
const struct variant *plan_find_variant(const struct run_settings *settings,
                                        const struct backend *backend, const char *name);

/* The trial as far as it is known before it starts. */
struct trial curve_trial(const struct curve *curve, int64_t size, const struct team *team);
