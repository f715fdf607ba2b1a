/* The ceilings as JSON. */
#include "analysis/ceilings_report.h"
#include "analysis/json_values.h"
#include "analysis/naming.h"

static json_t *json_about_row(const struct row *row, json_t *more)
{
    json_t *about = json_pack("{sI so so so so so so so}", "size", (json_int_t)row->size, "backend",
                              json_of_text(row->backend), "variant", json_of_text(row->variant),
                              "tuning", json_of_text(row->tuning), "seconds",
                              json_of_real(row->seconds), "rate", json_of_real(row->rate), "unit",
                              json_of_text(row->unit), "audit", json_of_text(row->audit));
    json_object_update_new(about, more);
    return json_about_problem(row, about);
}

static json_t *json_of_peaks(const struct roof *roof)
{
    json_t *all = json_array();
    FOR_EACH (peak, roof->peaks) {
        const struct row *row = peak->point->row;
        json_array_append_new(
            all, json_about_row(row, json_pack("{ss}", "ceiling", ceiling_words[row->ceiling])));
    }
    return all;
}

static json_t *json_of_standing(const struct standing *standing)
{
    const enum ceiling nearest = standing_nearest(standing);
    return json_about_row(standing->point->row,
                          json_pack("{so so ss? so}", "of_arithmetic",
                                    json_of_real(standing->of_arithmetic), "of_memory",
                                    json_of_real(standing->of_memory), "nearest",
                                    nearest == CEILING_NONE ? NULL : ceiling_words[nearest],
                                    "copies_of_end_to_end", json_of_real(standing->of_copies)));
}

static json_t *json_of_roof(const struct roof *roof)
{
    const struct row *row = roof->row;
    json_t *problems = json_array();
    FOR_EACH (standing, roof->standings)
        json_array_append_new(problems, json_of_standing(standing));
    return json_pack("{so so so sI sI sI so so}", "name", json_of_text(name_machine(row).text),
                     "device", json_of_text(row->device), "label", json_of_text(row->label),
                     "nodes", (json_int_t)row->nodes, "cores", (json_int_t)row->cores, "gpus",
                     (json_int_t)row->gpus, "peaks", json_of_peaks(roof), "problems", problems);
}

json_t *json_of_ceilings(roof_list roofs)
{
    json_t *all = json_array();
    FOR_EACH (roof, roofs)
        json_array_append_new(all, json_of_roof(roof));
    return all;
}
