/* What the parts of the train workload share. */
#pragma once

#include "backends/contracts/network.h"
#include "workloads/workload.h"

enum trainer_kind { TRAINER_PSO, TRAINER_RPROP };

struct train_parameters {
    enum trainer_kind trainer;
    struct network_shape shape;
    int64_t iterations;
    int64_t networks; /* the swarm's particles; 1 for RPROP */
};

/* The random sequences of one seed. */
enum { SEQUENCE_WEIGHTS, SEQUENCE_VELOCITIES, SEQUENCE_PULLS, SEQUENCE_RECORDS };

/* A trainer's arrays lie in one mirrored block. It opens with a double per network, the sum of its
 * squared errors, and then the networks' weights: the part that is fetched and checked. */
struct training {
    const struct trial *trial;
    const struct train_parameters *parameters;
    const struct network_kernels *kernels;
    void *plan;
    struct mirror block;
};

struct trainer {
    double (*block_bytes)(const struct train_parameters *parameters, enum precision precision);
    void (*start)(const struct training *training); /* fills the block on the host */
    void (*run)(const struct training *training);
};

extern const struct trainer trainer_pso, trainer_rprop;
extern const struct trial_steps train_steps;

struct footprint train_footprint(const struct trial *trial, struct error *error);
