#include "report/sections/recommend/wording.h"

#include <math.h>

#include "report/sections/recommend/basis.h"
#include "report/wording/brief_names.h"
#include "report/wording/naming.h"

struct phrase name_case(const struct row *row)
{
    struct phrase name = name_problem(row);
    if (row->origin == ORIGIN_USER)
        TEXT_SET(name.text, "%s", row->work_case);
    return name;
}

/* A program that takes no size has the size 1. */
struct phrase name_work(const struct findings *findings, const struct scaling_study *study)
{
    const struct row *row = study_row(study);
    struct phrase name =
        study->problem ? name_briefly(&findings->index, study->problem) : name_case(row);
    if (study->is_weak && row->weak_size > 1)
        TEXT_APPEND(name.text, " ", "at %s for %s", name_size(row, row->size).text,
                    name_count(study->unit, study->steps.items->count).text);
    else if (!study->is_weak && (row->size > 1 || row->origin != ORIGIN_USER))
        TEXT_APPEND(name.text, " ", "at %s", name_size(row, row->size).text);
    return name;
}

static const char *const unit_nouns[] = {"node", "GPU", "rank", "thread", "core"};

struct short_text name_count(enum scaling_unit unit, int64_t count)
{
    return text_count(count, unit_nouns[unit]);
}

struct short_text name_percentage(double part)
{
    struct short_text name;
    TEXT_SET(name.text, "%.0f%%", 100 * part);
    return name;
}

/* Two digits, as in "3.1", "0.8" and "54". */
static struct short_text name_ratio(double ratio)
{
    struct short_text name;
    TEXT_SET(name.text, ratio >= 9.95 ? "%.0f" : ratio >= 0.995 ? "%.1f" : "%.2g", ratio);
    return name;
}

static const char *name_side(const struct choice *choice)
{
    return choice_row(choice)->side == SIDE_GPU ? "GPU" : "CPU";
}

/* Where a side has several kinds of device, its name alone would not tell them apart. */
static void append_device(struct phrase *name, const struct recommendation *recommendation,
                          const struct choice *choice)
{
    size_t alike = 0;
    FOR_EACH (other, recommendation->choices)
        alike += choice_row(other)->side == choice_row(choice)->side;
    if (alike > 1)
        TEXT_APPEND(name->text, " ", "(%s)", name_device(choice_row(choice)).text);
}

struct phrase name_rival(const struct recommendation *recommendation, const struct choice *choice)
{
    const enum scaling_unit unit = choice->study->unit;
    struct short_text noun;
    TEXT_SET(noun.text, "%s%s%s", name_side(choice), unit == IN_GPUS ? "" : " ",
             unit == IN_GPUS ? "" : unit_nouns[unit]);
    struct phrase name;
    TEXT_SET(name.text, "%s", text_count(choice->step->count, noun.text).text);
    append_device(&name, recommendation, choice);
    return name;
}

struct phrase name_best_choice(const struct recommendation *recommendation)
{
    const struct choice *best = recommendation->choices.items;
    struct phrase name = {""};
    if (recommendation->choices.count == 1 && recommendation->has_other_sizes)
        return name_rival(recommendation, best);
    if (recommendation->choices.count > 1 && choice_row(best)->side != choice_row(best + 1)->side)
        TEXT_SET(name.text, "the %s queue,", name_side(best));
    TEXT_APPEND(name.text, " ", "%s", name_count(best->study->unit, best->step->count).text);
    append_device(&name, recommendation, best);
    return name;
}

static void append_cost(struct phrase *words, double ratio, bool is_level)
{
    if (!isfinite(ratio) || ratio == 0)
        return;
    if (is_level)
        TEXT_APPEND(words->text, ", ", "at about the same cost");
    else
        TEXT_APPEND(words->text, ", ", "at %s %s the cost", name_ratio(ratio).text,
                    ratio < 1 ? "of" : "times");
}

const char *name_clock(const struct recommendation *recommendation)
{
    return recommendation->clock_gap > 2 ? " by its own timer" : "";
}

static struct phrase against_rival(const struct recommendation *recommendation)
{
    const struct phrase rival = name_rival(recommendation, recommendation->choices.items + 1);
    struct phrase words;
    if (recommendation->in_time == STANDING_WORSE) {
        TEXT_SET(words.text, "%s of the cost of %s, though %s times slower%s",
                 name_ratio(recommendation->cost_ratio).text, rival.text,
                 name_ratio(1 / recommendation->speedup).text, name_clock(recommendation));
        return words;
    }
    if (recommendation->in_time == STANDING_BETTER)
        TEXT_SET(words.text, "%s times faster than %s%s", name_ratio(recommendation->speedup).text,
                 rival.text, name_clock(recommendation));
    else
        TEXT_SET(words.text, "level in speed with %s%s", rival.text, name_clock(recommendation));
    append_cost(&words, recommendation->cost_ratio, recommendation->in_cost == STANDING_LEVEL);
    return words;
}

