/* The page's table of problem, break-even, speed-up and cost. */
#include "report/sections/page/headlines.h"

#include <math.h>

#include "base/math/range.h"
#include "report/figures/comparison.h"
#include "report/wording/brief_names.h"
#include "report/wording/ratios.h"
#include "results/row_identity.h"

enum { MOST_ROWS = 24, FEWEST_ROWS = 8, MOST_TABLES = 4 };

static const char withheld[] = "withheld";

static struct short_text name_ratio(const struct headline *headline, struct quartiles ratio,
                                    const char *better, const char *worse)
{
    struct short_text words = {"-"};
    if (!isnan(ratio.median))
        TEXT_SET(words.text, "%s",
                 headline_allows(headline, ratio)
                     ? name_advantage_briefly(ratio, better, worse).text
                     : withheld);
    return words;
}

static void add_speedup(const struct headline *headline, const char *header, enum time_kind timing,
                        struct document *document)
{
    document_cell(document, header,
                  name_ratio(headline, headline->speedups[timing], "faster", "slower").text);
}

static struct short_text name_break_even(const struct headline *headline)
{
    const struct break_even found = headline->break_even;
    struct short_text words = {"none"};
    if (found.smallest == found.largest)
        words = (struct short_text){""};
    else if (headline->advice == ADVICE_NONE)
        TEXT_SET(words.text, "%s", withheld);
    else if (found.outcome == BREAK_EVEN_ALWAYS)
        TEXT_SET(words.text, "below %s", name_size_briefly(found.smallest).text);
    else if (found.outcome == BREAK_EVEN_CROSSING)
        TEXT_SET(words.text, "%s-%s", name_size_briefly(found.low).text,
                 name_size_briefly(found.high).text);
    return words;
}

static void add_times(const struct headline *headline, struct document *document)
{
    const struct point_pair pair = headline->pair;
    document_cell_seconds(document, "on CPUs", pair.cpu->seconds[TIME_IN_PLACE].median);
    document_cell_seconds(document, "on GPUs", pair.gpu->seconds[TIME_IN_PLACE].median);
    add_speedup(headline, "the GPU is", TIME_IN_PLACE, document);
    if (row_has_own_timer(pair.gpu->row))
        add_speedup(headline, "whole run", TIME_END_TO_END, document);
    else
        document_cell(document, "whole run", "");
}

bool headlines_have_plain_port(headline_list headlines)
{
    FOR_EACH (headline, headlines)
        if (headline->timing == TIME_PAGEABLE)
            return true;
    return false;
}

static void add_row(const struct findings *findings, const struct headline *headline,
                    bool shows_plain_port, struct document *document)
{
    const struct problem *problem = headline->pairing->problem;
    const bool is_program = row_is_users_program(problem->row);
    document_cell(document, is_program ? "program" : "problem",
                  name_briefly(&findings->index, problem).text);
    document_cell(document, "break-even", name_break_even(headline).text);
    document_cell(document, "size",
                  headline->break_even.largest > 1
                      ? name_size_briefly(headline->break_even.largest).text
                      : "");
    if (is_program) {
        add_times(headline, document);
    } else {
        if (shows_plain_port)
            add_speedup(headline, "plain port", TIME_PAGEABLE, document);
        add_speedup(headline, "pinned", TIME_END_TO_END, document);
        add_speedup(headline, "data stays", TIME_IN_PLACE, document);
    }
    document_cell(document, "GPU's cost",
                  prices_are_given(findings->prices)
                      ? name_ratio(headline, headline->saving, "cheaper", "costlier").text
                      : "");
    document_end_row(document);
}

static int by_sides(const void *left, const void *right)
{
    const struct point_pair a = ((const struct headline *)left)->pair;
    const struct point_pair b = ((const struct headline *)right)->pair;
    return ORDER_BY(ORDER(row_is_users_program(b.gpu->row), row_is_users_program(a.gpu->row)),
                    order_devices(a.gpu->row, b.gpu->row), order_devices(a.cpu->row, b.cpu->row),
                    ORDER(b.cpu->row->cores, a.cpu->row->cores));
}

static int by_sides_and_problem(const void *left, const void *right)
{
    return ORDER_BY(by_sides(left, right),
                    ORDER(((const struct headline *)left)->pairing->problem,
                          ((const struct headline *)right)->pairing->problem));
}

static struct phrase name_prices(const struct prices *prices, struct point_pair pair)
{
    const struct row *gpu = pair.gpu->row;
    const double cpu_price = prices_hourly(prices, pair.cpu->row);
    const double gpu_price = prices_hourly(prices, gpu);
    struct phrase words = {""};
    if (!prices_are_given(prices))
        return words;
    if (isnan(cpu_price) || isnan(gpu_price))
        TEXT_SET(words.text, " The %s side has no price.", isnan(cpu_price) ? "CPU" : "GPU");
    else
        TEXT_SET(words.text, " An hour costs %s for %s %s %s, and %s for the CPU side.",
                 prices_amount(prices, gpu_price).text, text_count(gpu->gpus, "GPU").text,
                 prices_bills_whole_nodes(prices, gpu) ? "with" : "plus",
                 prices_bills_whole_nodes(prices, gpu)
                     ? "the whole node"
                     : text_count(prices_cores_held(prices, gpu), "core").text,
                 prices_amount(prices, cpu_price).text);
    return words;
}

