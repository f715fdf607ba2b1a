/* Chooses and launches the panel kernel that suits a panel's height and the card. */
#include <cstdlib>
#include <vector>

#include "backends/cuda/kernels/lu/panel.cuh"

namespace
{

struct shape {
    void (*kernel)(panel_job);
    int threads, block_rows, shared_bytes;
    bool is_cluster;
};

template <typename Real, int THREADS, int ROWS, int STRIP, template <typename, int> class Election>
constexpr shape shape_of()
{
    using block = panel_block<Real, THREADS, ROWS, STRIP, Election>;
    return {factor_panel<block, THREADS>, THREADS, THREADS * ROWS,
            sizeof(typename block::shared_state), block::strip::election_type::NEEDS_CLUSTERS};
}

template <typename Real, int THREADS, int ROWS, int STRIP> constexpr shape in_cluster()
{
    return shape_of<Real, THREADS, ROWS, STRIP, cluster_election>();
}

template <typename Real, int ROWS, int STRIP> constexpr shape in_grid()
{
    constexpr shape made = shape_of<Real, BLOCK_THREADS, ROWS, STRIP, grid_election>();
    static_assert(made.shared_bytes < 48 << 10, "every card must have the shared memory");
    return made;
}

/* The fastest first. Taller ones pay with narrower strips, and so more passes over the panel. */
const std::vector<shape> shapes[PRECISION_COUNT] = {
    {in_cluster<float, 128, 1, 32>(), in_cluster<float, 128, 2, 32>(),
     in_cluster<float, 128, 4, 32>(), in_cluster<float, 256, 4, 32>(),
     in_cluster<float, 256, 8, 16>(), in_cluster<float, 256, 16, 8>(), in_grid<float, 4, 32>(),
     in_grid<float, 16, 8>()},
    {in_cluster<double, 128, 1, 32>(), in_cluster<double, 128, 2, 32>(),
     in_cluster<double, 256, 2, 32>(), in_cluster<double, 256, 4, 16>(), in_grid<double, 2, 32>(),
     in_grid<double, 4, 16>(), in_grid<double, 16, 4>()},
};

/* A block may send letters only in a cluster of two or more. One without rows does no harm. */
int64_t count_blocks(const shape &option, int64_t rows)
{
    return larger(divide_up(rows, option.block_rows), option.is_cluster ? 2 : 1);
}

const shape *choose_shape(const panel_factorer *factorer, enum precision precision, int64_t rows)
{
    for (const shape &option : shapes[precision]) {
        const int most = option.is_cluster ? factorer->cluster_blocks : factorer->grid_blocks;
        if (count_blocks(option, rows) <= most)
            return &option;
    }
    return nullptr;
}

cudaLaunchConfig_t configure(cudaLaunchAttribute *attribute, const shape &chosen, unsigned blocks,
                             cudaStream_t stream)
{
    attribute->id =
        chosen.is_cluster ? cudaLaunchAttributeClusterDimension : cudaLaunchAttributeCooperative;
    if (chosen.is_cluster)
        attribute->val.clusterDim = {blocks, 1, 1};
    else
        attribute->val.cooperative = 1;
    return {blocks, dim3(chosen.threads), (size_t)chosen.shared_bytes, stream, attribute, 1};
}

/* Code that was built for an older card runs on a newer one, but without its cluster kernels. */
int largest_cluster(const shape &option)
{
    cudaFuncAttributes built = {};
    cudaFuncGetAttributes(&built, option.kernel);
    if (!HAS_CLUSTERS || built.ptxVersion < 90)
        return 0;
    int blocks = 0;
    const cudaLaunchConfig_t launch = {LARGEST_CLUSTER, dim3(option.threads),
                                       (size_t)option.shared_bytes};
    cudaFuncSetAttribute(option.kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                         option.shared_bytes);
    cudaFuncSetAttribute(option.kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    cudaOccupancyMaxPotentialClusterSize(&blocks, option.kernel, &launch);
    return blocks;
}

int64_t most_blocks_asked()
{
    const char *value = getenv("HPCURVE_PANEL_BLOCKS");
    return value && *value ? strtoll(value, nullptr, 10) : BLOCK_THREADS;
}

} // namespace

int64_t panel_factorer_prepare(panel_factorer *factorer, enum precision precision, int64_t rows)
{
    const int multiprocessors = cuda_attribute(factorer->queue, cudaDevAttrMultiProcessorCount);
    factorer->grid_blocks =
        (int)clamp(most_blocks_asked(), 1, smaller(multiprocessors, BLOCK_THREADS));
    factorer->cluster_blocks =
        cuda_acts_as_old_gpu() ? 0 : (int)smaller(factorer->grid_blocks, LARGEST_CLUSTER);
    for (const shape &option : shapes[precision])
        if (option.is_cluster)
            factorer->cluster_blocks =
                (int)smaller(factorer->cluster_blocks, largest_cluster(option));
    cuda_check(factorer->queue, cudaGetLastError(), "asking what the GPU can launch");

    if (!choose_shape(factorer, precision, rows))
        FAIL(factorer->queue->error, ERROR_UNFIT, "this GPU factors panels of up to %lld rows",
             (long long)factorer->grid_blocks * shapes[precision].back().block_rows);
    return sizeof(panel_scratch) +
           sizeof(unsigned long long) * 2 * factorer->grid_blocks * LETTER_WORDS;
}

void launch_factor_panel(panel_factorer *factorer, view panel, pivot_group *pivots, int64_t column)
{
    const shape *chosen = choose_shape(factorer, panel.precision, panel.rows);
    const post_office office = {(unsigned long long *)(factorer->scratch + 1), factorer->steps + 1};
    factorer->steps += GROUP_WIDTH;

    cudaLaunchAttribute attribute = {};
    const cudaLaunchConfig_t launch = configure(
        &attribute, *chosen, count_blocks(*chosen, panel.rows), cuda_stream(factorer->queue));
    const panel_job job = {panel, pivots, column, factorer->scratch, office};
    cuda_check(factorer->queue, cudaLaunchKernelEx(&launch, chosen->kernel, job),
               "the panel kernel's launch");
}
