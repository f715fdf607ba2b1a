#include "analysis/recommend/recommendation.h"

#include <math.h>

#include "analysis/break_even/headline.h"
#include "analysis/recommend/job_needs.h"
#include "analysis/recommend/obstacles.h"
#include "results/order.h"
#include "results/row_identity.h"

static int by_problem(const void *left, const void *right)
{
    return order_problems(study_row(left), study_row(right));
}

static int by_size(const void *left, const void *right)
{
    return ORDER(choice_row(right)->size, choice_row(left)->size);
}

static struct quartiles times(const struct choice *choice)
{
    const struct point *point = choice->step->point;
    return row_is_users_program(point->row) ? point->seconds[TIME_IN_PLACE]
                                            : point_wall_clock(point);
}

static struct quartiles costs(const struct choice *choice)
{
    const struct quartiles wall = point_wall_clock(choice->step->point);
    return ratio_scaled(wall, choice->cost / wall.median);
}

/* Of two times or costs, the smaller is the better. NaN is level with anything. */
static enum standing stand(struct quartiles own, struct quartiles other)
{
    const enum winner winner = winner_of(speedup_of(own, other));
    return winner == WINNER_NONE  ? STANDING_LEVEL
           : winner == WINNER_GPU ? STANDING_BETTER
                                  : STANDING_WORSE;
}

static bool is_preferred(const struct choice *choice, const struct choice *other)
{
    const enum standing in_cost = stand(costs(choice), costs(other));
    if (in_cost != STANDING_LEVEL)
        return in_cost == STANDING_BETTER;
    return times(choice).median < times(other).median;
}

static bool is_of_other_side(choice_list choices, const struct choice *choice)
{
    return choice_row(choice)->side != choice_row(choices.items)->side;
}

/* Swaps the best of those from `place` on into that place. */
static void fill_place(choice_list choices, size_t place)
{
    struct choice *best = &choices.items[place];
    for (struct choice *choice = best; choice < choices.items + choices.count; choice++) {
        const int side_order =
            place ? ORDER(is_of_other_side(choices, choice), is_of_other_side(choices, best)) : 0;
        if (side_order > 0 || (side_order == 0 && is_preferred(choice, best)))
            best = choice;
    }
    const struct choice moved = choices.items[place];
    choices.items[place] = *best;
    *best = moved;
}

static struct recommendation recommend(choice_list choices)
{
    struct recommendation made = {.speedup = NAN, .cost_ratio = NAN};
    fill_place(choices, 0);
    if (choices.count > 1) {
        fill_place(choices, 1);
        const struct choice *best = &choices.items[0];
        const struct choice *rival = &choices.items[1];
        made.in_time = stand(times(best), times(rival));
        made.in_cost = stand(costs(best), costs(rival));
        made.speedup = times(rival).median / times(best).median;
        made.cost_ratio = best->cost / rival->cost;
        const struct quartiles own_wall = point_wall_clock(best->step->point);
        const struct quartiles rival_wall = point_wall_clock(rival->step->point);
        if (row_is_users_program(choice_row(best)))
            made.clock_gap = exp(fabs(log(rival_wall.median / own_wall.median / made.speedup)));
        const enum standing by_wall_clock = stand(own_wall, rival_wall);
        if (by_wall_clock != STANDING_LEVEL && by_wall_clock == -made.in_time)
            made.obstacle = OBSTACLE_CLOCKS;
    }
    FOR_EACH (choice, choices) {
        APPEND(made.choices, *choice);
        made.leads |= study_scales(choice->study) || choice_row(choice)->origin == ORIGIN_USER;
    }
    return made;
}

recommendation_list recommendations_find(const struct result_index *index,
                                         scaling_study_list studies, const struct prices *prices,
                                         double least_efficiency)
{
    recommendation_list found = {0};
    FOR_EACH_RUN (run, studies, by_problem) {
        choice_list choices = {0};
        FOR_EACH (study, run) {
            const struct scaling_step *step = scaling_recommended_step(study, least_efficiency);
            APPEND(choices, (struct choice){study, step, point_budget(step->point, prices, 1).cost,
                                            prices_cores_held(prices, step->point->row)});
        }
        SORT(choices, by_size);
        FOR_EACH_RUN (rivals, choices, by_size) {
            struct recommendation made = recommend(rivals);
            made.has_other_sizes = rivals.count < choices.count;
            obstacles_find(index, &made);
            APPEND(found, made);
        }
        free(choices.items);
    }
    return found;
}

const struct recommendation *recommendations_leading(recommendation_list all,
                                                     const struct problem *problem)
{
    const size_t first = COUNT_BEFORE(item, all, item->choices.items->study->problem < problem);
    for (size_t i = first; i < all.count && all.items[i].choices.items->study->problem == problem;
         i++)
        if (all.items[i].leads)
            return &all.items[i];
    return NULL;
}

void recommendations_free(recommendation_list *recommendations)
{
    FOR_EACH (recommendation, *recommendations)
        free(recommendation->choices.items);
    free(recommendations->items);
    *recommendations = (recommendation_list){0};
}
