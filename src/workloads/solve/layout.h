/* Deals the augmented matrix [A | B] out to a grid of ranks, in square blocks, cyclically. */
#pragma once

#include "base/precision.h"
#include "base/range.h"

struct grid {
    int rows, columns; /* ranks fill it row by row */
};

/* How rows, or columns, are dealt out to `parts`, as seen by one of them. */
struct axis {
    int64_t block;
    int parts, part;
};

struct layout {
    enum precision precision;
    int64_t order, right_sides;
    struct axis rows, columns;
    int64_t local_rows, local_columns;
    int64_t stride; /* a rank's part is column-major, with columns this many elements apart */
};

static inline int axis_owner(struct axis axis, int64_t global)
{
    return (int)(global / axis.block % axis.parts);
}

static inline int64_t axis_global(struct axis axis, int64_t local)
{
    return (local / axis.block * axis.parts + axis.part) * axis.block + local % axis.block;
}

/* How many of this part's indices lie below `global`; so also the local index of one it owns. */
static inline int64_t axis_count_below(struct axis axis, int64_t global)
{
    const int64_t cycle = axis.block * axis.parts;
    return global / cycle * axis.block +
           clamp(global % cycle - axis.part * axis.block, 0, axis.block);
}

static inline void *layout_address(const struct layout *layout, const void *matrix,
                                   int64_t local_row, int64_t local_column)
{
    return real_address(layout->precision, matrix, local_column * layout->stride + local_row);
}

/* This rank's columns of A; its columns of B follow them. */
static inline int64_t layout_matrix_columns(const struct layout *layout)
{
    return axis_count_below(layout->columns, layout->order);
}

/* The grid nearest to a square, and no taller than wide: pivot searches run down its columns. */
struct grid grid_for(int ranks);

struct layout layout_make(enum precision precision, int64_t order, int64_t right_sides,
                          struct grid grid, int64_t block, int rank);
