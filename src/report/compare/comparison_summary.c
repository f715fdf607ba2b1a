/* The first lines of a comparison, which spare the reader its tables. */
#include <math.h>

#include "base/host_list.h"
#include "report/compare/comparison_report.h"
#include "report/wording/naming.h"
#include "results/order.h"

enum { MOST_CURVES = 12 };

static void add_outcome(const struct comparison *comparison, struct document *document)
{
    static const char *const words[] = {
        [OUTCOME_REGRESSION] = "a regression",
        [OUTCOME_NOTHING_IN_COMMON] = "no timed row in common",
        [OUTCOME_TOO_NOISY] = "too noisy to tell",
        [OUTCOME_INCONCLUSIVE] = "nothing was conclusive",
        [OUTCOME_NO_REGRESSION] = "no regression",
    };
    struct phrase counts = {""};
    for (enum change change = 0; change < CHANGE_COUNT; change++)
        if (comparison->counts[change])
            TEXT_APPEND(counts.text, ", ", "%zu %s", comparison->counts[change],
                        change_words[change]);
    const enum outcome outcome = comparison_outcome(comparison);
    const bool is_all_noise =
        outcome == OUTCOME_TOO_NOISY && !comparison_has_conclusive_row(comparison);
    document_add(document, BLOCK_ITEM, "%s: %s. Rows: %s.", comparison->new->path,
                 words[is_all_noise ? OUTCOME_INCONCLUSIVE : outcome],
                 *counts.text ? counts.text : "none");
    if (outcome >= OUTCOME_TOO_NOISY && comparison->counts[CHANGE_INCONCLUSIVE] &&
        comparison->greatest_ratio > 1 + comparison->rules.threshold)
        document_add(document, BLOCK_DETAIL,
                     "Noise could hide a slowdown of the whole run by up to %.0f%%%s, and more in "
                     "single curves.",
                     100 * (comparison->greatest_ratio - 1),
                     comparison->core_ratio > 1 + comparison->rules.threshold
                         ? " beyond what its cores explain"
                         : "");
    if (!result_set_is_finished(&comparison->new->set))
        document_add(document, BLOCK_DETAIL, "This run did not finish: it was stopped or killed.");
}

static void add_allowance(const char *where, const char *bound, double ratio,
                          struct document *document)
{
    document_add(document, BLOCK_DETAIL,
                 "Other work on the cores' hardware threads, or a wandering clock, can explain %s "
                 "%s times the time %s. That was allowed for; if the cores should be idle, find "
                 "that work.",
                 bound, text_number(ratio).text, where);
}

/* One crowded node would vanish in a fleet's mean. */
static void add_cores(const struct comparison *comparison, struct document *document)
{
    const double limit = 1 + comparison->rules.threshold;
    text_list crowded = {0};
    double greatest = NAN;
    FOR_EACH (unit, comparison->units)
        if (unit->core_ratio > limit) {
            host_list_add(&crowded, unit->host);
            greatest = fmax(greatest, unit->core_ratio);
        }
    if (crowded.count > 0) {
        char *hosts = host_list_compress(&crowded);
        char *where = text_format("on %s", hosts);
        add_allowance(where, "up to", greatest, document);
        free(where);
        free(hosts);
    } else if (comparison->core_ratio > limit) {
        add_allowance("in this run", "about", comparison->core_ratio, document);
    }
    if (1 / comparison->core_ratio > limit)
        add_allowance("in the reference", "about", 1 / comparison->core_ratio, document);
}

static const char *name_units(const struct comparison *comparison)
{
    size_t gpus = 0;
    FOR_EACH (unit, comparison->units)
        gpus += *unit->gpu_uuid != '\0';
    return gpus == 0 ? "node" : gpus == comparison->units.count ? "GPU" : "unit";
}

static void add_hosts(const struct comparison *comparison, enum change change,
                      struct document *document)
{
    size_t count = 0;
    double greatest = NAN;
    FOR_EACH (unit, comparison->units)
        if (unit->change == change) {
            count++;
            greatest = fmax(greatest, unit->ratio);
        }
    if (count == 0)
        return;
    struct phrase amount = {""};
    if (change == CHANGE_SLOWER)
        TEXT_SET(amount.text, ", with up to %s times the time", text_number(greatest).text);
    char *hosts = comparison_hosts(comparison, change);
    document_add(document, BLOCK_DETAIL, "%s: %s (%zu of %s)%s", change_words[change], hosts, count,
                 text_count((long long)comparison->units.count, name_units(comparison)).text,
                 amount.text);
    free(hosts);
}