static struct phrase against_other_counts(const struct findings *findings,
                                          const struct choice *choice)
{
    const struct scaling_study *study = choice->study;
    const struct scaling_step *first = study->steps.items;
    const struct scaling_step *step = choice->step;
    const double least = findings->proposal.least_efficiency; /* which rounding must not reach */
    struct phrase words = {""};
    if (step != first && study->is_weak)
        TEXT_SET(words.text, "as the work grows from %s, the efficiency is %s",
                 name_count(study->unit, first->count).text,
                 name_percentage(scaling_efficiency(study, step)).text);
    else if (step != first)
        TEXT_SET(words.text, "%s times faster than %s, an efficiency of %s",
                 name_ratio(scaling_speedup(study, step).median).text,
                 name_count(study->unit, first->count).text,
                 name_percentage(scaling_efficiency(study, step)).text);
    if (step == study_last_step(study))
        TEXT_APPEND(words.text, "; ", "no larger count was measured");
    else
        TEXT_APPEND(words.text, "; ", "at %s the efficiency falls to %s, under %g%%",
                    name_count(study->unit, step[1].count).text,
                    name_percentage(fmin(scaling_efficiency(study, step + 1), least - 0.0051)).text,
                    100 * least);
    return words;
}

static struct phrase give_reason(const struct findings *findings,
                                 const struct recommendation *recommendation)
{
    const struct choice *best = recommendation->choices.items;
    if (recommendation->choices.count > 1)
        return against_rival(recommendation);
    if (study_scales(best->study))
        return against_other_counts(findings, best);
    struct phrase words;
    TEXT_SET(words.text, "the fastest of the %zu ways that were measured", best->study->way_count);
    return words;
}

static void write_firm_lead(const struct findings *findings,
                            const struct recommendation *recommendation, struct document *document)
{
    const struct choice *best = recommendation->choices.items;
    const struct phrase subject = name_briefly(&findings->index, best->study->problem);
    const bool has_rival = recommendation->choices.count > 1;
    if (!has_rival && best->study->way_count == 1)
        document_add(document, BLOCK_LEAD,
                     "%s was measured on %s alone, so there is nothing to compare.", subject.text,
                     name_rival(recommendation, best).text);
    else if (recommendation_is_level(recommendation))
        document_add(document, BLOCK_LEAD,
                     "For %s, %s and %s are level in speed%s: take the shorter queue.",
                     subject.text, name_rival(recommendation, best).text,
                     name_rival(recommendation, best + 1).text,
                     isfinite(recommendation->cost_ratio) ? " and in cost" : "");
    else if (findings->recommendations.count > 1)
        document_add(document, BLOCK_LEAD, "Use %s for %s: %s.",
                     name_best_choice(recommendation).text, subject.text,
                     give_reason(findings, recommendation).text);
    else
        document_add(document, BLOCK_LEAD, "Use %s: %s.", name_best_choice(recommendation).text,
                     give_reason(findings, recommendation).text);
}

static const char *explain_finding(const struct source *source, const char *name)
{
    FOR_EACH (finding, source->set.audit)
        if (text_equal(finding->name, name))
            return finding->text;
    return name;
}

struct phrase name_obstacle(const struct recommendation *recommendation)
{
    const struct sourced_row culprit = recommendation->culprit;
    struct phrase words;
    if (recommendation->obstacle == OBSTACLE_SLOWED || recommendation->obstacle == OBSTACLE_VOID)
        TEXT_SET(words.text, "%s", explain_finding(culprit.source, recommendation->finding));
    else if (recommendation->obstacle == OBSTACLE_CLOCKS)
        TEXT_SET(words.text, "its own timer and the wall clock disagree on which is faster; "
                             "measure a run as long as those that you plan");
    else if (recommendation->obstacle == OBSTACLE_UNFINISHED)
        TEXT_SET(words.text, "the run%s%s did not finish; go on with --resume",
                 *culprit.source->path ? " in " : "", culprit.source->path);
    else
        TEXT_SET(words.text, "%s %s, %son %s",
                 text_count((long long)recommendation->culprit_count, "trial").text,
                 recommendation->obstacle == OBSTACLE_WRONG ? "gave a wrong answer" : "failed",
                 recommendation->culprit_count > 1 ? "as " : "", name_machine(culprit.row).text);
    return words;
}

static void write_obstacle(const struct findings *findings,
                           const struct recommendation *recommendation, struct document *document)
{
    const struct choice *best = recommendation->choices.items;
    const bool has_choice = recommendation_has_choice(recommendation);
    document_add(document, BLOCK_LEAD, "No %srecommendation for %s: %s.", has_choice ? "firm " : "",
                 name_briefly(&findings->index, best->study->problem).text,
                 name_obstacle(recommendation).text);
    if (!has_choice || (recommendation->choices.count == 1 && best->study->way_count == 1))
        return;
    struct phrase likely = name_best_choice(recommendation);
    if (recommendation->choices.count == 1)
        TEXT_APPEND(likely.text, ": ", "%s", give_reason(findings, recommendation).text);
    if (!recommendation_is_level(recommendation))
        document_add(document, BLOCK_DETAIL, "What was measured points to %s.", likely.text);
}

void recommendation_write(const struct findings *findings,
                          const struct recommendation *recommendation, struct document *document)
{
    if (recommendation->obstacle != OBSTACLE_NONE)
        write_obstacle(findings, recommendation, document);
    else
        write_firm_lead(findings, recommendation, document);
    if (recommendation->obstacle <= OBSTACLE_CLOCKS)
        basis_write(findings, recommendation, document);
}
