#include "workloads/solve/layout.h"

struct grid grid_for(int ranks)
{
    const int flatness = 8;
    int rows = 1;
    for (int candidate = 2; candidate * candidate * flatness <= ranks; candidate++)
        if (ranks % candidate == 0)
            rows = candidate;
    return (struct grid){rows, ranks / rows};
}

int64_t layout_stride(enum precision precision, int64_t rows)
{
    const int64_t line = 128 / precision_bytes(precision);
    const int64_t lines = divide_up(larger(rows, 1), line);
    return (lines % 8 == 0 ? lines + 1 : lines) * line;
}

struct layout layout_make(enum precision precision, int64_t order, int64_t right_sides,
                          struct grid grid, int64_t block, int rank)
{
    struct layout layout = {
        .precision = precision,
        .order = order,
        .right_sides = right_sides,
        .rows = {block, grid.rows, rank / grid.columns},
        .columns = {block, grid.columns, rank % grid.columns},
    };
    layout.local_rows = axis_count_below(layout.rows, order);
    layout.local_columns = axis_count_below(layout.columns, order + right_sides);
    layout.stride = layout_stride(precision, layout.local_rows);
    return layout;
}
