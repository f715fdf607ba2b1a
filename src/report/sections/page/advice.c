/* Says which side to use for each standard workload. */
#include <math.h>

#include "report/section.h"
#include "report/wording/brief_names.h"
#include "report/wording/ratios.h"
#include "results/order.h"

/* Of ratios that all lie on one side of 1. */
struct spread {
    double least, most;
};

/* The problems that get one advice. */
struct group {
    problem_set problems;
    const struct headline *first;
    struct spread speedup, cheaper, costlier, calls;
    size_t level_costs;
    bool has_sizes, has_crossing, has_other_gpu, has_pinned;
};

static void widen(struct spread *spread, double ratio)
{
    const double factor = fmax(ratio, 1 / ratio);
    *spread = (struct spread){spread->least ? fmin(spread->least, factor) : factor,
                              fmax(spread->most, factor)};
}

static struct short_text name_spread(struct spread spread)
{
    struct short_text words = name_factor(spread.least);
    if (!text_equal(words.text, name_factor(spread.most).text))
        TEXT_APPEND(words.text, " to ", "%s", name_factor(spread.most).text);
    return words;
}

static void include_cost(struct group *group, const struct headline *headline)
{
    const struct quartiles saving = headline->saving;
    if (!isfinite(saving.median) || saving.median == 0 || !headline_allows(headline, saving))
        return;
    if (winner_of(saving) == WINNER_NONE)
        group->level_costs++;
    else
        widen(saving.median > 1 ? &group->cheaper : &group->costlier, saving.median);
}

static void include(struct group *group, const struct result_index *index,
                    const struct headline *headline)
{
    group->first = group->first ?: headline;
    problem_set_add(&group->problems, index, headline->pairing->problem);
    widen(&group->speedup, headline->speedups[headline->timing].median);
    include_cost(group, headline);
    const bool is_sure = headline_allows(headline, headline->speedups[TIME_IN_PLACE]);
    widen(&group->calls, is_sure ? fmax(headline->calls, 2) : INFINITY);
    group->has_sizes |= headline->break_even.smallest < headline->break_even.largest;
    group->has_crossing |= headline->break_even.outcome == BREAK_EVEN_CROSSING;
    group->has_pinned |= headline_lacks_plain_port(headline);
    group->has_other_gpu |=
        !text_equal(headline->pair.gpu->row->device, group->first->pair.gpu->row->device);
}

/* A GPU job's few cores say nothing of the CPU queue, unless they win even so. */
static bool lacks_rival(const struct headline *headline)
{
    const struct cpu_vs_gpu *pairing = headline->pairing;
    return pairing->is_partial_node && !pairing->cpu->is_from_cpu_job &&
           headline->advice < ADVICE_CPU;
}

/* Of several GPUs, the one with the best advice, and then the fastest, stands for its problem. */
static bool stands_for_problem(headline_list headlines, const struct headline *headline)
{
    const struct problem *problem = headline->pairing->problem;
    const struct headline *other = headline;
    while (other > headlines.items && other[-1].pairing->problem == problem)
        other--;
    const struct headline *best = other;
    for (; other < headlines.items + headlines.count && other->pairing->problem == problem; other++)
        if (ORDER_BY(ORDER(other->advice, best->advice),
                     ORDER(best->speedups[best->timing].median,
                           other->speedups[other->timing].median)) < 0)
            best = other;
    return best == headline && !row_is_users_program(problem->row);
}

static struct phrase on_cost(const struct group *group)
{
    struct phrase words = {""};
    if (group->cheaper.most && group->level_costs)
        TEXT_SET(words.text, ", and up to %s times cheaper", name_factor(group->cheaper.most).text);
    else if (group->cheaper.most)
        TEXT_SET(words.text, ", and %s times cheaper", name_spread(group->cheaper).text);
    else if (group->level_costs)
        TEXT_SET(words.text, ", at the same cost");
    return words;
}

static struct phrase on_staying(const struct group *group)
{
    struct phrase words = {""};
    struct short_text fewest = {""};
    if (group->calls.least < group->calls.most)
        TEXT_SET(fewest.text, "%.0f to ", group->calls.least);
    if (isfinite(group->calls.most))
        TEXT_SET(words.text, " The GPU becomes faster once the data stays on it for %s%.0f calls.",
                 fewest.text, group->calls.most);
    return words;
}

/* The break-even is one of speed. That of cost lies higher, wherever the GPU's hour is dearer. */
static const char *on_smaller_sizes(const struct group *group)
{
    if (!group->has_crossing)
        return "";
    return group->cheaper.most ? " Below the break-even size, stay on the CPU. The break-even in "
                                 "cost may lie higher."
                               : " Below the break-even size, stay on the CPU.";
}

/* The advice stands above the table's key, so it explains each term where it first uses it. */
struct terms {
    const char *pinned_memory, *plain_port;
};

