/* Makes up rows and samples whose right analysis is known. Nothing here was measured. */
#pragma once

#include "results/result_set.h"

/* A passed row of a library on all 64 cores of a node, or on one GPU and a core; it has no times.
 */
struct row synthetic_row(enum row_side side, int64_t size);

/* Sets the times, with quartiles `spread` (a fraction) to either side, and the rate of `work`. */
void synthetic_time(struct row *row, double work, double seconds, double copies, double spread);

/* Adds the row, and samples that have its quartiles on each of its ranks. */
void synthetic_add(struct result_set *set, struct row row);

/* Multiplies the times of one row and its samples: of all its ranks, or of one alone. */
enum { ALL_RANKS = -1 };
void synthetic_slow_down(struct result_set *set, size_t row, int64_t rank, double factor);

/* Adds records for `count` ranks, `per_host` on each of node0, node1..., each with a GPU. */
void synthetic_add_ranks(struct result_set *set, int count, int per_host);
