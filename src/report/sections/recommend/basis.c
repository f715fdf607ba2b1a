#include "report/sections/recommend/basis.h"

#include <math.h>

#include "analysis/recommend/job_needs.h"
#include "report/sections/recommend/wording.h"
#include "report/wording/brief_names.h"
#include "report/wording/naming.h"

static struct phrase describe_run(const struct findings *findings, const struct choice *choice)
{
    const struct row *row = choice_row(choice);
    struct phrase words;
    TEXT_SET(words.text, "%s", text_seconds(point_wall_clock(choice->step->point).median).text);
    if (!isnan(choice->cost))
        TEXT_APPEND(words.text, " and ", "%s", prices_amount(findings->prices, choice->cost).text);
    if (row->origin != ORIGIN_USER)
        TEXT_APPEND(words.text, " with ", "%s", name_method(row).text);
    else if (*row->tuning)
        TEXT_APPEND(words.text, " with ", "%s", row->tuning);
    return words;
}

static void write_runs(const struct findings *findings, const struct recommendation *recommendation,
                       struct document *document)
{
    const struct choice *best = recommendation->choices.items;
    struct phrase words = name_briefly(&findings->index, best->study->problem);
    if (choice_row(best)->size > 1)
        TEXT_APPEND(words.text, " at ", "%s",
                    name_size(choice_row(best), choice_row(best)->size).text);
    TEXT_APPEND(words.text, " takes ", "%s", describe_run(findings, best).text);
    if (recommendation->choices.count > 1) {
        TEXT_APPEND(words.text, ", against ", "%s", describe_run(findings, best + 1).text);
        const double notable = 1.1;
        if (recommendation->clock_gap > notable)
            TEXT_APPEND(words.text, ". ", "The speed is judged by its own timer: %s against %s",
                        text_seconds(choice_row(best)->seconds).text,
                        text_seconds(choice_row(best + 1)->seconds).text);
    }
    if (recommendation->has_other_sizes)
        TEXT_APPEND(words.text, ". ", "What ran at other sizes cannot be compared with it");
    document_add(document, BLOCK_DETAIL, "By the wall clock, a run of %s.", words.text);
}

/* The rival stands at its last efficient count, and more may beat the choice. */
static void write_faster_rival(const struct recommendation *recommendation,
                               struct document *document)
{
    const struct choice *best = recommendation->choices.items;
    if (recommendation->choices.count < 2 || recommendation->in_time == STANDING_WORSE ||
        choice_row(best)->origin != ORIGIN_USER || best[1].study->is_weak)
        return;
    struct choice rival = best[1];
    while (rival.step++ != study_last_step(rival.study))
        if (choice_row(&rival)->seconds < choice_row(best)->seconds) {
            document_add(document, BLOCK_DETAIL,
                         "On %s it takes only %s, but at an efficiency of %s.",
                         name_rival(recommendation, &rival).text,
                         text_seconds(choice_row(&rival)->seconds).text,
                         name_percentage(scaling_efficiency(rival.study, rival.step)).text);
            return;
        }
}

static void write_crossing(const struct findings *findings,
                           const struct recommendation *recommendation, struct document *document)
{
    const struct problem *problem = recommendation->choices.items->study->problem;
    FOR_EACH (headline, findings->headlines)
        if (headline->pairing->problem == problem && headline->advice != ADVICE_NONE &&
            headline->break_even.outcome == BREAK_EVEN_CROSSING) {
            document_add(document, BLOCK_DETAIL,
                         "The size matters: the GPU overtakes the CPU between %s and %s%s.",
                         name_size_briefly(headline->break_even.low).text,
                         name_size_briefly(headline->break_even.high).text,
                         name_clock(recommendation));
            return;
        }
}

void basis_write(const struct findings *findings, const struct recommendation *recommendation,
                 struct document *document)
{
    write_runs(findings, recommendation, document);
    write_faster_rival(recommendation, document);
    write_crossing(findings, recommendation, document);
}

static struct phrase name_price(const struct prices *prices, const struct choice *choice)
{
    const struct row *row = choice_row(choice);
    struct phrase held = {""};
    if (row->gpus)
        TEXT_SET(held.text, "%s", text_count(row->gpus, "GPU").text);
    if (prices_bills_whole_nodes(prices, row) || choice->cores == 0)
        TEXT_APPEND(held.text, " on ", "%s", text_count(row->nodes, "node").text);
    else
        TEXT_APPEND(held.text, " plus ", "%s", text_count(choice->cores, "core").text);
    struct phrase words;
    TEXT_SET(words.text, "%s for %s",
             isnan(choice->cost) ? "an unknown amount"
                                 : prices_amount(prices, prices_hourly(prices, row)).text,
             held.text);
    if (isnan(choice->cost) && choice->cores == 0)
        TEXT_APPEND(words.text, " ", "(import with --cores-per-node)");
    return words;
}

void basis_write_prices(const struct findings *findings,
                        const struct recommendation *recommendation, struct document *document)
{
    if (!prices_are_given(findings->prices) || !recommendation_has_choice(recommendation))
        return;
    const struct choice *best = recommendation->choices.items;
    struct phrase words = name_price(findings->prices, best);
    if (recommendation->choices.count > 1)
        TEXT_APPEND(words.text, ", and ", "%s", name_price(findings->prices, best + 1).text);
    document_add(document, BLOCK_DETAIL, "An hour costs %s%s.", words.text,
                 findings->prices->partitions.count ? ", by Slurm's billing weights" : "");
}
