/* The default and the fastest variants, and OpenCL against the native back end. */
#include "analysis/explanations.h"
#include "analysis/json_values.h"
#include "analysis/order.h"
#include "analysis/taints.h"

static int by_problem(const void *left, const void *right)
{
    return ORDER(((const struct race *)left)->problem, ((const struct race *)right)->problem);
}

static struct phrase on_default_that_won(const struct race *race)
{
    const struct point *second = race->entrants.items[1].point;
    const struct quartiles lead = speedup_in_place(race->by_default, second);
    struct phrase words;
    TEXT_SET(words.text, "the default, %s, is also the fastest", race->by_default->row->variant);
    if (speedup_is_gain(lead))
        TEXT_APPEND(words.text, ", ", "%s times as fast as %s", text_number(lead.median).text,
                    second->row->variant);
    else
        TEXT_APPEND(words.text, ", ", "though level with %s within the noise",
                    second->row->variant);
    return words;
}

static struct phrase on_default_that_lost(const struct race *race)
{
    const struct quartiles lead = speedup_in_place(race_winner(race), race->by_default);
    struct phrase words;
    TEXT_SET(words.text, "the default is %s and the fastest is %s", race->by_default->row->variant,
             race_winner(race)->row->variant);
    if (speedup_is_gain(lead))
        TEXT_APPEND(words.text, ", ", "%s times as fast", text_number(lead.median).text);
    else
        TEXT_APPEND(words.text, ", ", "but they are level within the noise");
    return words;
}

static struct phrase on_race(const struct race *race)
{
    const struct row *winner = race_winner(race)->row;
    struct phrase words;
    if (!race->by_default)
        TEXT_SET(words.text, "the default was not measured, and the fastest is %s",
                 winner->variant);
    else if (race->entrants.count == 1)
        TEXT_SET(words.text, "only the default, %s, was measured", winner->variant);
    else
        words = race->by_default == race_winner(race) ? on_default_that_won(race)
                                                      : on_default_that_lost(race);
    TEXT_APPEND(words.text, " ", "(%s %s at %s)", text_number(winner->rate).text, winner->unit,
                name_size(winner, winner->size).text);
    taint_list taints = {0};
    FOR_EACH (entrant, race->entrants)
        taints_add_point(&taints, entrant->point);
    taints_append(&words, &taints);
    return words;
}

void verdict_on_races(race_list races, struct document *document)
{
    if (races.count)
        document_add(document, BLOCK_PARAGRAPH, "Variants, with the data in place:");
    size_t count = 0;
    bool has_lone_default = false;
    FOR_EACH_RUN (run, races, by_problem)
        FOR_EACH (race, run) {
            if (count++ >= (size_t)2 * MOST_EXPLANATIONS)
                continue;
            const struct row *row = race_winner(race)->row;
            if (race == run.items)
                document_add(document, BLOCK_ITEM, "%s:", name_problem(row).text);
            document_add(document, BLOCK_DETAIL, "On %s, %s.", name_reached(row).text,
                         on_race(race).text);
            has_lone_default |= race->entrants.count == 1;
        }
    document_add_overflow(document, count, (size_t)2 * MOST_EXPLANATIONS, "Variants");
    if (has_lone_default)
        document_add(document, BLOCK_ITEM, "'run --variant all' races any others that there are.");
}

static void table_of_race(const struct race *race, struct document *document)
{
    const struct row *winner = race_winner(race)->row;
    document_add(document, BLOCK_TABLE, "%s, on %s, at %s:", name_problem(winner).text,
                 name_reached(winner).text, name_size(winner, winner->size).text);
    FOR_EACH (entrant, race->entrants) {
        const struct point *point = entrant->point;
        document_cell(document, "variant", point->row->variant);
        document_cell(document, "tuning", point->row->tuning);
        document_cell_number(document, winner->unit, point->row->rate);
        if (race->by_default && point != race->by_default)
            document_cell_ratio(document, "over the default",
                                speedup_in_place(point, race->by_default));
        else
            document_cell(document, "over the default", race->by_default ? "default" : "");
        document_cell(document, "audit", point->row->audit);
        document_end_row(document);
    }
}

