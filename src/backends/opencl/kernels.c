/* The contracts, as launches of the kernels in kernels/. */
#include "backends/opencl/launch.h"
#include "backends/shared/rc5.h"
#include "base/range.h"

void opencl_add_vectors(struct queue *queue, float *sum, const float *left, const float *right,
                        int64_t count)
{
    opencl_launch(queue, &(struct launch){
                             "add_vectors",
                             {text_of_add_vectors},
                             .pieces = count,
                             .arguments = {ARRAY_ARGUMENT(sum), ARRAY_ARGUMENT(left),
                                           ARRAY_ARGUMENT(right), VALUE_ARGUMENT(count)},
                         });
}

static void search_keys(struct queue *queue, const struct key_search *search, int pipes)
{
    const int keys = opencl_is_cpu(queue) ? RC5_LARGEST_GROUP : RC5_THREAD_GROUP;
    const struct range groups = key_groups(search, keys);
    struct launch launch = {
        "search_keys",
        {text_of_key_search, text_of_rc5, text_of_keysearch},
        .pieces = groups.count,
        .arguments = {VALUE_ARGUMENT(groups.count), VALUE_ARGUMENT(search->first_byte),
                      VALUE_ARGUMENT(search->first), VALUE_ARGUMENT(search->count),
                      VALUE_ARGUMENT(search->plain), VALUE_ARGUMENT(search->cipher),
                      VALUE_ARGUMENT(search->mask), ARRAY_ARGUMENT(search->find_count),
                      ARRAY_ARGUMENT(search->finds), VALUE_ARGUMENT(search->most_finds)},
    };
    TEXT_SET(launch.options, "-DPIPES=%d -DGROUP_KEYS=%d", pipes, keys);
    opencl_launch(queue, &launch);
}

static void search_in_one_pipe(struct queue *queue, const struct key_search *search)
{
    search_keys(queue, search, 1);
}

static void search_in_two_pipes(struct queue *queue, const struct key_search *search)
{
    search_keys(queue, search, 2);
}

static void search_in_four_pipes(struct queue *queue, const struct key_search *search)
{
    search_keys(queue, search, 4);
}

const struct keysearch_kernels opencl_pipe1 = {search_in_one_pipe};
const struct keysearch_kernels opencl_pipe2 = {search_in_two_pipes};
const struct keysearch_kernels opencl_pipe4 = {search_in_four_pipes};

/* A GPU hides a step's latency behind its other threads, and a CPU behind other chains. */
static void iterate(struct queue *queue, const struct element_run *run)
{
    const int64_t preferred =
        opencl_ask_number(opencl_queue_of(queue)->device, CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT);
    const int lanes = opencl_is_cpu(queue) ? (int)clamp(preferred, 1, 16) : 1;
    const int chains = opencl_is_cpu(queue) ? 8 : 1;
    const int64_t pieces = divide_up(run->count, lanes * chains);
    struct launch launch = {
        "iterate",
        {text_of_squaring_vectors, text_of_squaring, text_of_elementwise},
        .pieces = pieces,
        .arguments = {VALUE_ARGUMENT(pieces), VALUE_ARGUMENT(run->iterations),
                      ARRAY_ARGUMENT(run->starts), ARRAY_ARGUMENT(run->values),
                      ARRAY_ARGUMENT(run->sums)},
    };
    TEXT_SET(launch.options, "-DLANES=%d -DCHAINS=%d", lanes, chains);
    opencl_launch(queue, &launch);
}

const struct elementwise_kernels opencl_elementwise = {iterate};

static void add_scaled(struct queue *queue, const struct triad *triad)
{
    const bool is_double = triad->precision == PRECISION_DOUBLE;
    if (is_double && !opencl_ask_number(opencl_queue_of(queue)->device, CL_DEVICE_DOUBLE_FP_CONFIG))
        FAIL(queue->error, ERROR_UNFIT, "the device has no double precision");
    const size_t bytes = precision_bytes(triad->precision);
    const int lanes = (int)(sizeof(cl_float4) / bytes);
    const union real_scalar factor = real_scalar_of(triad->precision, triad->factor);
    struct launch launch = {
        "add_scaled",
        {text_of_triad},
        .pieces = divide_up(triad->count, lanes),
        .arguments = {VALUE_ARGUMENT(triad->count),
                      {&factor, bytes},
                      ARRAY_ARGUMENT(triad->result),
                      ARRAY_ARGUMENT(triad->left),
                      ARRAY_ARGUMENT(triad->right)},
    };
    TEXT_SET(launch.options, "-DREAL=%s -DLANES=%d", is_double ? "double" : "float", lanes);
    opencl_launch(queue, &launch);
}

const struct triad_kernels opencl_triad = {add_scaled};
