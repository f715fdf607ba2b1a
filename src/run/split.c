#include "run/split.h"

#include <math.h>

#include "base/statistics.h"

static const struct pace glance = {
    .budget_seconds = 0.06, .metered_seconds = INFINITY, .is_glance = true};

/* If the slower half ends late, all wait, and if it ends early, little is lost. So it gets a part
 * of its fair share, and the smaller part unless the larger gains. */
static const double cautions[] = {0.8, 0.95};
static const double least_gain = 1.01;

static const double telling_seconds = 0.02; /* in which the overheads are lost */
enum { FIRST_PROBE_PART = 256 };

/* NaN after an error or a stop. */
static double time_division(struct pair *pair, struct division division)
{
    struct measurement measurement = {0};
    const bool has_run =
        pair_divide(pair, division) && measure(pair_subject(pair), glance, &measurement);
    pair_release(pair);
    LIST_OF(double) slowest = {0};
    for (size_t i = 0; has_run && i < measurement.timings.count; i++)
        APPEND(slowest, team_greatest(pair->whole->team, measurement.timings.items[i].seconds));
    const double seconds =
        has_run ? statistics_quartiles(slowest.items, slowest.count).median : NAN;
    free(slowest.items);
    free(measurement.timings.items);
    return seconds;
}

/* The CPU may be a hundred times slower, so it takes only as many items as it needs to lose. */
static double time_cpu_alone(struct pair *pair, double device_seconds)
{
    const int64_t size = pair->whole->size;
    const double enough = fmax(device_seconds, telling_seconds);
    for (int64_t items = divide_up(size, FIRST_PROBE_PART);;) {
        const double seconds = time_division(pair, (struct division){{[HALF_CPU] = items}});
        if (items == size || !(seconds < enough))
            return seconds * (double)size / (double)items;
        const double growth = fmax(1.25 * enough / seconds, 2);
        items = (int64_t)fmin(growth * (double)items, (double)size);
    }
}

static struct division divide(int64_t size, enum half half, double share)
{
    struct division division;
    division.items[half] = llround(share * (double)size);
    division.items[HALF_COUNT - 1 - half] = size - division.items[half];
    return division;
}

static bool find_fastest(struct pair *pair, struct split *split)
{
    const double *alone = split->alone_seconds;
    const enum half slower = alone[HALF_CPU] > alone[HALF_DEVICE] ? HALF_CPU : HALF_DEVICE;
    double rates[HALF_COUNT];
    for (enum half half = 0; half < HALF_COUNT; half++)
        rates[half] = pair_part_of_speed(pair, half) / alone[half];
    const double fair_share = rates[slower] / (rates[HALF_CPU] + rates[HALF_DEVICE]);

    double best = fmin(alone[HALF_CPU], alone[HALF_DEVICE]);
    split->division = divide(pair->whole->size, slower, 0);
    const bool may_gain = best * (rates[HALF_CPU] + rates[HALF_DEVICE]) > least_gain;
    for (size_t i = 0; may_gain && i < COUNT_OF(cautions); i++) {
        const struct division division =
            divide(pair->whole->size, slower, cautions[i] * fair_share);
        const double seconds = time_division(pair, division);
        if (isnan(seconds))
            return false;
        if (least_gain * seconds < best) {
            best = seconds;
            split->division = division;
        }
    }
    return true;
}

bool split_choose(struct pair *pair, double device_share, struct split *split)
{
    const int64_t size = pair->whole->size;
    double *alone = split->alone_seconds;
    alone[HALF_DEVICE] = time_division(pair, divide(size, HALF_DEVICE, 1));
    alone[HALF_CPU] = isnan(alone[HALF_DEVICE]) ? NAN : time_cpu_alone(pair, alone[HALF_DEVICE]);
    if (isnan(alone[HALF_CPU]))
        return false;
    if (isnan(device_share))
        return find_fastest(pair, split);
    split->division = divide(size, HALF_DEVICE, device_share);
    return true;
}
