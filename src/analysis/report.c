#include "analysis/report.h"

void report_print(const struct result_set *set, FILE *stream)
{
    FOR_EACH (row, set->rows) {
        fprintf(stream, "%s %s %s %lld %s/%s: ", row->workload, row->work_case, row->precision,
                (long long)row->size, row->backend, row->variant);
        if (row->status == ROW_OK)
            fprintf(stream, "%s %s\n", text_number(row->rate).text, row->unit);
        else
            fprintf(stream, "%s: %s\n", row_status_words[row->status], row->reason);
    }
}
