/* Two runs differ by more than the repeats within one suggest: a neighbour on the host can slow a
 * whole second of trials, each of them steady in itself. So the noise between runs is estimated
 * too, from how much the ratios scatter along the curves, and a row must stand out from both kinds.
 * A change that is too small for that may still show in the row's whole curve, or in all the rows
 * of its side. Everything here is in logarithms of the ratio of times. */
#include "analysis/significance.h"

#include <math.h>

#include "analysis/order.h"

/* Margins, in standard deviations. Noise between runs has long tails, a run has many rows that
 * could each raise an alarm, and the rows of a curve are measured together and so share their
 * noise. */
static const double repeat_margin = 3;
static const double row_margin = 10;
static const double curve_margin = 6;
static const double side_margin = 2.3; /* over the square root of its effective count of rows */

static const double unknown_uncertainty = 0.04; /* of a row with too few repeats to tell */
/* More noise than this means a busy machine, whose load moves all the rows together. */
static const double busy_noise = 0.35;
static const double cluster_width = 0.2;

struct observation {
    struct difference *difference;
    double shift;         /* of the medians */
    double fastest_shift; /* of the fastest repeats */
    double uncertainty;   /* from the repeats of both rows */
    double weight;
};

typedef LIST_OF(struct observation) observation_list;

struct estimate {
    double shift, margin;
};

struct repeats {
    double fastest, uncertainty;
};

/* A repeat's time is its slowest rank's. */
static struct repeats repeats_of(struct sourced_row trial, enum time_kind timing)
{
    struct repeats found = {row_seconds(trial.row, timing).median, unknown_uncertainty};
    const struct sample_span samples = trial_samples(trial);
    const int64_t count = trial.row->repeats;
    if (count < 3 || (size_t)count > samples.count)
        return found;
    double *times = memory_allocate(count, sizeof *times);
    FOR_EACH (sample, samples)
        if (sample->repeat >= 0 && sample->repeat < count)
            times[sample->repeat] = fmax(times[sample->repeat], sample_seconds(sample, timing));
    for (int64_t i = 0; i < count; i++)
        if (times[i] > 0)
            found.fastest = fmin(found.fastest, times[i]);
    const double uncertainty = statistics_median_uncertainty(times, count);
    if (isfinite(uncertainty))
        found.uncertainty = uncertainty;
    free(times);
    return found;
}

static struct observation observe(struct difference *difference, enum time_kind timing)
{
    const struct repeats base = repeats_of(difference->base, timing);
    const struct repeats new = repeats_of(difference->new, timing);
    return (struct observation){
        .difference = difference,
        .shift = log(row_seconds(difference->new.row, timing).median) -
                 log(row_seconds(difference->base.row, timing).median),
        .fastest_shift = log(new.fastest) - log(base.fastest),
        .uncertainty = hypot(base.uncertainty, new.uncertainty),
        .weight = sqrt(base.fastest) * sqrt(new.fastest),
    };
}

static int by_curve(const void *left, const void *right)
{
    return differences_by_curve(((const struct observation *)left)->difference,
                                ((const struct observation *)right)->difference);
}

static int by_fastest_shift(const void *left, const void *right)
{
    return ORDER(((const struct observation *)left)->fastest_shift,
                 ((const struct observation *)right)->fastest_shift);
}

static int by_value(const void *left, const void *right)
{
    return ORDER(*(const double *)left, *(const double *)right);
}

/* The median shift, and the margin that the repeats leave it. */
static struct estimate pool(observation_list observations)
{
    double *values = memory_allocate(observations.count, sizeof *values);
    for (size_t i = 0; i < observations.count; i++)
        values[i] = observations.items[i].shift;
    const double shift = statistics_median(values, observations.count);
    for (size_t i = 0; i < observations.count; i++)
        values[i] = observations.items[i].uncertainty;
    const double uncertainty = statistics_median(values, observations.count);
    free(values);
    return (struct estimate){shift, repeat_margin * uncertainty / sqrt((double)observations.count)};
}

/* A standard deviation, from the distance within which four rows in five lie of their curve's
 * median. A real change of whole curves, or of a few rows, leaves it as it is. */
static double noise_between_runs(observation_list observations)
{
    const double normal_scale = 1.2816;
    LIST_OF(double) distances = {0};
    FOR_EACH_RUN (curve, observations, by_curve) {
        const double middle = pool(curve).shift;
        for (size_t i = 0; curve.count > 1 && i < curve.count; i++)
            APPEND(distances, fabs(curve.items[i].shift - middle));
    }
    SORT(distances, by_value);
    const double noise = distances.items ? distances.items[(distances.count - 1) * 4 / 5] : 0;
    free(distances.items);
    return noise / normal_scale;
}

