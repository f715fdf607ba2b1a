/* Finds curves that differ in one parameter alone: threads, ranks, a tuning or a part of the case.
 */
#pragma once

#include "analysis/survey.h"

enum sweep_kind { SWEEP_THREADS, SWEEP_RANKS, SWEEP_TUNING, SWEEP_CASE };

struct sweep_step {
    char *value;
    double number; /* NaN unless the value is a number above 0 */
    const struct point *point;
};

/* Two steps or more, in order, all at one size: the largest that the most curves measured. */
struct sweep {
    enum sweep_kind kind;
    char *parameter;
    char *work_case, *tuning; /* without the parameter */
    LIST_OF(struct sweep_step) steps;
};

typedef LIST_OF(struct sweep) sweep_list;

sweep_list sweeps_find(const struct survey *survey);
void sweeps_free(sweep_list *sweeps);

/* An order_function under which the sweeps of one parameter of one problem are equal. The list is
 * in this order. */
int sweeps_by_subject(const void *left, const void *right);

static inline const struct row *sweep_row(const struct sweep *sweep)
{
    return sweep->steps.items[0].point->row;
}

static inline bool sweep_is_scaling(const struct sweep *sweep)
{
    return sweep->kind == SWEEP_THREADS || sweep->kind == SWEEP_RANKS;
}

/* These are for scaling sweeps, and measure against the first step. */
struct quartiles sweep_speedup(const struct sweep *sweep, const struct sweep_step *step);
double sweep_efficiency(const struct sweep *sweep, const struct sweep_step *step);

/* The step after which no doubling gains a fifth; the last one if more still pays. */
const struct sweep_step *sweep_last_paying_step(const struct sweep *sweep);