/* Its regressions, or else what noise or the core may be hiding. Empty if all is well. */
static struct phrase describe_curve(const struct comparison *comparison, compared_row_list curve)
{
    size_t counts[CHANGE_COUNT] = {0};
    double greatest = NAN;
    bool has_outlier = false;
    size_t excused = 0;
    FOR_EACH (row, curve) {
        excused += difference_is_excused(&row->worst, comparison->rules.threshold);
        has_outlier |= row->worst.change == CHANGE_INCONCLUSIVE && row->worst.ratio_low > 1;
        counts[row->worst.change]++;
        greatest = fmax(greatest, row->worst.ratio);
    }
    struct phrase faults = {""};
    for (enum change change = 0; change < CHANGE_COUNT; change++)
        if (counts[change] && change_is_regression(change, comparison->rules))
            TEXT_APPEND(faults.text, ", ", "%zu %s", counts[change], change_words[change]);
    if (*faults.text)
        TEXT_APPEND(faults.text, " of ", "%s", text_count((long long)curve.count, "size").text);
    else if (excused > 0 && comparison_count_regressions(comparison) == 0)
        TEXT_SET(faults.text, "put down to the core at %zu of %s", excused,
                 text_count((long long)curve.count, "size").text);
    else if ((has_outlier || counts[CHANGE_INCONCLUSIVE] == curve.count) &&
             comparison_count_regressions(comparison) == 0)
        TEXT_SET(faults.text, "too noisy to tell at %zu of %s", counts[CHANGE_INCONCLUSIVE],
                 text_count((long long)curve.count, "size").text);
    if (*faults.text && greatest > 1 + comparison->rules.threshold)
        TEXT_APPEND(faults.text, ", ", "with up to %s times the time", text_number(greatest).text);
    else if (counts[CHANGE_SLOWER])
        TEXT_APPEND(faults.text, ", ", "which gained less than the core did");
    return faults;
}

static void add_curves(const struct comparison *comparison, struct document *document)
{
    size_t named = 0;
    compared_row_list rows = comparison->rows;
    FOR_EACH_RUN (curve, rows, compared_rows_by_curve) {
        const struct phrase faults = describe_curve(comparison, curve);
        const struct row *row = difference_row(&curve.items->worst);
        if (*faults.text && named++ < MOST_CURVES)
            document_add(document, BLOCK_DETAIL, "%s: %s: %s", name_problem(row).text,
                         name_way(row).text, faults.text);
    }
    if (named > MOST_CURVES)
        document_add(document, BLOCK_DETAIL, "and %zu more curves", named - MOST_CURVES);
}

/* The loops run on one core, so they cannot see how far it is from the others. */
static void add_advice_on_baselines(const struct comparison *comparison, struct document *document)
{
    FOR_EACH (compared, comparison->rows) {
        const struct row *row = difference_row(&compared->worst);
        if (compared->worst.change == CHANGE_SLOWER && row->side == SIDE_CPU &&
            row->ranks * row->threads > 1) {
            document_add(document, BLOCK_DETAIL,
                         "If this is a virtual machine, its cores may only have moved apart. Give "
                         "two more earlier runs with --baseline to tell.");
            return;
        }
    }
}

void comparisons_write_summary(comparison_list comparisons, struct document *document)
{
    const struct comparison *first = comparisons.items;
    struct phrase others = {""};
    if (first->baseline_count > 1)
        TEXT_SET(others.text, " and %s",
                 text_count((long long)first->baseline_count - 1, "more run").text);
    document_add(document, BLOCK_PARAGRAPH,
                 "Against %s%s, with a threshold of %g%%:", first->base->path, others.text,
                 100 * first->rules.threshold);
    FOR_EACH (comparison, comparisons) {
        add_outcome(comparison, document);
        add_cores(comparison, document);
        for (enum change change = 0; change < CHANGE_COUNT; change++)
            if (change != CHANGE_SAME)
                add_hosts(comparison, change, document);
        add_curves(comparison, document);
        if (comparison->baseline_count == 1)
            add_advice_on_baselines(comparison, document);
    }
}
