#include "analysis/json_values.h"

#include <math.h>

#include "analysis/naming.h"

json_t *json_of_text(const char *text)
{
    json_t *value = json_string(text);
    if (!value) {
        char *copy = make_printable(text_format("%s", text));
        value = json_string(copy);
        free(copy);
    }
    return value;
}

json_t *json_of_real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *json_of_field(const struct column *column, const void *record)
{
    if (column->type == COLUMN_INTEGER)
        return json_integer(column_integer(column, record));
    return column->type == COLUMN_REAL ? json_of_real(column_real(column, record))
                                       : json_of_text(column_text(column, record));
}

static json_t *json_of_record(const struct table *table, const void *record)
{
    json_t *object = json_object();
    for (size_t i = 0; i < table->column_count; i++)
        json_object_set_new_nocheck(object, table->columns[i].name,
                                    json_of_field(&table->columns[i], record));
    return object;
}

json_t *json_of_table(const struct table *table, const void *records, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(
            array, json_of_record(table, (const char *)records + i * table->record_size));
    return array;
}

json_t *json_about_problem(const struct row *row, json_t *more)
{
    json_t *object =
        json_pack("{so so so}", "workload", json_of_text(row->workload), "case",
                  json_of_text(row->work_case), "precision", json_of_text(row->precision));
    json_object_update(object, more);
    json_decref(more);
    return object;
}

static char *encode(json_t *value)
{
    char *text = json_dumps(value, JSON_INDENT(1) | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    json_decref(value);
    return memory_require(text);
}

void json_print(json_t *value, FILE *stream)
{
    char *text = encode(value);
    fputs(text, stream);
    free(text);
}

static bool are_fields_equal(const struct column *column, const void *record, const void *other)
{
    if (column->type == COLUMN_TEXT || column->type == COLUMN_WORD)
        return text_equal(column_text(column, record), column_text(column, other));
    return memcmp(column_field(column, record), column_field(column, other), sizeof(int64_t)) == 0;
}

/* Most fields repeat those of the record before, so their text is kept. */
void json_print_records(const struct table *table, const void *records, size_t count, FILE *stream)
{
    text_list values = {memory_allocate(table->column_count, sizeof(char *)), table->column_count};
    for (size_t k = 0; k < count; k++) {
        const char *record = (const char *)records + k * table->record_size;
        for (size_t i = 0; i < table->column_count; i++) {
            const struct column *column = &table->columns[i];
            if (k == 0 || !are_fields_equal(column, record, record - table->record_size)) {
                free(values.items[i]);
                values.items[i] = encode(json_of_field(column, record));
            }
            fputs_unlocked(i ? ",\"" : "{\"", stream);
            fputs_unlocked(column->name, stream);
            fputs_unlocked("\":", stream);
            fputs_unlocked(values.items[i], stream);
        }
        fputs(k + 1 < count ? "},\n" : "}", stream);
    }
    text_list_free(&values);
}
