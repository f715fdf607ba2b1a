/* The error of an iterative trial, iteration by iteration. */
#pragma once

#include <stdint.h>

#include "base/memory.h"

/* In a result set, points stand in the order of their rows and iterations. */
struct history_point {
    int64_t row, iteration;
    double error;
    double validation_error; /* on the records held back; NaN without any */
};

typedef LIST_OF(struct history_point) history_list;
