#include "workloads/solve/system_file.h"

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "formats/matrix_market.h"

struct hasher {
    uint64_t sum;
    int64_t first_column;
};

static void hash_entry(void *context, int64_t row, int64_t column, double value)
{
    struct hasher *hasher = context;
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    if (value != 0)
        hasher->sum += random_bits(random_key(row, hasher->first_column + column), bits);
}

bool system_file_survey(const char *matrix_path, const char *right_side_path,
                        struct system_survey *survey, struct error *error)
{
    struct hasher hasher = {0};
    struct matrix_shape matrix = {0};
    if (!matrix_market_read(matrix_path, &matrix, hash_entry, &hasher, error))
        return false;
    if (matrix.rows != matrix.columns)
        return FAIL(error, ERROR_USAGE, "%s: the matrix is %lld x %lld; solve needs a square one",
                    matrix_path, (long long)matrix.rows, (long long)matrix.columns);

    struct matrix_shape sides = {matrix.rows, 1};
    hasher.first_column = matrix.columns;
    if (right_side_path && !matrix_market_read(right_side_path, &sides, hash_entry, &hasher, error))
        return false;
    if (sides.rows != matrix.rows)
        return FAIL(error, ERROR_USAGE, "%s: it has %lld rows, but %s has %lld; they must match",
                    right_side_path, (long long)sides.rows, matrix_path, (long long)matrix.rows);
    *survey = (struct system_survey){matrix.rows, sides.columns, hasher.sum};
    return true;
}

struct placer {
    const struct local_system *system;
    struct range columns; /* of [A | B] that the file fills */
    const char *path;
    struct error *error;
};

static void place_entry(void *context, int64_t row, int64_t column, double value)
{
    const struct placer *placer = context;
    const struct layout *layout = placer->system->layout;
    if (row >= layout->order || column >= placer->columns.count) {
        FAIL(placer->error, ERROR_USAGE, "%s changed during the run; run again", placer->path);
        return;
    }
    column += placer->columns.first;
    if (axis_owner(layout->rows, row) != layout->rows.part ||
        axis_owner(layout->columns, column) != layout->columns.part)
        return;
    void *entry =
        layout_address(layout, placer->system->values, axis_count_below(layout->rows, row),
                       axis_count_below(layout->columns, column));
    real_store(layout->precision, entry, 0, real_load(layout->precision, entry, 0) + value);
    if (!isfinite(real_load(layout->precision, entry, 0)))
        FAIL(placer->error, ERROR_USAGE,
             "%s: an entry in row %lld overflows %s precision; scale it", placer->path,
             (long long)row + 1, precision_name(layout->precision));
}

void system_file_read(const struct local_system *system, const char *matrix_path,
                      const char *right_side_path, struct error *error)
{
    const struct layout *layout = system->layout;
    memset(system->values, 0,
           layout->stride * layout->local_columns * precision_bytes(layout->precision));

    struct matrix_shape shape;
    struct placer matrix = {system, {0, layout->order}, matrix_path, error};
    matrix_market_read(matrix_path, &shape, place_entry, &matrix, error);

    struct placer sides = {system, {layout->order, layout->right_sides}, right_side_path, error};
    if (right_side_path)
        matrix_market_read(right_side_path, &shape, place_entry, &sides, error);
    for (int64_t row = 0; !right_side_path && row < layout->order; row++)
        place_entry(&sides, row, 0, 1);
}
