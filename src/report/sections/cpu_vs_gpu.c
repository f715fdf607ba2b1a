#include "report/sections/cpu_vs_gpu.h"

#include <math.h>

#include "report/wording/ratios.h"
#include "results/row_identity.h"

static struct phrase on_one_size(const struct row *row, struct break_even found, const char *better)
{
    const bool is_level = found.outcome == BREAK_EVEN_LEVEL;
    const char *winner = found.outcome == BREAK_EVEN_ALWAYS ? "the GPU" : "the CPU";
    struct phrase words;
    TEXT_SET(words.text, "%s is %s%s at the one size measured (%s)",
             is_level ? "neither side" : winner, better, is_level ? " beyond the noise" : "",
             name_size(row, found.largest).text);
    return words;
}

struct phrase verdict_on_break_even(const struct row *row, struct break_even found,
                                    const char *better)
{
    if (found.smallest == found.largest)
        return on_one_size(row, found, better);
    struct phrase range = name_size(row, found.smallest);
    TEXT_APPEND(range.text, " to ", "%lld", (long long)found.largest);
    struct phrase words;
    if (found.outcome == BREAK_EVEN_CROSSING)
        TEXT_SET(words.text, "the GPU is %s from %s on; the break-even lies between %lld and %lld",
                 better, name_size(row, found.high).text, (long long)found.low,
                 (long long)found.high);
    else if (found.outcome == BREAK_EVEN_MIXED)
        TEXT_SET(words.text,
                 "the GPU is %s at some sizes, last at %s, but not at the largest, so there is no "
                 "break-even",
                 better, name_size(row, found.last_win).text);
    else if (found.outcome == BREAK_EVEN_LEVEL)
        TEXT_SET(words.text, "neither side is %s beyond the noise in the measured range (%s)",
                 better, range.text);
    else
        TEXT_SET(words.text, "the GPU is %s %s in the measured range (%s)",
                 found.outcome == BREAK_EVEN_ALWAYS ? "always" : "never", better, range.text);
    return words;
}

static struct point_pair largest_pair(const struct cpu_vs_gpu *pairing, enum variant_filter filter,
                                      enum time_kind timing)
{
    const point_pair_list pairs = pairing->pairs[filter][timing];
    return pairs.items[pairs.count - 1];
}

/* It follows the speed-up at the largest size, so it tells when that one is clean. */
static void append_audit(struct phrase *words, const struct cpu_vs_gpu *pairing,
                         enum variant_filter filter, enum time_kind timing)
{
    audit_note_list notes = {0};
    audit_notes_add_pair(&notes, largest_pair(pairing, filter, timing));
    const char *scope = notes.count ? "" : " of smaller sizes";
    FOR_EACH (pair, pairing->pairs[filter][timing])
        audit_notes_add_pair(&notes, *pair);
    if (notes.count)
        TEXT_APPEND(words->text, " ", "(audit%s: %s)", scope, audit_notes_name(notes).text);
    free(notes.items);
}

static struct phrase on_lead(const struct cpu_vs_gpu *pairing)
{
    const struct break_even found = pairing->in_time[pairing->lead][TIME_END_TO_END];
    const bool is_gpu_named = found.outcome != BREAK_EVEN_LEVEL &&
                              (found.outcome != BREAK_EVEN_NEVER || found.smallest < found.largest);
    struct phrase words = verdict_on_break_even(pairing->problem->row, found, "faster");
    TEXT_APPEND(words.text, ". ", "%s speed-up at %lld is %s", is_gpu_named ? "Its" : "The GPU's",
                (long long)found.largest, text_number(found.ratio_at_largest).text);
    append_audit(&words, pairing, pairing->lead, TIME_END_TO_END);
    if (headline_make(pairing).advice == ADVICE_NONE)
        TEXT_APPEND(words.text, ", ", "but this comparison is not fair");
    return words;
}

