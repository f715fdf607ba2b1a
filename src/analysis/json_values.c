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

json_t *json_of_record(const struct table *table, const void *record)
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

void json_print(json_t *value, size_t flags, FILE *stream)
{
    char *text = memory_require(json_dumps(value, flags | JSON_REAL_PRECISION(12)));
    fputs(text, stream);
    free(text);
    json_decref(value);
}
