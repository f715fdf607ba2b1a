/* Prints the text report of a result set that is in memory. */
#pragma once

#include <stdio.h>

#include "results/result_set.h"

void report_print(const struct result_set *set, FILE *stream);
