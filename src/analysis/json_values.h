/* Turns the values of result sets into Jansson's. Each returns a new reference. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "results/table.h"

json_t *json_of_text(const char *text);
json_t *json_of_real(double value); /* null unless it is finite */
json_t *json_of_record(const struct table *table, const void *record);
json_t *json_of_table(const struct table *table, const void *records, size_t count);

/* Prints the value and releases it. */
void json_print(json_t *value, size_t flags, FILE *stream);
