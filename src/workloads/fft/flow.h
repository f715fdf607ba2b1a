/* Takes a batch from the host through a device and back, in pieces. The lanes take the pieces in
 * turn, so that while one transforms, others copy; the device holds one piece for each lane. */
#pragma once

#include "workloads/fft/lanes.h"

struct flow {
    struct fft_batch piece;
    int64_t rows; /* of the whole batch */
    char *inputs, *outputs;
    lane_list lanes;
};

struct flow flow_create(const struct trial *trial, const struct fft_batch *batch);
void flow_destroy(struct flow *flow);

/* Poisons the pieces on the device and, unless it is NULL, the host's output. */
void flow_poison(const struct flow *flow, void *output);

/* `input` and `output` lie on the host, and may be one. */
void flow_run(const struct flow *flow, const void *input, void *output, const void *filter);