void section_of_races(race_list races, struct document *document)
{
    bool has_any = races.count > (size_t)2 * MOST_EXPLANATIONS;
    FOR_EACH (race, races)
        has_any |= race->entrants.count > 1;
    if (!has_any)
        return;
    document_add(document, BLOCK_HEADING, "Variants");
    FOR_EACH (race, races)
        table_of_race(race, document);
}

static json_t *json_of_race(const struct race *race)
{
    const struct point *winner = race_winner(race);
    const struct point *by_default = race->by_default;
    json_t *variants = json_array();
    FOR_EACH (entrant, race->entrants)
        json_array_append_new(variants, json_of_point(entrant->point, TIME_IN_PLACE));
    return json_about_problem(
        winner->row,
        json_pack("{sI so so so so so so so}", "size", (json_int_t)winner->row->size, "device",
                  json_of_text(winner->row->device), "label", json_of_text(winner->row->label),
                  "backend", json_of_text(winner->row->backend), "default",
                  by_default ? json_of_text(by_default->row->variant) : json_null(), "fastest",
                  json_of_text(winner->row->variant), "default_is_level",
                  by_default ? json_boolean(speedup_is_level(speedup_in_place(winner, by_default)))
                             : json_null(),
                  "variants", variants));
}

json_t *json_of_races(race_list races)
{
    json_t *all = json_array();
    FOR_EACH (race, races)
        json_array_append_new(all, json_of_race(race));
    return all;
}

static struct phrase on_rivalry(const struct rivalry *rivalry)
{
    const struct row *row = rivalry->opencl->row;
    const struct quartiles speedup = speedup_in_place(rivalry->opencl, rivalry->native);
    struct phrase words = name_problem(row);
    TEXT_APPEND(words.text, ", ", "on %s, at %s: OpenCL has %.0f%% of the rate of %s%s",
                name_machine(row).text, name_size(row, row->size).text, 100 * speedup.median,
                text_equal(rivalry->native->row->backend, "cuda") ? "CUDA"
                                                                  : rivalry->native->row->backend,
                speedup_is_level(speedup) ? ", which is level within the noise" : "");
    taint_list taints = {0};
    taints_add_point(&taints, rivalry->opencl);
    taints_add_point(&taints, rivalry->native);
    taints_append(&words, &taints);
    return words;
}

void verdict_on_rivalries(rivalry_list rivalries, struct document *document)
{
    if (rivalries.count)
        document_add(document, BLOCK_PARAGRAPH,
                     "OpenCL against the native back end, best against best and in place:");
    for (size_t i = 0; i < rivalries.count && i < MOST_EXPLANATIONS; i++)
        document_add(document, BLOCK_ITEM, "%s.", on_rivalry(&rivalries.items[i]).text);
    document_add_overflow(document, rivalries.count, MOST_EXPLANATIONS, "OpenCL");
}

void section_of_rivalries(rivalry_list rivalries, struct document *document)
{
    if (!rivalries.count)
        return;
    document_add(document, BLOCK_HEADING, "OpenCL");
    document_add(document, BLOCK_TABLE, "Against the native back end, in place:");
    FOR_EACH (rivalry, rivalries) {
        const struct row *row = rivalry->opencl->row;
        document_cell(document, "problem", name_problem(row).text);
        document_cell(document, "on", name_machine(row).text);
        document_cell_count(document, "size", row->size);
        document_cell_number(document, "OpenCL", row->rate);
        document_cell_number(document, "native", rivalry->native->row->rate);
        document_cell(document, "unit", row->unit);
        document_cell_ratio(document, "ratio", speedup_in_place(rivalry->opencl, rivalry->native));
        struct phrase methods = name_method(row);
        TEXT_APPEND(methods.text, ", ", "%s", name_method(rivalry->native->row).text);
        document_cell(document, "by", methods.text);
        document_end_row(document);
    }
}

json_t *json_of_rivalries(rivalry_list rivalries)
{
    json_t *all = json_array();
    FOR_EACH (rivalry, rivalries) {
        const struct quartiles speedup = speedup_in_place(rivalry->opencl, rivalry->native);
        json_array_append_new(
            all,
            json_about_problem(rivalry->opencl->row,
                               json_pack("{so sb so so}", "ratio", json_of_real(speedup.median),
                                         "is_level", speedup_is_level(speedup), "opencl",
                                         json_of_point(rivalry->opencl, TIME_IN_PLACE), "native",
                                         json_of_point(rivalry->native, TIME_IN_PLACE))));
    }
    return all;
}
