/* Words single findings. */
#include "analysis/verdict.h"

static struct phrase on_one_size(const struct row *row, struct break_even found, const char *better)
{
    const char *winner = found.outcome == BREAK_EVEN_ALWAYS ? "the GPU" : "the CPU";
    struct phrase words;
    TEXT_SET(words.text, "%s is %s at the one size measured (%s)",
             found.outcome == BREAK_EVEN_LEVEL ? "neither side" : winner, better,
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

struct phrase verdict_on_scaling(const struct study *study)
{
    const struct row *row = study_row(study);
    const struct study_step *last = &study->steps.items[study->steps.count - 1];
    const struct study_step *paying = study_last_paying_step(study);
    struct phrase words = name_problem(row);
    TEXT_APPEND(words.text, ", ", "%s on %s%s%s, at %s: more %s %s %s;", name_method(row).text,
                row->device, *row->label ? " " : "", row->label, name_size(row, row->size).text,
                study->parameter, paying == last ? "still pay at" : "stop paying after",
                paying->value);
    TEXT_APPEND(words.text, " ", "from %s to %s the speed-up is %s, an efficiency of %.0f%%.",
                study->steps.items[0].value, last->value,
                text_number(study_speedup(study, last).median).text,
                100 * study_efficiency(study, last));
    return words;
}

static struct phrase name_suspect(const struct suspect *suspect)
{
    struct phrase name;
    if (strchr(suspect->host, ','))
        TEXT_SET(name.text, "One of %lld hosts ('run --each' tells which)",
                 (long long)suspect->row->nodes);
    else if (strchr(suspect->gpu_uuid, ','))
        TEXT_SET(name.text, "One of the GPUs of host %s ('run --each' tells which)", suspect->host);
    else if (*suspect->gpu_uuid)
        TEXT_SET(name.text, "Host %s, GPU %s,", suspect->host, suspect->gpu_uuid);
    else
        TEXT_SET(name.text, "Host %s", suspect->host);
    return name;
}

struct phrase verdict_on_suspect(const struct suspect *suspect)
{
    const struct row *row = suspect->row;
    struct phrase words = name_suspect(suspect);
    TEXT_APPEND(words.text, " ", "is %s in %s. In %s at %s", ailment_words[suspect->ailment],
                text_count((long long)suspect->trial_count, "trial").text, name_problem(row).text,
                name_size(row, row->size).text);
    if (suspect->ailment != AILMENT_SLOW) {
        TEXT_APPEND(words.text, ": ", "%s.", row->reason);
        return words;
    }
    if (suspect->rank >= 0)
        TEXT_APPEND(words.text, ", ", "rank %lld", (long long)suspect->rank);
    else
        TEXT_APPEND(words.text, ", ", "it");
    TEXT_APPEND(words.text, " ", "took %s times the usual time of its %s.",
                text_number(suspect->slowdown).text,
                text_count((long long)suspect->equals, "equal").text);
    return words;
}
