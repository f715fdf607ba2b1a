/* The train workload's options and sweeps. */
#include "workloads/train/train.h"

struct train_settings {
    count_list hidden;
    int64_t inputs, outputs, iterations, particles;
    enum activation activation;
    unsigned trainers;
};

enum {
    CLASSIC_INPUTS = 10,
    CLASSIC_HIDDEN = 50,
    CLASSIC_OUTPUTS = 1,
    CLASSIC_RECORDS = 10000,
    CLASSIC_ITERATIONS = 100,
    CLASSIC_PARTICLES = 30,
    MOST_NEURONS = 1 << 20,
    MOST_PARTICLES = 65535,
};

static const char *const activation_words[] = {"tanh", "sigmoid", NULL};
static const char *const trainer_words[] = {"pso", "rprop", NULL};

#define FIELD(parser, field) OPTION_FIELD(parser, struct train_settings, field)

static const struct option_spec options[] = {
    {"trainer", "NAME,...", "pso (particle swarm) or rprop", FIELD(option_choices, trainers),
     .choices = trainer_words},
    {"hidden", "N,...", "the neurons of each hidden layer (default: 50)",
     FIELD(option_counts, hidden)},
    {"inputs", "N", "inputs per record (default: 10)", FIELD(option_count, inputs)},
    {"outputs", "N", "outputs per record (default: 1)", FIELD(option_count, outputs)},
    {"activation", "NAME", "tanh (default) or sigmoid", FIELD(option_choice, activation),
     .choices = activation_words},
    {"iterations", "N", "iterations of training (default: 100)", FIELD(option_count, iterations)},
    {"particles", "N", "particles in the swarm (default: 30)", FIELD(option_count, particles)},
    {0},
};

static void free_settings(void *state)
{
    struct train_settings *settings = state;
    free(settings->hidden.items);
}

static int64_t given_or(int64_t given, int64_t otherwise)
{
    return given ? given : otherwise;
}

static bool make_shape(const struct train_settings *settings, struct network_shape *shape,
                       struct error *error)
{
    int64_t classic = CLASSIC_HIDDEN;
    const count_list hidden = settings->hidden.count ? settings->hidden : (count_list){&classic, 1};
    if (hidden.count >= MOST_LAYERS)
        return FAIL(error, ERROR_USAGE, "--hidden: the limit is %d layers", MOST_LAYERS - 1);
    *shape = (struct network_shape){.neurons = {given_or(settings->inputs, CLASSIC_INPUTS)}};
    FOR_EACH (neurons, hidden)
        shape->neurons[++shape->layers] = *neurons;
    shape->neurons[++shape->layers] = given_or(settings->outputs, CLASSIC_OUTPUTS);

    for (int layer = 0; layer < shape->layers; layer++)
        shape->activations[layer] = settings->activation;
    for (int layer = 0; layer <= shape->layers; layer++)
        if (shape->neurons[layer] > MOST_NEURONS)
            return FAIL(error, ERROR_USAGE, "a layer of %lld neurons is over the limit of %d",
                        (long long)shape->neurons[layer], MOST_NEURONS);
    return true;
}

static void name_case(struct sweep *sweep, const struct train_parameters *parameters)
{
    const struct network_shape *shape = &parameters->shape;
    TEXT_SET(sweep->work_case, "trainer=%s layers=", trainer_words[parameters->trainer]);
    for (int layer = 0; layer <= shape->layers; layer++)
        TEXT_APPEND(sweep->work_case, layer ? "-" : "", "%lld", (long long)shape->neurons[layer]);
    TEXT_APPEND(sweep->work_case, " ", "activation=%s iterations=%lld",
                activation_words[shape->activations[0]], (long long)parameters->iterations);
    if (parameters->trainer == TRAINER_PSO)
        TEXT_APPEND(sweep->work_case, " ", "particles=%lld", (long long)parameters->networks);
}

/* 10, 30, 100, 300, ... */
static void list_ladder(count_list *sizes)
{
    for (int64_t records = 10; records <= INT64_C(1000000000); records *= 10) {
        APPEND(*sizes, records);
        APPEND(*sizes, 3 * records);
    }
}

static void add_case(sweep_list *sweeps, const struct request *request,
                     struct train_parameters parameters)
{
    const bool is_classic = request->preset == PRESET_CLASSIC;
    struct sweep sweep = {.request = request, .is_ladder = !is_classic, .parameters = &parameters};
    name_case(&sweep, &parameters);
    if (is_classic)
        APPEND(sweep.sizes, CLASSIC_RECORDS);
    else
        list_ladder(&sweep.sizes);
    sweep_list_add(sweeps, sweep, sizeof parameters, is_classic ? ONLY_DOUBLE : BOTH_PRECISIONS);
    free(sweep.sizes.items);
}

static unsigned default_trainers(const struct request *request)
{
    const bool is_broad = request->preset == PRESET_STANDARD && request->sizes.count == 0;
    return 1U << TRAINER_PSO | (is_broad ? 1U << TRAINER_RPROP : 0);
}

static bool list_sweeps(const struct request *request, const void *state, sweep_list *sweeps,
                        struct error *error)
{
    const struct train_settings *settings = state;
    const unsigned trainers = settings->trainers ? settings->trainers : default_trainers(request);
    const int64_t particles = given_or(settings->particles, CLASSIC_PARTICLES);
    if (particles > MOST_PARTICLES)
        return FAIL(error, ERROR_USAGE, "--particles: the limit is %d", MOST_PARTICLES);
    struct train_parameters parameters = {.iterations =
                                              given_or(settings->iterations, CLASSIC_ITERATIONS)};
    if (!make_shape(settings, &parameters.shape, error))
        return false;
    for (; trainer_words[parameters.trainer]; parameters.trainer++) {
        parameters.networks = parameters.trainer == TRAINER_PSO ? particles : 1;
        if (trainers & 1U << parameters.trainer)
            add_case(sweeps, request, parameters);
    }
    return true;
}

static struct work count_work(const struct sweep *sweep, int64_t records)
{
    const struct train_parameters *parameters = sweep->parameters;
    const double passes = (double)parameters->iterations * (double)parameters->networks;
    return (struct work){.amount = 1e-6 * passes * (double)records};
}

const struct workload train_workload = {
    .name = "train",
    .size_name = "training records",
    .unit = "Mrecords/s",
    .is_default = true,
    .contracts = 1U << CONTRACT_NETWORK,
    .options = options,
    .settings_size = sizeof(struct train_settings),
    .free_settings = free_settings,
    .list_sweeps = list_sweeps,
    .count_work = count_work,
    .footprint = train_footprint,
    .steps = &train_steps,
};
