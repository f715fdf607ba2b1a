#include "analysis/verdict.h"

#include <math.h>

#include "analysis/ceilings_report.h"
#include "analysis/explanations.h"
#include "analysis/order.h"
#include "analysis/taints.h"

/* The tables have the rest. */
enum { MOST_SUSPECTS = 10, MOST_SCALINGS = 8 };

static void write_status(const struct findings *findings, struct document *document)
{
    const size_t passed = sources_count_rows(findings->sources, ROW_OK);
    struct phrase counts = {""};
    size_t total = passed;
    for (enum row_status status = ROW_WRONG; status < ROW_STATUS_COUNT; status++) {
        const size_t count = sources_count_rows(findings->sources, status);
        total += count;
        if (count)
            TEXT_APPEND(counts.text, ", ", "%zu %s", count, row_status_words[status]);
    }
    if (total == 0)
        document_add(document, BLOCK_PARAGRAPH, "Nothing was measured: there are no trials.");
    else if (total == passed)
        document_add(document, BLOCK_PARAGRAPH, "Every trial passed its check (%zu in all).",
                     total);
    else
        document_add(document, BLOCK_PARAGRAPH,
                     "%zu of %s passed; %s. The reasons are under \"Trials without a result\".",
                     passed, text_count((long long)total, "trial").text, counts.text);
}

static void write_unfinished(const source_list *sources, struct document *document)
{
    struct phrase paths = {""};
    bool has_any = false;
    FOR_EACH (source, *sources)
        if (!result_set_is_finished(&source->set)) {
            has_any = true;
            TEXT_APPEND(paths.text, ", ", "%s", source->path);
        }
    if (has_any)
        document_add(document, BLOCK_WARNING,
                     "Trials are missing, since a run has not finished%s%s. Remedy: if it has "
                     "stopped, run it again with --resume.",
                     *paths.text ? ": " : "", paths.text);
}

static void write_health(const struct health *health, struct document *document)
{
    for (size_t i = 0; i < health->suspects.count && i < MOST_SUSPECTS; i++)
        document_add(document, BLOCK_WARNING, "%s",
                     verdict_on_suspect(&health->suspects.items[i]).text);
    if (health->suspects.count > MOST_SUSPECTS)
        document_add(document, BLOCK_WARNING, "%zu more are listed under \"Sick nodes\".",
                     health->suspects.count - MOST_SUSPECTS);
    if (health->suspects.count == 0 && health->compared_count > 1)
        document_add(document, BLOCK_PARAGRAPH,
                     "None of the %zu hosts and GPUs that have equals stands out from them.",
                     health->compared_count);
}

static struct matchup largest_matchup(const struct contest *contest, enum league league)
{
    const matchup_list matchups = contest->matchups[league][TIME_END_TO_END];
    return matchups.items[matchups.count - 1];
}

static void append_audit(struct phrase *words, const struct contest *contest, enum league league)
{
    taint_list taints = {0};
    taints_add_league(&taints, contest, league);
    taints_append(words, &taints);
}

static struct phrase on_lead(const struct contest *contest)
{
    const enum league league = contest_lead(contest);
    const struct break_even found =
        break_even_find(contest->matchups[league][TIME_END_TO_END], TIME_END_TO_END, 1);
    struct phrase words = verdict_on_break_even(contest->problem->row, found, "faster");
    TEXT_APPEND(words.text, ". ", "Its speed-up at %lld is %s", (long long)found.largest,
                text_number(found.ratio_at_largest).text);
    append_audit(&words, contest, league);
    return words;
}

/* Follows the lead's sentence, which has named the size. */
static struct phrase in_brief(const struct contest *contest, enum league league,
                              enum time_kind timing)
{
    static const char *const outcomes[] = {[BREAK_EVEN_ALWAYS] = "faster at every measured size",
                                           [BREAK_EVEN_MIXED] =
                                               "faster at some sizes, but not at the largest",
                                           [BREAK_EVEN_NEVER] = "faster at no measured size",
                                           [BREAK_EVEN_LEVEL] = "level within the noise"};
    const struct break_even found = break_even_find(contest->matchups[league][timing], timing, 1);
    struct phrase words = {""};
    if (found.outcome == BREAK_EVEN_CROSSING)
        TEXT_SET(words.text, "break-even between %lld and %lld", (long long)found.low,
                 (long long)found.high);
    else if (found.smallest < found.largest)
        TEXT_SET(words.text, "%s", outcomes[found.outcome]);
    TEXT_APPEND(words.text, "; ", "speed-up %s at %lld", text_number(found.ratio_at_largest).text,
                (long long)found.largest);
    append_audit(&words, contest, league);
    return words;
}

