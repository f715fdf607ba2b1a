/* The result sets that a command was given. */
#pragma once

#include "base/error.h"
#include "results/result_set.h"

struct source {
    const char *path;
    struct result_set set;
};

typedef LIST_OF(struct source) source_list;

/* A row, with the result set that holds its samples and findings. */
struct sourced_row {
    const struct row *row;
    const struct source *source;
};

typedef LIST_OF(struct sourced_row) sourced_row_list;

/* Reads one file or more, unless `error` is set. A folder stands for the *.h5 in it, in the order
 * of their names, but for HDF5 files of other kinds. Free the list always. */
bool sources_read(char *const *operands, int count, source_list *sources, struct error *error);
/* Drops the rows of all but those workloads and programs, unless there are no names. */
bool sources_keep_only(source_list *sources, const text_list *names, struct error *error);
/* The paths that sources_read() would read. */
bool sources_find(char *const *operands, int count, text_list *paths, struct error *error);
void sources_free(source_list *sources);

size_t sources_count_rows(const source_list *sources, enum row_status status);

struct sample_span {
    const struct sample *items;
    size_t count;
};

struct sample_span trial_samples(struct sourced_row trial);

/* Whether the row passed its check and has a time that can be divided by. */
bool row_is_timed(const struct row *row);

static inline bool row_is_users_program(const struct row *row)
{
    return row->origin == ORIGIN_USER;
}

static inline bool row_has_own_timer(const struct row *row)
{
    return row_is_users_program(row) && row->seconds != row->seconds_end_to_end;
}

/* Whether it can stand for its side where library meets library. */
bool row_is_standard_library(const struct row *row);

/* Whether its CPU time, memory and energy leave some of its nodes out. */
static inline bool row_has_partial_usage(const struct row *row)
{
    return row->usage_nodes > 0 && row->usage_nodes < row->nodes;
}

/* Whether a CPU and a device shared the work. */
bool row_is_hybrid(const struct row *row);

/* Whether it is a CPU's that was not reached as a device, through OpenCL. */
bool row_is_native_cpu(const struct row *row);

/* Whether it has copies to and from a device, apart from its work. */
bool row_has_two_timings(const struct row *row);
/* Whether the host's cores were kept busy on purpose. */
bool row_is_under_load(const struct row *row);

/* For sorting: its time, or infinity if it is not timed. */
double row_seconds_or_forever(const struct row *row);
/* Joules for one solution, as far as they were measured; NaN unless that was on all its nodes. */
double row_joules(const struct row *row);
