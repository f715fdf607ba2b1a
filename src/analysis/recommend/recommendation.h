/* Chooses the queue and the count for each problem, and finds what stands against that choice. */
#pragma once

#include "analysis/break_even/prices.h"
#include "analysis/scaling/study.h"

/* A kind of device, at the largest count that keeps the efficiency. */
struct choice {
    const struct scaling_study *study;
    const struct scaling_step *step;
    double cost;   /* of one run; NaN without a price */
    int64_t cores; /* that are billed */
};

typedef LIST_OF(struct choice) choice_list;

enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_CLOCKS,     /* a program's timer favours one choice, and the wall clock the other */
    OBSTACLE_UNFINISHED, /* a job was stopped before its last trial */
    OBSTACLE_FAILED,
    OBSTACLE_SLOWED, /* the audit found that a side was kept from its best */
    OBSTACLE_WRONG,
    OBSTACLE_VOID, /* or that it measured the wrong thing */
};

extern const char *const obstacle_words[];

enum standing { STANDING_WORSE = -1, STANDING_LEVEL, STANDING_BETTER };

struct recommendation {
    /* All at one size. The cheapest comes first, or the fastest where the costs are level or not
     * known; then its rival, which is of the other side if that was measured. */
    choice_list choices;
    /* Of the first against the rival: time by a program's own timer, and cost by the wall clock. */
    enum standing in_time, in_cost;
    double speedup, cost_ratio; /* NaN without a rival, or without prices */
    /* The factor between a program's speed-up by its timer and by the wall clock; or else 0. */
    double clock_gap;
    /* It is about a user's program or about scaling, and so opens the report. */
    bool leads;
    bool has_other_sizes; /* at which other devices were measured, and so cannot be compared */

    enum obstacle obstacle; /* the gravest */
    struct sourced_row culprit;
    size_t culprit_count;
    const char *finding; /* the audit's name for what slowed or voided the culprit */
};

typedef LIST_OF(struct recommendation) recommendation_list;

/* Refers to the studies. */
recommendation_list recommendations_find(const struct result_index *index,
                                         scaling_study_list studies, const struct prices *prices,
                                         double least_efficiency);
/* The problem's first that leads, or NULL. */
const struct recommendation *recommendations_leading(recommendation_list all,
                                                     const struct problem *problem);
void recommendations_free(recommendation_list *recommendations);

static inline const struct row *choice_row(const struct choice *choice)
{
    return choice->step->point->row;
}

/* Whether its first choice may be named, if only as the likely one. */
static inline bool recommendation_has_choice(const struct recommendation *recommendation)
{
    return recommendation->obstacle < OBSTACLE_SLOWED ||
           (recommendation->obstacle == OBSTACLE_SLOWED && recommendation->choices.count == 1);
}

static inline bool recommendation_scales(const struct recommendation *recommendation)
{
    FOR_EACH (choice, recommendation->choices)
        if (study_scales(choice->study))
            return true;
    return false;
}

static inline bool recommendation_is_level(const struct recommendation *recommendation)
{
    return recommendation->choices.count > 1 && recommendation->in_time == STANDING_LEVEL &&
           recommendation->in_cost == STANDING_LEVEL;
}
