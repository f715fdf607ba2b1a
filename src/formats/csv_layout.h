/* Works out from its first records how a CSV file is laid out. */
#pragma once

#include "formats/csv_reader.h"

struct csv_layout {
    char separator, decimal_mark;
    int64_t width; /* without the empty columns at the end */
    bool has_header;
    bool has_row_labels; /* an unnamed first column, as pandas and R write */
    struct csv_place header, first_record;
};

bool csv_layout_find(struct csv_reader *reader, struct csv_layout *layout);
