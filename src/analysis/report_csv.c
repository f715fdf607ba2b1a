/* The report as CSV. */
#include <csv.h>
#include <math.h>

#include "analysis/report.h"

static void print_text(const char *text, FILE *stream)
{
    /* A spreadsheet would run such text as a formula. */
    char *guarded = *text && strchr("=+-@\t\r", *text) ? text_format("'%s", text) : NULL;
    const char *field = guarded ? guarded : text;
    if (strpbrk(field, ",\"\r\n"))
        csv_fwrite(stream, field, strlen(field));
    else
        fputs(field, stream);
    free(guarded);
}

static void print_real(double value, FILE *stream)
{
    if (!isnan(value))
        fprintf(stream, "%.12g", value);
}

static void print_row(const struct row *row, FILE *stream)
{
    for (size_t i = 0; i < row_table.column_count; i++) {
        const struct column *column = &row_table.columns[i];
        if (i > 0)
            fputc(',', stream);
        if (column->type == COLUMN_INTEGER)
            fprintf(stream, "%lld", (long long)column_integer(column, row));
        else if (column->type == COLUMN_REAL)
            print_real(column_real(column, row), stream);
        else
            print_text(column_text(column, row), stream);
    }
}

void report_print_csv(const source_list *sources, const struct prices *prices, FILE *stream)
{
    const bool has_cost = prices_are_given(prices);
    for (size_t i = 0; i < row_table.column_count; i++)
        fprintf(stream, "%s%s", i ? "," : "", row_table.columns[i].name);
    fputs(has_cost ? ",cost\n" : "\n", stream);
    FOR_EACH (source, *sources)
        FOR_EACH (row, source->set.rows) {
            print_row(row, stream);
            if (has_cost) {
                fputc(',', stream);
                print_real(prices_cost(prices, row), stream);
            }
            fputc('\n', stream);
        }
}