static void write_cost(const struct findings *findings, const struct cpu_vs_gpu *pairing,
                       struct document *document)
{
    const struct prices *prices = findings->prices;
    const struct point_pair largest = largest_pair(pairing, pairing->lead, TIME_END_TO_END);
    if (!pairing->has_prices) {
        document_add(document, BLOCK_DETAIL, "Cost: a side has no price.");
        return;
    }
    const struct break_even found = pairing->in_cost[pairing->lead];
    const struct quartiles saving =
        ratio_scaled(pair_speedup(largest, TIME_END_TO_END), pairing->price_ratio);
    struct phrase range = {""};
    if (found.outcome == BREAK_EVEN_CROSSING || winner_of(saving) != WINNER_NONE)
        TEXT_SET(range.text, "%s. ",
                 verdict_on_break_even(pairing->problem->row, found, "cheaper").text);
    document_add(
        document, BLOCK_DETAIL,
        "Cost: %sAt %lld the GPU is %s: one solution costs %s on the CPU and %s on the GPU.",
        range.text, (long long)found.largest, name_advantage(saving, "cheaper", "costlier").text,
        prices_amount(prices, prices_cost(prices, largest.cpu->row)).text,
        prices_amount(prices, prices_cost(prices, largest.gpu->row)).text);
}

struct named_pairing {
    struct phrase sides;
    const struct cpu_vs_gpu *pairing;
};

typedef LIST_OF(struct named_pairing) named_pairing_list;

static int by_sides(const void *left, const void *right)
{
    const struct named_pairing *a = left;
    const struct named_pairing *b = right;
    return ORDER_BY(order_texts(a->sides.text, b->sides.text),
                    ORDER(row_is_users_program(a->pairing->gpu->row),
                          row_is_users_program(b->pairing->gpu->row)));
}

static int by_sides_and_problem(const void *left, const void *right)
{
    return ORDER_BY(by_sides(left, right),
                    ORDER(((const struct named_pairing *)left)->pairing->problem,
                          ((const struct named_pairing *)right)->pairing->problem));
}

/* The caller frees `items`. */
static named_pairing_list list_pairings(const struct findings *findings)
{
    named_pairing_list group = {0};
    FOR_EACH (problem, findings->index.problems) {
        const cpu_vs_gpu_list pairings = findings_pairings(findings, problem);
        FOR_EACH (pairing, pairings)
            APPEND(group, (struct named_pairing){name_sides(pairing), pairing});
    }
    SORT(group, by_sides_and_problem);
    return group;
}

static void write_caveats(named_pairing_list group, struct document *document)
{
    audit_note_list notes = {0};
    FOR_EACH (named, group)
        for (enum variant_filter filter = 0; filter < FILTER_COUNT; filter++)
            audit_notes_add_filter(&notes, named->pairing, filter);
    audit_notes_write(notes, document);
    free(notes.items);
}

static void write_pairing(const struct findings *findings, named_pairing_list group,
                          struct document *document)
{
    const struct phrase sides = group.items->sides;
    enum variant_filter shared = FILTER_BEST;
    FOR_EACH (named, group)
        if (named->pairing->lead == FILTER_LIBRARY)
            shared = FILTER_LIBRARY;
    if (row_is_users_program(group.items->pairing->gpu->row))
        document_add(document, BLOCK_PARAGRAPH, "%s, by the wall clock:", sides.text);
    else
        document_add(document, BLOCK_PARAGRAPH,
                     "%s, %s and end to end (with copies from pinned memory):", sides.text,
                     name_filter(shared));
    FOR_EACH (named, group) {
        const struct cpu_vs_gpu *pairing = named->pairing;
        document_add(document, BLOCK_ITEM, "%s%s: %s.", name_problem(pairing->problem->row).text,
                     pairing->lead != shared ? ", best against best" : "", on_lead(pairing).text);
        if (prices_are_given(findings->prices))
            write_cost(findings, pairing, document);
    }
    write_caveats(group, document);
}

