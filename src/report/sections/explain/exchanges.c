/* The exchanges' part of the time, in words, as a table and as JSON. */
#include "report/section.h"
#include "report/wording/brief_names.h"

static struct short_text name_workers(const struct row *row)
{
    struct short_text name =
        row->side == SIDE_GPU ? text_count(row->gpus, "GPU") : text_count(row->cores, "core");
    if (row->nodes > 1)
        TEXT_APPEND(name.text, " of ", "%lld nodes", (long long)row->nodes);
    return name;
}

static struct short_text name_part(const struct row *row)
{
    struct short_text part;
    TEXT_SET(part.text, "%.0f%%", 100 * row->exchange_part);
    return part;
}

static void write_study(const struct result_index *index, const struct exchange_study *study,
                        struct document *document)
{
    const struct row *first = study->steps.items->row;
    struct phrase parts = {""};
    FOR_EACH (step, study->steps)
        TEXT_APPEND(parts.text, "; ", "%s%s on %s%s", name_part(step->row).text,
                    step->row == first ? " of the time" : "", name_workers(step->row).text,
                    step->is_slower ? ", slower than on fewer" : "");
    document_add(document, BLOCK_PARAGRAPH, "In %s, at N = %lld, exchanges between ranks take %s.",
                 name_briefly(index, study->problem).text, (long long)first->size, parts.text);
}

/* The page has room for one. */
static void write_first_study(const struct findings *findings, struct document *document)
{
    if (findings->exchanges.count > 0)
        write_study(&findings->index, findings->exchanges.items, document);
}

static void add_curve(const struct measured_curve *curve, struct document *document)
{
    FOR_EACH (point, curve->points) {
        const struct row *row = point->row;
        if (!(row->exchange_part > 0))
            continue;
        document_cell(document, "machine", name_machine(row).text);
        document_cell(document, "method", name_method_in_full(row).text);
        document_cell_count(document, name_size_axis(row), row->size);
        document_cell_seconds(document, "time", row->seconds);
        document_cell(document, "exchanges", name_part(row).text);
        document_end_row(document);
    }
}

static void write_tables(const struct findings *findings, struct document *document)
{
    FOR_EACH (study, findings->exchanges) {
        document_add(document, BLOCK_TABLE,
                     "%s, with the data in place:", name_problem(study->problem->row).text);
        FOR_EACH (machine, study->problem->machines)
            FOR_EACH (curve, machine->curves)
                add_curve(curve, document);
    }
}

static json_t *json_of_step(const struct exchange_step *step)
{
    const struct row *row = step->row;
    return json_about_problem(
        row,
        json_pack("{sI sI sI so so so sb}", "size", (json_int_t)row->size, "ranks",
                  (json_int_t)row->ranks, "nodes", (json_int_t)row->nodes, "device",
                  json_of_text(row->device), "seconds", json_of_real(row->seconds), "exchange_part",
                  json_of_real(row->exchange_part), "is_slower_than_fewer", step->is_slower));
}

static json_t *json_of_studies(const struct findings *findings)
{
    json_t *all = json_array();
    FOR_EACH (study, findings->exchanges)
        FOR_EACH (step, study->steps)
            json_array_append_new(all, json_of_step(step));
    return all;
}

const struct section exchanges_section = {
    .name = "exchanges",
    .verdict = write_first_study,
    .heading = "Exchanges between ranks",
    .tables = write_tables,
    .json = json_of_studies,
};
