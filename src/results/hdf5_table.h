/* Stores a table as an HDF5 compound dataset. Strings have a fixed length, the longest in their
 * column, because PyTables and so pandas cannot read variable-length ones in a table. */
#pragma once

#include <hdf5.h>

#include "base/error.h"
#include "base/text.h"
#include "results/table.h"

bool hdf5_table_write(hid_t file, const struct table *table, const void *records, size_t count);

/* Returns a list that APPEND can go on with, or NULL. Its strings lie in a block that is added to
 * `storage`. Columns are matched by name, and those unknown to `table` are passed over. */
void *hdf5_table_read(hid_t file, const struct table *table, size_t *count, text_list *storage,
                      struct error *error);