static void write_cost(const struct findings *findings, const struct contest *contest,
                       struct document *document)
{
    const struct prices *prices = findings->prices;
    const enum league league = contest_lead(contest);
    const struct matchup largest = largest_matchup(contest, league);
    const double ratio = findings_price_ratio(findings, contest);
    if (isnan(ratio)) {
        document_add(document, BLOCK_DETAIL, "Cost: a side has no price.");
        return;
    }
    const struct break_even found =
        break_even_find(contest->matchups[league][TIME_END_TO_END], TIME_END_TO_END, ratio);
    document_add(document, BLOCK_DETAIL,
                 "Cost: %s. One solution at %lld costs %s on the CPU and %s on the GPU.",
                 verdict_on_break_even(contest->problem->row, found, "cheaper").text,
                 (long long)found.largest,
                 prices_amount(prices, prices_cost(prices, largest.cpu->row)).text,
                 prices_amount(prices, prices_cost(prices, largest.gpu->row)).text);
}

static struct phrase on_energy(const struct row *row)
{
    struct phrase words = {"not measured"};
    const bool is_gpu = row->side == SIDE_GPU;
    if (!isnan(is_gpu ? row->gpu_joules : row->cpu_joules))
        TEXT_SET(words.text, "%s J%s", text_number(row_joules(row)).text,
                 is_gpu && isnan(row->cpu_joules) ? " without its host" : "");
    return words;
}

static void write_energy(const struct contest *contest, struct document *document)
{
    const struct matchup largest = largest_matchup(contest, contest_lead(contest));
    if (!isnan(largest.cpu->row->cpu_joules) || !isnan(largest.gpu->row->gpu_joules))
        document_add(document, BLOCK_DETAIL, "Energy for one solution at %lld: CPU %s, GPU %s.",
                     (long long)largest.cpu->row->size, on_energy(largest.cpu->row).text,
                     on_energy(largest.gpu->row).text);
}

static void write_contest(const struct findings *findings, const struct contest *contest,
                          enum league league_named, struct document *document)
{
    const enum league lead = contest_lead(contest);
    document_add(document, BLOCK_ITEM, "%s%s: %s.", name_problem(contest->problem->row).text,
                 lead != league_named ? ", best against best for want of two libraries" : "",
                 on_lead(contest).text);
    document_add(document, BLOCK_DETAIL, "With the data in place: %s.",
                 in_brief(contest, lead, TIME_IN_PLACE).text);
    if (lead == LEAGUE_LIBRARY && contest->matchups[LEAGUE_BEST][TIME_END_TO_END].count)
        document_add(document, BLOCK_DETAIL, "Best against best: %s.",
                     in_brief(contest, LEAGUE_BEST, TIME_END_TO_END).text);
    if (prices_are_given(findings->prices))
        write_cost(findings, contest, document);
    write_energy(contest, document);
}

struct pairing {
    struct phrase sides;
    const struct contest *contest;
};

typedef LIST_OF(struct pairing) pairing_list;

static int by_sides(const void *left, const void *right)
{
    return order_texts(((const struct pairing *)left)->sides.text,
                       ((const struct pairing *)right)->sides.text);
}

static int by_sides_and_problem(const void *left, const void *right)
{
    return ORDER_BY(by_sides(left, right),
                    ORDER(((const struct pairing *)left)->contest->problem,
                          ((const struct pairing *)right)->contest->problem));
}

static void write_pairing(const struct findings *findings, pairing_list pairings,
                          struct document *document)
{
    const struct row *cpu = pairings.items->contest->cpu->row;
    enum league league_named = LEAGUE_BEST;
    FOR_EACH (pairing, pairings)
        if (contest_lead(pairing->contest) == LEAGUE_LIBRARY)
            league_named = LEAGUE_LIBRARY;
    document_add(document, BLOCK_PARAGRAPH,
                 "%s, %s and end to end (copies included):", pairings.items->sides.text,
                 name_league(league_named));
    taint_list taints = {0};
    FOR_EACH (pairing, pairings) {
        write_contest(findings, pairing->contest, league_named, document);
        for (enum league league = 0; league < LEAGUE_COUNT; league++)
            taints_add_league(&taints, pairing->contest, league);
    }
    if (row_is_partial_node(cpu))
        document_add(
            document, BLOCK_WARNING,
            "The CPU side is a partial node, %lld of %lld cores, which flatters the GPU. "
            "Remedy: run on a whole node of the CPU queue, and report both files together.",
            (long long)cpu->cores, (long long)cpu->node_cores);
    taints_write(taints, document);
    taints_free(&taints);
}

static void write_contests(const struct findings *findings, struct document *document)
{
    pairing_list pairings = {0};
    FOR_EACH (problem, findings->survey.problems) {
        const contest_list contests = findings_contests(findings, problem);
        FOR_EACH (contest, contests)
            APPEND(pairings, (struct pairing){name_sides(contest), contest});
    }
    SORT(pairings, by_sides_and_problem);
    FOR_EACH_RUN (run, pairings, by_sides)
        write_pairing(findings, run, document);
    free(pairings.items);
    if (findings->are_contests_cut_short)
        document_add(document, BLOCK_WARNING,
                     "Only %d GPU configurations, each against %d of CPUs, get a verdict for one "
                     "problem. Remedy: report fewer files at a time.",
                     MOST_GPUS_IN_CONTESTS, MOST_OPPONENTS);
}