/* The centre of the heaviest cluster of shifts. Disturbances only ever add time, so the fastest
 * repeats have had the least of them, and the rows that both runs measured in peace agree with each
 * other. A long trial averages over spells that a short one falls into whole, so a row weighs as
 * much as its time. */
static double commonest_shift(observation_list observations)
{
    observation_list sorted = {
        memory_copy(observations.items, observations.count * sizeof *observations.items),
        observations.count};
    SORT(sorted, by_fastest_shift);
    const struct observation *first = sorted.items;
    double weight = 0;
    double moment = 0;
    double heaviest = 0;
    double centre = 0;
    FOR_EACH (last, sorted) {
        weight += last->weight;
        moment += last->weight * last->fastest_shift;
        for (; last->fastest_shift - first->fastest_shift > cluster_width; first++) {
            weight -= first->weight;
            moment -= first->weight * first->fastest_shift;
        }
        if (weight > heaviest) {
            heaviest = weight;
            centre = moment / weight;
        }
    }
    free(sorted.items);
    return centre;
}

/* As many equal weights would be worth as much. */
static double effective_count(observation_list observations)
{
    double sum = 0;
    double squares = 0;
    FOR_EACH (observation, observations) {
        sum += observation->weight;
        squares += observation->weight * observation->weight;
    }
    return sum * sum / squares;
}

/* Sets the change, the evidence and the ratios. */
static void judge_row(const struct observation *row, struct estimate *estimates, double noise,
                      double limit, struct difference *result)
{
    const double margin = hypot(repeat_margin * row->uncertainty, row_margin * noise);
    estimates[EVIDENCE_ROW] = (struct estimate){row->shift, margin};
    result->ratio = exp(row->shift);
    result->ratio_low = exp(row->shift - margin);
    result->ratio_high = exp(row->shift + margin);
    result->evidence = EVIDENCE_ROW;
    result->change = CHANGE_INCONCLUSIVE;
    if (fabs(row->shift) <= limit) {
        if (hypot(row->uncertainty, noise) <= limit)
            result->change = CHANGE_SAME;
        return;
    }
    const double sign = row->shift > 0 ? 1 : -1;
    for (enum evidence evidence = 0; evidence < EVIDENCE_COUNT; evidence++)
        if (sign * estimates[evidence].shift - estimates[evidence].margin > limit) {
            result->change = sign > 0 ? CHANGE_SLOWER : CHANGE_FASTER;
            result->evidence = evidence;
            return;
        }
}

static void judge_side(observation_list side, enum time_kind timing, double limit)
{
    const double noise = noise_between_runs(side);
    const double count = noise > busy_noise ? 1 : effective_count(side);
    struct estimate estimates[EVIDENCE_COUNT];
    estimates[EVIDENCE_SIDE] = (struct estimate){
        commonest_shift(side), hypot(pool(side).margin, side_margin * noise / sqrt(count))};
    FOR_EACH_RUN (curve, side, by_curve) {
        const struct estimate pooled = pool(curve);
        estimates[EVIDENCE_CURVE] =
            (struct estimate){pooled.shift, hypot(pooled.margin, curve_margin * noise)};
        FOR_EACH (row, curve) {
            struct difference result = *row->difference;
            result.timing = timing;
            judge_row(row, estimates, noise, limit, &result);
            if (timing == TIME_IN_PLACE ||
                (result.change == CHANGE_SLOWER && row->difference->change != CHANGE_SLOWER))
                *row->difference = result;
        }
    }
}

static void judge(difference_list differences, enum row_side side, enum time_kind timing,
                  double threshold)
{
    observation_list observations = {0};
    FOR_EACH (difference, differences)
        if (difference_is_timed(difference) && difference->base.row->side == side)
            APPEND(observations, observe(difference, timing));
    if (observations.items)
        judge_side(observations, timing, log1p(threshold));
    free(observations.items);
}

void significance_judge(difference_list differences, double threshold)
{
    judge(differences, SIDE_CPU, TIME_IN_PLACE, threshold);
    for (enum row_side side = SIDE_GPU; side <= SIDE_BOTH; side++) {
        judge(differences, side, TIME_IN_PLACE, threshold);
        judge(differences, side, TIME_END_TO_END, threshold);
    }
}
