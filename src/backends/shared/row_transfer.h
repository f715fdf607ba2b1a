/* The rule of a row transfer, written once for C and CUDA. */
#pragma once

#include "backends/contracts/lu.h"

/* The local row that a row of the buffer stands for; NO_ROW if this rank has none. */
PORTABLE int64_t transfer_local_row(const struct row_transfer *transfer, int64_t buffer_row)
{
    const int64_t offset = transfer->offsets ? transfer->offsets[buffer_row] : buffer_row;
    const int64_t global = transfer->first + offset;
    if (offset < 0 || axis_owner(transfer->axis, global) != transfer->axis.part)
        return NO_ROW;
    const int64_t local = axis_count_below(transfer->axis, global);
    return local < transfer->local.rows ? local : (int64_t)NO_ROW;
}

PORTABLE void transfer_element(const struct row_transfer *transfer, int64_t buffer_row,
                               int64_t local_row, int64_t column)
{
    const enum precision precision = transfer->buffer.precision;
    const int64_t in_buffer = column * transfer->buffer.stride + buffer_row;
    const int64_t in_local = column * transfer->local.stride + local_row;
    if (transfer->collects)
        real_store(precision, transfer->buffer.data, in_buffer,
                   local_row == NO_ROW ? 0 : real_load(precision, transfer->local.data, in_local));
    else if (local_row != NO_ROW)
        real_store(precision, transfer->local.data, in_local,
                   real_load(precision, transfer->buffer.data, in_buffer));
}
