/* Reads and writes real matrices in the Matrix Market format, an entry at a time. */
#pragma once

#include <stdint.h>

#include "base/error.h"

struct matrix_shape {
    int64_t rows, columns;
};

/* Takes an entry, counted from 0. One that comes again is to be added; one that never comes is 0.
 */
typedef void matrix_sink(void *context, int64_t row, int64_t column, double value);

/* Sets `shape` before the first entry. Both halves of a symmetric matrix are passed on. Without
 * a sink, only the shape is read. */
bool matrix_market_read(const char *path, struct matrix_shape *shape, matrix_sink *sink,
                        void *context, struct error *error);

/* Writes column-major values as an array, with `digits` significant digits. */
void matrix_market_print(FILE *stream, struct matrix_shape shape, const double *values, int digits);