/* Programs count as workloads of their own. */
static bool share_workload(const struct headline *a, const struct headline *b)
{
    const struct row *row = a->pair.gpu->row;
    return by_sides(a, b) == 0 && !row_is_users_program(row) &&
           text_equal(row->workload, b->pair.gpu->row->workload);
}

/* Every workload gets a row before any gets its next. */
static void keep_at_most(headline_list *headlines, size_t most)
{
    struct headline *items = headlines->items;
    bool *is_kept = memory_allocate(headlines->count, sizeof *is_kept);
    for (size_t round = 0, kept = 0; round < most; round++)
        for (size_t i = 0, place = 0; i < headlines->count && kept < most; i++) {
            place = i > 0 && share_workload(&items[i - 1], &items[i]) ? place + 1 : 0;
            is_kept[i] |= place == round;
            kept += place == round;
        }
    size_t count = 0;
    for (size_t i = 0; i < headlines->count; i++)
        if (is_kept[i])
            items[count++] = items[i];
    headlines->count = count;
    free(is_kept);
}

/* Returns how many it had room for. */
static size_t add_tables(const struct findings *findings, headline_list headlines,
                         struct document *document)
{
    size_t shown = 0;
    int tables = 0;
    FOR_EACH_RUN (run, headlines, by_sides) {
        if (tables++ == MOST_TABLES)
            break;
        const struct problem *problem = run.items->pairing->problem;
        const bool has_choice = row_is_users_program(problem->row) && problem->machines.count > 2;
        document_add(document, BLOCK_TABLE, "%s%s.%s", name_sides(run.items->pairing).text,
                     has_choice ? ", each side at its fastest" : "",
                     name_prices(findings->prices, run.items->pair).text);
        for (size_t i = 0; i < run.count; i++, shown++)
            add_row(findings, &run.items[i], headlines_have_plain_port(run), document);
    }
    return shown;
}

/* A scaling study sets a workload's sides against each other by their fastest variants and at the
 * counts that it recommends. A second figure, by other rules, would only confuse. A
 * program keeps its row where that tells of other sizes. */
static bool is_told_by_recommendation(const struct findings *findings,
                                      const struct headline *headline)
{
    const struct problem *problem = headline->pairing->problem;
    const struct recommendation *found = findings_leading_recommendation(findings, problem);
    const bool has_sizes = headline->break_even.smallest < headline->break_even.largest;
    return found && recommendation_scales(found) && found->choices.count > 1 &&
           !(row_is_users_program(problem->row) && has_sizes) &&
           choice_row(found->choices.items)->side != choice_row(found->choices.items + 1)->side;
}

static void write_tables(const struct findings *findings, struct document *document)
{
    headline_list sorted = {0};
    FOR_EACH (headline, findings->headlines)
        if (!is_told_by_recommendation(findings, headline))
            APPEND(sorted, *headline);
    const size_t count = sorted.count;
    if (!sorted.items)
        return;
    SORT(sorted, by_sides_and_problem);
    const int64_t wanted = smaller((int64_t)count, MOST_ROWS);
    keep_at_most(&sorted, (size_t)larger(wanted - (int64_t)document->cut_rows, FEWEST_ROWS));
    sorted.count = add_tables(findings, sorted, document);
    if (sorted.count < count)
        document_add(document, BLOCK_ITEM,
                     "%zu more are left out; choose some with --only, or see --full.",
                     count - sorted.count);
    headlines_write_key(findings, sorted, document);
    free(sorted.items);
}

static void write_verdict(const struct findings *findings, struct document *document)
{
    write_tables(findings, document);
    if (findings->headlines.count && !prices_are_given(findings->prices))
        document_add(document, BLOCK_ITEM,
                     "For costs, give 'hpcurve report' your prices: --billing, or --core-hour and "
                     "--gpu-hour.");
}

static bool choose_figure(const struct findings *findings, struct figure *figure)
{
    FOR_EACH (headline, findings->headlines)
        if (headline->advice != ADVICE_NONE &&
            headline->break_even.smallest < headline->break_even.largest) {
            *figure = figure_of_headline(findings, headline);
            return true;
        }
    return false;
}

const struct section headlines_section = {
    .name = "headlines",
    .verdict = write_verdict,
    .doubts = headlines_write_doubts,
    .page_figure = choose_figure,
    .json = json_of_headlines,
};
