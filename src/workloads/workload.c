#include "workloads/workload.h"

extern const struct workload solve_workload, fft_workload, train_workload;

const struct workload *const workloads[] = {&solve_workload, &fft_workload, &train_workload, NULL};

void sweep_list_add(sweep_list *sweeps, struct sweep sweep, size_t parameter_bytes,
                    unsigned default_precisions)
{
    const struct request *request = sweep.request;
    const unsigned precisions = request->precisions ? request->precisions : default_precisions;
    if (request->sizes.count > 0) {
        sweep.sizes = request->sizes;
        sweep.is_ladder = false;
    }
    for (enum precision precision = 0; precision < PRECISION_COUNT; precision++) {
        if (!(precisions & 1U << precision))
            continue;
        struct sweep copy = sweep;
        copy.precision = precision;
        copy.parameters = memory_copy(sweep.parameters, parameter_bytes);
        copy.sizes = (count_list){0};
        FOR_EACH (size, sweep.sizes)
            APPEND(copy.sizes, *size);
        count_list_normalise(&copy.sizes);
        APPEND(*sweeps, copy);
    }
}

void sweep_list_free(sweep_list *sweeps)
{
    FOR_EACH (sweep, *sweeps) {
        free(sweep->sizes.items);
        free(sweep->parameters);
    }
    free(sweeps->items);
    *sweeps = (sweep_list){0};
}