/* NULL if the CPU and the devices never worked alone. */
static const struct point *highest_rate(const struct problem *problem)
{
    const struct point *best = NULL;
    const curve_list curves = curves_alone(problem);
    FOR_EACH (curve, curves)
        FOR_EACH (point, curve->points)
            if (!best || point->row->rate > best->row->rate)
                best = point;
    free(curves.items);
    return best;
}

/* Among machines of one side, such as two cloud instances. */
static void write_cheapest(const struct prices *prices, const struct problem *problem, int64_t size,
                           struct document *document)
{
    const struct row *cheapest = NULL;
    FOR_EACH (machine, problem->machines)
        FOR_EACH (curve, machine->curves) {
            const struct point *point = curve_point(curve, size);
            const double cost = point ? prices_cost(prices, point->row) : NAN;
            if (cheapest ? cost < prices_cost(prices, cheapest) : !isnan(cost))
                cheapest = point ? point->row : NULL;
        }
    if (cheapest)
        document_add(document, BLOCK_DETAIL, "Cost: the cheapest solution at %lld is %s, on %s.",
                     (long long)size, prices_amount(prices, prices_cost(prices, cheapest)).text,
                     name_machine(cheapest).text);
}

static void write_uncontested(const struct findings *findings, struct document *document)
{
    taint_list taints = {0};
    bool is_first = true;
    FOR_EACH (problem, findings->survey.problems) {
        if (findings_contests(findings, problem).count || problem->row->ceiling != CEILING_NONE)
            continue;
        const struct point *best = highest_rate(problem);
        if (!best)
            continue;
        if (is_first)
            document_add(document, BLOCK_PARAGRAPH,
                         "These have no break-even, since no size was measured on both a CPU and a "
                         "GPU; for one, report a job of the other side with this one:");
        is_first = false;
        const struct row *row = best->row;
        document_add(document, BLOCK_ITEM, "%s: up to %s %s, at %s, by %s on %s.",
                     name_problem(row).text, text_number(row->rate).text, row->unit,
                     name_size(row, row->size).text, name_method(row).text, name_machine(row).text);
        write_cheapest(findings->prices, problem, row->size, document);
        if (!isnan(row_joules(row)))
            document_add(document, BLOCK_DETAIL, "Energy for that solution: %s.",
                         on_energy(row).text);
        taints_add_point(&taints, best);
    }
    taints_write(taints, document);
    taints_free(&taints);
}

static struct phrase on_scaling(const struct study *study, taint_list *all_taints)
{
    taint_list taints = {0};
    FOR_EACH (step, study->steps) {
        taints_add_point(&taints, step->point);
        taints_add_point(all_taints, step->point);
    }
    struct phrase words = verdict_on_scaling(study);
    if (taints.count)
        TEXT_APPEND(words.text, " ", "Audit: %s.", taints_name(taints).text);
    taints_free(&taints);
    return words;
}

static void write_scaling(study_list studies, struct document *document)
{
    size_t count = 0;
    taint_list taints = {0};
    FOR_EACH (study, studies) {
        if (!study_is_scaling(study))
            continue;
        if (count++ == 0)
            document_add(document, BLOCK_PARAGRAPH,
                         "Scaling, where a doubling pays if it gains 20%%:");
        if (count <= MOST_SCALINGS)
            document_add(document, BLOCK_ITEM, "%s", on_scaling(study, &taints).text);
    }
    document_add_overflow(document, count, MOST_SCALINGS, "Scaling");
    taints_write(taints, document);
    taints_free(&taints);
}

static void write_gaps(const struct findings *findings, struct document *document)
{
    bool has_energy = false;
    FOR_EACH (trial, findings->survey.trials)
        has_energy |= !isnan(row_joules(trial->row));
    if (!has_energy && findings->survey.problems.count)
        document_add(document, BLOCK_PARAGRAPH, "Energy: not measured.");
    const char *weight = billing_unused_weight(&findings->prices->billing);
    if (weight)
        document_add(document, BLOCK_WARNING,
                     "Costs leave out the billing weight of %s: only cores, nodes and GPUs are "
                     "counted, and memory with --billing-memory.",
                     weight);
}

void verdict_write(const struct findings *findings, struct document *document)
{
    write_status(findings, document);
    write_unfinished(findings->sources, document);
    write_health(&findings->health, document);
    write_contests(findings, document);
    write_uncontested(findings, document);
    verdict_on_ceilings(findings->roofs, document);
    verdict_on_ladders(findings->ladders, document);
    verdict_on_races(findings->races, document);
    verdict_on_rivalries(findings->rivalries, document);
    verdict_on_feedings(findings->feedings, document);
    verdict_on_splits(findings->splits, document);
    write_scaling(findings->studies, document);
    write_gaps(findings, document);
}