static const struct terms explained_terms = {"pinned memory (locked in RAM for faster copies)",
                                             "a plain port (copying the data on each call)"};

static const char *use_term(const char **term, const char *bare)
{
    const char *words = *term;
    *term = bare;
    return words;
}

static const char *name_pinned_memory(struct terms *terms)
{
    return use_term(&terms->pinned_memory, "pinned memory");
}

static const char *name_plain_port(struct terms *terms)
{
    return use_term(&terms->plain_port, "a plain port");
}

static struct phrase name_port(const struct group *group, bool loses, struct terms *terms)
{
    struct phrase words;
    if (group->has_pinned)
        TEXT_SET(words.text, loses ? "even with %s the GPU" : "with %s it",
                 name_pinned_memory(terms));
    else
        TEXT_SET(words.text, loses ? "on the GPU, %s" : "%s", name_plain_port(terms));
    return words;
}

static void write_group(const struct result_index *index, const struct group *group,
                        enum advice advice, bool names_gpu, struct terms *terms,
                        struct document *document)
{
    const struct phrase problems = name_problems(index, group->problems);
    const struct short_text factor = name_spread(group->speedup);
    const char *gpu =
        names_gpu && !group->has_other_gpu ? group->first->pair.gpu->row->device : "GPU queue";
    const char *where = group->has_sizes ? " at the largest size" : "";
    const char *limit = on_smaller_sizes(group);
    if (advice == ADVICE_GPU)
        document_add(document, BLOCK_LEAD, "Use the %s for %s: %s is %s times faster%s%s.%s", gpu,
                     problems.text, name_port(group, false, terms).text, factor.text, where,
                     on_cost(group).text, limit);
    else if (advice == ADVICE_DEARER_GPU)
        document_add(document, BLOCK_LEAD,
                     "Use the %s for %s only if time counts for more than cost: %s is %s times "
                     "faster, but costs %s times as much.%s",
                     gpu, problems.text, name_port(group, false, terms).text, factor.text,
                     name_spread(group->costlier).text, limit);
    else if (advice == ADVICE_PINNED_GPU)
        document_add(
            document, BLOCK_LEAD,
            "Do not count on the GPU for %s: it is %s times faster only with %s. "
            "Copies take so much of its time that with ordinary memory it may be slower than the "
            "CPU. "
            "Until that is measured, use the CPU queue, unless your data can stay on the GPU.",
            problems.text, factor.text, name_pinned_memory(terms));
    else if (advice == ADVICE_LEVEL && group->cheaper.most && !group->costlier.most)
        document_add(document, BLOCK_LEAD, "Use the %s for %s: %s is as fast as the CPU%s.", gpu,
                     problems.text, name_port(group, false, terms).text, on_cost(group).text);
    else if (advice == ADVICE_LEVEL)
        document_add(document, BLOCK_LEAD,
                     "Use the CPU queue for %s: the GPU is only level with it.%s", problems.text,
                     on_staying(group).text);
    else
        document_add(document, BLOCK_LEAD, "Use the CPU queue for %s: %s is %s times slower.%s",
                     problems.text, name_port(group, true, terms).text, factor.text,
                     on_staying(group).text);
}

static void write_lack_of_rival(const struct result_index *index, const struct group *group,
                                struct document *document)
{
    const struct row *cpu = group->first->pair.cpu->row;
    document_add(
        document, BLOCK_LEAD,
        "No choice of queue yet for %s: the GPU met only %lld of a node's %lld cores, which "
        "flatters it. Run the same on a whole node of the CPU queue (cpu.sh), and report "
        "both files together.",
        name_problems(index, group->problems).text, (long long)cpu->cores,
        (long long)cpu->node_cores);
}

static void write_advice(const struct findings *findings, struct document *document)
{
    const headline_list headlines = findings->headlines;
    struct group groups[ADVICE_NONE] = {0};
    struct group unrivalled = {0};
    struct terms terms = explained_terms;
    bool names_gpu = false;
    FOR_EACH (headline, headlines) {
        names_gpu |=
            !text_equal(headline->pair.gpu->row->device, headlines.items->pair.gpu->row->device);
        if (headline->advice != ADVICE_NONE && stands_for_problem(headlines, headline) &&
            !findings_leading_recommendation(findings, headline->pairing->problem))
            include(lacks_rival(headline) ? &unrivalled : &groups[headline->advice],
                    &findings->index, headline);
    }
    if (unrivalled.first)
        write_lack_of_rival(&findings->index, &unrivalled, document);
    free(unrivalled.problems.items);
    for (enum advice advice = 0; advice < ADVICE_NONE; advice++) {
        if (groups[advice].first)
            write_group(&findings->index, &groups[advice], advice, names_gpu, &terms, document);
        free(groups[advice].problems.items);
    }
}

const struct section advice_section = {.name = "advice", .recommendation = write_advice};
