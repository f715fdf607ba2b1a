/* Describes an array of structs as a table, once for its HDF5, CSV and JSON forms. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum column_type {
    COLUMN_TEXT,    /* const char *; NULL is stored as "" */
    COLUMN_INTEGER, /* int64_t */
    COLUMN_REAL,    /* double; NaN means that there is no value */
    COLUMN_WORD,    /* an enum, stored as its word */
};

struct column {
    const char *name;
    enum column_type type;
    size_t offset;
    const char *const *words; /* of a COLUMN_WORD, ended by NULL */
    bool is_optional;         /* a file may lack it, and it then reads as 0, NaN or "" */
};

struct table {
    const char *name;
    const struct column *columns;
    size_t column_count;
    size_t record_size;
};

static inline void *column_field(const struct column *column, const void *record)
{
    return (char *)record + column->offset;
}

/* The value in a text or word column; never NULL. */
static inline const char *column_text(const struct column *column, const void *record)
{
    const void *field = column_field(column, record);
    const char *text = column->type == COLUMN_WORD ? column->words[*(const int *)field]
                                                   : *(const char *const *)field;
    return text ? text : "";
}

static inline int64_t column_integer(const struct column *column, const void *record)
{
    return *(const int64_t *)column_field(column, record);
}

static inline double column_real(const struct column *column, const void *record)
{
    return *(const double *)column_field(column, record);
}
