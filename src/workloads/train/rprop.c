/* Full-batch iRPROP-. Every rank steps the same weights; only the sums of gradients travel. */
#include <math.h>

#include "backends/shared/trainer_rules.h"
#include "workloads/exchange.h"
#include "workloads/train/train.h"

/* The weights get a double's room each, which keeps the arrays after them aligned. */
static double block_bytes(const struct train_parameters *parameters, enum precision precision)
{
    return (1 + 4 * (double)network_weights(&parameters->shape)) * sizeof(double);
}

static struct rprop rprop_in(const struct training *training, void *block)
{
    const int64_t count = network_weights(&training->parameters->shape);
    double *arrays = (double *)block + 1;
    return (struct rprop){
        .precision = training->trial->sweep->precision,
        .count = count,
        .weights = arrays,
        .gradient = arrays + count,
        .last_gradient = arrays + 2 * count,
        .steps = arrays + 3 * count,
    };
}

static void start(const struct training *training)
{
    const struct rprop rprop = rprop_in(training, training->block.host);
    const uint64_t key = random_key(training->trial->sweep->request->seed, SEQUENCE_WEIGHTS);
    *(double *)training->block.host = NAN;
    for (int64_t i = 0; i < rprop.count; i++) {
        real_store(rprop.precision, rprop.weights, i,
                   random_signed(key, i, precision_digits(rprop.precision)));
        rprop.gradient[i] = NAN;
        rprop.last_gradient[i] = 0;
        rprop.steps[i] = RPROP_FIRST_STEP;
    }
}

static void run(const struct training *training)
{
    const struct trial *trial = training->trial;
    const struct rprop rprop = rprop_in(training, training->block.device);
    const struct mirror error = mirror_part(training->block, 0, sizeof(double));
    const struct mirror gradient =
        mirror_part(training->block, (char *)rprop.gradient - (char *)training->block.device,
                    rprop.count * (int64_t)sizeof(double));
    for (int64_t iteration = 0; iteration < training->parameters->iterations; iteration++) {
        training->kernels->gradient(training->plan, rprop.weights, rprop.gradient);
        exchange_sum(trial->team, gradient);
        trial->backend->trainers->step_rprop(trial->queue, &rprop);
    }
    training->kernels->errors(training->plan, rprop.weights, error.device);
    exchange_sum(trial->team, error);
}

const struct trainer trainer_rprop = {block_bytes, start, run};
