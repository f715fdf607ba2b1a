/* Particle swarm optimisation. Every rank moves the whole swarm alike, and scores it on its own
 * records; only the sums of errors travel. */
#include <math.h>

#include "backends/shared/trainer_rules.h"
#include "base/range.h"
#include "workloads/exchange.h"
#include "workloads/train/train.h"

static double block_bytes(const struct train_parameters *parameters, enum precision precision)
{
    const double weights = (double)network_weights(&parameters->shape);
    const double per_particle =
        3 * weights * (double)precision_bytes(precision) + 2 * sizeof(double);
    return (double)parameters->networks * per_particle + sizeof(double);
}

static struct swarm swarm_in(const struct training *training, void *block)
{
    const struct sweep *sweep = training->trial->sweep;
    struct swarm swarm = {
        .precision = sweep->precision,
        .particles = training->parameters->networks,
        .weights = network_weights(&training->parameters->shape),
        .errors = block,
        .key = random_key(sweep->request->seed, SEQUENCE_PULLS),
    };
    const int64_t count = swarm.particles * swarm.weights;
    swarm.positions = swarm.errors + swarm.particles;
    swarm.velocities = real_address(swarm.precision, swarm.positions, count);
    swarm.best_positions = real_address(swarm.precision, swarm.positions, 2 * count);
    swarm.best_errors = real_address(swarm.precision, swarm.positions, round_up(3 * count, 2));
    return swarm;
}

static void start(const struct training *training)
{
    const struct swarm swarm = swarm_in(training, training->block.host);
    const uint64_t seed = training->trial->sweep->request->seed;
    const uint64_t position_key = random_key(seed, SEQUENCE_WEIGHTS);
    const uint64_t velocity_key = random_key(seed, SEQUENCE_VELOCITIES);
    const int digits = precision_digits(swarm.precision);
    for (int64_t i = 0; i < swarm.particles * swarm.weights; i++) {
        const double position = random_signed(position_key, i, digits);
        real_store(swarm.precision, swarm.positions, i, position);
        real_store(swarm.precision, swarm.best_positions, i, position);
        real_store(swarm.precision, swarm.velocities, i,
                   SWARM_TOP_SPEED * random_signed(velocity_key, i, digits));
    }
    for (int64_t particle = 0; particle < swarm.particles; particle++) {
        swarm.errors[particle] = NAN;
        swarm.best_errors[particle] = INFINITY;
    }
}

static void run(const struct training *training)
{
    const struct trial *trial = training->trial;
    const struct trainer_kernels *steps = trial->backend->trainers;
    const struct swarm swarm = swarm_in(training, training->block.device);
    const struct mirror errors =
        mirror_part(training->block, 0, swarm.particles * (int64_t)sizeof(double));
    for (int64_t iteration = 0; iteration < training->parameters->iterations; iteration++) {
        if (iteration > 0)
            steps->move_swarm(trial->queue, &swarm, iteration);
        training->kernels->errors(training->plan, swarm.positions, swarm.errors);
        exchange_sum(trial->team, errors);
        steps->remember_bests(trial->queue, &swarm);
    }
}

const struct trainer trainer_pso = {block_bytes, start, run};