static void verdict_on_pairings(const struct findings *findings, struct document *document)
{
    named_pairing_list group = list_pairings(findings);
    FOR_EACH_RUN (run, group, by_sides)
        write_pairing(findings, run, document);
    free(group.items);
}

/* Leaves it to the verdict to say what the size is of. */
static struct phrase in_brief(const struct cpu_vs_gpu *pairing, enum variant_filter filter,
                              enum time_kind timing)
{
    static const char *const outcomes[] = {
        [BREAK_EVEN_ALWAYS] = "the GPU is faster at every measured size",
        [BREAK_EVEN_MIXED] = "the GPU is faster at some sizes, but not at the largest",
        [BREAK_EVEN_NEVER] = "the GPU is faster at no measured size",
        [BREAK_EVEN_LEVEL] = "level within the noise",
    };
    const struct break_even found = pairing->in_time[filter][timing];
    struct phrase words = {""};
    if (found.outcome == BREAK_EVEN_CROSSING)
        TEXT_SET(words.text, "break-even between %lld and %lld", (long long)found.low,
                 (long long)found.high);
    else if (found.smallest < found.largest)
        TEXT_SET(words.text, "%s", outcomes[found.outcome]);
    TEXT_APPEND(words.text, "; ", "speed-up %s at %lld", text_number(found.ratio_at_largest).text,
                (long long)found.largest);
    append_audit(&words, pairing, filter, timing);
    if (pair_is_mixed_against_plain(largest_pair(pairing, filter, timing)))
        TEXT_APPEND(words.text, ", ", "with mixed precision on one side only");
    return words;
}

static void write_pairing_in_full(const struct cpu_vs_gpu *pairing, struct document *document)
{
    const enum variant_filter lead = pairing->lead;
    document_add(document, BLOCK_ITEM, "%s, %s: %s.", name_problem(pairing->problem->row).text,
                 row_is_users_program(pairing->gpu->row) ? "the timed part"
                                                         : "with the data in place",
                 in_brief(pairing, lead, TIME_IN_PLACE).text);
    if (pairing->pairs[lead][TIME_PAGEABLE].count)
        document_add(document, BLOCK_DETAIL, "A plain port: %s.",
                     in_brief(pairing, lead, TIME_PAGEABLE).text);
    if (lead == FILTER_LIBRARY && pairing->pairs[FILTER_BEST][TIME_END_TO_END].count)
        document_add(document, BLOCK_DETAIL, "Best against best, end to end: %s.",
                     in_brief(pairing, FILTER_BEST, TIME_END_TO_END).text);
    const struct point_pair largest = largest_pair(pairing, lead, TIME_END_TO_END);
    const struct row *cpu = largest.cpu->row;
    const struct row *gpu = largest.gpu->row;
    if (isnan(cpu->cpu_joules) && isnan(gpu->gpu_joules))
        return;
    if (row_has_partial_usage(cpu) || row_has_partial_usage(gpu))
        document_add(document, BLOCK_DETAIL,
                     "Energy is not compared, since it covers only the first node.");
    else
        document_add(document, BLOCK_DETAIL, "Energy for one %s%s at %lld: CPU %s, GPU %s.",
                     row_is_users_program(cpu) ? "whole run" : "solution",
                     lead == FILTER_LIBRARY ? " by the libraries" : "", (long long)cpu->size,
                     name_energy(cpu).text, name_energy(gpu).text);
}

static void findings_on_pairings(const struct findings *findings, struct document *document)
{
    named_pairing_list group = list_pairings(findings);
    FOR_EACH_RUN (run, group, by_sides) {
        document_add(document, BLOCK_PARAGRAPH, "More on %s:", run.items->sides.text);
        FOR_EACH (named, run)
            write_pairing_in_full(named->pairing, document);
    }
    free(group.items);
}

const struct section cpu_vs_gpu_section = {
    .name = "break_even",
    .details = verdict_on_pairings,
    .findings = findings_on_pairings,
    .json = json_of_pairings,
};
