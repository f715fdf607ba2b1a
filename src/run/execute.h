/* Takes one trial through its steps, on the ranks whose turn it is. */
#pragma once

#include "results/row.h"
#include "run/measure.h"
#include "run/plan.h"
#include "run/split.h"

enum { NO_UNIT = -1 };

/* What one rank has to say of a trial. It is plain data, so that it can be sent to rank 0. */
struct outcome {
    int unit; /* ranks with the same one worked together, and make one row */
    enum row_status status;
    struct error error;
    bool was_stopped; /* before its end, so that it has no figures */
    bool was_saved;
    bool is_blamed; /* for a wrong answer */
    double check_error, tolerance;
    double elapsed_seconds, check_seconds;
    double part_left_out;
    int64_t repeats, burst;
    char detail[DETAIL_SIZE];
    struct usage usage;
    struct gpu_state gpu; /* just after the timed repeats */

    /* Where it worked. */
    int node_index, node_cores, usable_cores;
    char host[96], device[96], uuid[48];
    char partner_device[96];
    struct split split; /* of a pair */
};

/* All ranks of the job call this together; those without work sleep until the others are done.
 * The points of the history have their unit in place of a row. */
struct outcome execute_trial(struct job *job, const struct run_settings *settings,
                             const struct curve *curve, int64_t size, timing_list *timings,
                             history_list *history);
