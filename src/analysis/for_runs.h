/* What a run asks of analysis, in the terms of result sets alone. */
#pragma once

#include <stdio.h>

#include "results/result_set.h"

/* The text report of one result set, without prices. */
void report_print(const struct result_set *set, FILE *stream);
