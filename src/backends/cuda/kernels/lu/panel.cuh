/* Factors a panel of up to GROUP_WIDTH columns in one launch, which keeps its multiprocessors while
 * the update runs on the others. After each strip, every block solves for the same rows of U, and
 * updates its own rows of the later columns. Rows change places only at the end. */
#pragma once

#include "backends/cuda/kernels/lu/launchers.h"
#include "backends/cuda/kernels/lu/strip.cuh"

struct panel_job {
    view panel;
    pivot_group *pivots;
    int64_t column;
    panel_scratch *scratch;
    post_office office;
};

template <typename Real, int THREADS, int ROWS, int STRIP, template <typename, int> class Election>
struct panel_block {
    using strip = strip_factorer<Real, THREADS, ROWS, STRIP, Election>;
    static constexpr int LATER = GROUP_WIDTH - STRIP;
    static constexpr int ROW_BYTES = ROWS * sizeof(Real);
    /* Columns of the update. Their changes and STRIP values of U for each must fit in the registers
     * beside the strip. */
    static constexpr int AT_ONCE = ROW_BYTES > 64   ? 1
                                   : ROW_BYTES > 32 ? 2
                                   : ROW_BYTES > 16 ? 16 / sizeof(Real)
                                   : ROW_BYTES > 8  ? sizeof(Real) / 2
                                                    : 8;

    struct shared_state {
        typename strip::shared_state search;
        alignas(16) Real lower[STRIP][STRIP]; /* the strip's triangle of L: [column][row] */
        alignas(16) Real upper[STRIP][LATER]; /* [row][column] */
        pivot_group group;
    };

    const panel_job &job;
    shared_state &shared;
    typename strip::election_type election;
    thread_rows<Real, THREADS, ROWS> rows;

    __device__ int width() const
    {
        return (int)job.panel.columns;
    }

    /* In the rest of this part, a thread has a column of the strip's pivot rows. */
    __device__ bool has_column(int first) const
    {
        return first + threadIdx.x < width();
    }

    __device__ Real *in_pivot_row(int first, int i) const
    {
        return element_of<Real>(job.panel, shared.group.sources[first + i], first + threadIdx.x);
    }

    /* A bit for each of the strip's pivot rows that belongs to this block. */
    __device__ unsigned own_pivot_rows(int first, int end) const
    {
        const int step = first + lane_index();
        return __ballot_sync(WHOLE_WARP,
                             step < end && rows.is_in_block(shared.group.sources[step]));
    }

    __device__ Real *published(int i) const
    {
        return (Real *)job.scratch->pivot_rows + i * GROUP_WIDTH + threadIdx.x;
    }

    /* A row's elements lie far apart, so its owner alone gathers them for all the blocks. */
    __device__ void publish_pivot_rows(int first, unsigned own) const
    {
        constexpr int ROWS_AT_ONCE = STRIP < 8 ? STRIP : 8;
#pragma unroll 1
        while (own && has_column(first)) {
            int indices[ROWS_AT_ONCE];
            Real values[ROWS_AT_ONCE];
#pragma unroll
            for (int k = 0; k < ROWS_AT_ONCE; k++, own &= own - 1) {
                indices[k] = __ffs(own) - 1;
                values[k] = own ? __ldcg(in_pivot_row(first, indices[k])) : 0;
            }
#pragma unroll
            for (int k = 0; k < ROWS_AT_ONCE; k++)
                if (indices[k] >= 0)
                    *published(indices[k]) = values[k];
        }
    }

    /* The block's rows of U: within the strip they come from the search, and after it from the
     * solve. */
    __device__ void store_upper(int first, unsigned own) const
    {
        const int j = threadIdx.x;
#pragma unroll 1
        for (; own && has_column(first); own &= own - 1) {
            const int i = __ffs(own) - 1;
            if (j >= i)
                *in_pivot_row(first, i) =
                    j < STRIP ? shared.search.finished[i][j - i] : shared.upper[i][j - STRIP];
        }
    }

    __device__ void note_zero_pivot(int first, int end) const
    {
        if (blockIdx.x > 0 || warp_index() > 0)
            return;
        const int i = lane_index();
        const unsigned zeros = __ballot_sync(
            WHOLE_WARP, first + i < end && pivot_inverse(shared.search.finished[i][0]) == 0);
        if (zeros && i == 0 && job.scratch->zero_pivot == 0)
            job.scratch->zero_pivot = job.column + first + __ffs(zeros);
    }

    __device__ void solve_for_upper(int first) const
    {
        Real u[STRIP];
#pragma unroll
        for (int i = 0; i < STRIP; i++)
            u[i] = has_column(first) ? __ldcg(published(i)) : 0;
        if (threadIdx.x < STRIP)
#pragma unroll
            for (int i = 0; i < STRIP; i++)
                shared.lower[threadIdx.x][i] = u[i];
        __syncthreads();
        if (threadIdx.x < STRIP || threadIdx.x >= GROUP_WIDTH)
            return;
#pragma unroll
        for (int k = 0; k < STRIP; k++) {
            shared.upper[k][threadIdx.x - STRIP] = u[k];
#pragma unroll
            for (int i = k + 1; i < STRIP; i++)
                u[i] -= shared.lower[k][i] * u[k];
        }
    }

    /* Nothing else writes these. An atomic sum is used since it needs no wait for the old value,
     * which a product beside the panel has driven out of the cache. Columns past the panel's have
     * zeros, which go to its last. */
    __device__ void add_to_columns(const Real (&values)[ROWS][AT_ONCE], int first) const
    {
        Real *places[AT_ONCE];
#pragma unroll
        for (int j = 0; j < AT_ONCE; j++)
            places[j] = rows.in_column(min(first + j, width() - 1));
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (rows.is_active(r))
#pragma unroll
                for (int j = 0; j < AT_ONCE; j++)
                    atomicAdd(places[j] + r * THREADS, values[r][j]);
    }

    __device__ void update_later_columns(int first, int end, unsigned own)
    {
        Real lower[ROWS][STRIP];
        /* With the strip's own count, `end - first`, the compiler would share the addresses of the
         * two loads, in code that outgrows the instruction cache and takes twice as long. */
        rows.load(lower, first, STRIP);
        store_upper(first, own);
        __syncthreads();
#pragma unroll 1
        for (int offset = 0; end + offset < width(); offset += AT_ONCE) {
            Real changes[ROWS][AT_ONCE] = {};
#pragma unroll
            for (int k = 0; k < STRIP; k++)
#pragma unroll
                for (int j = 0; j < AT_ONCE; j++)
#pragma unroll
                    for (int r = 0; r < ROWS; r++)
                        changes[r][j] -= lower[r][k] * shared.upper[k][offset + j];
            add_to_columns(changes, end + offset);
        }
    }

    /* A top row that is no pivot goes to the place that its chain of replacements leaves empty. */
    __device__ void find_targets() const
    {
        pivot_group &group = shared.group;
        const int i = threadIdx.x;
        if (i < width())
            group.targets[i] = i;
        __syncthreads();
        if (i < width() && group.sources[i] < width())
            group.targets[group.sources[i]] = NO_ROW;
        __syncthreads();
        while (i < width() && group.targets[i] != NO_ROW && group.targets[i] < width())
            group.targets[i] = group.sources[group.targets[i]];
        if (i < width() && blockIdx.x == 0) {
            job.pivots->sources[i] = group.sources[i];
            job.pivots->targets[i] = group.targets[i];
        }
        __syncthreads();
    }

    __device__ void move_rows() const
    {
        constexpr int COLUMNS = 4;
        for (int column = (warp_index() * gridDim.x + blockIdx.x) * COLUMNS; column < width();
             column += gridDim.x * (THREADS / WARP) * COLUMNS) {
            top_rows<Real, COLUMNS> top{job.panel, column, width()};
            top.load(&shared.group);
            top.store();
        }
    }

    __device__ void factor()
    {
        if (threadIdx.x < STRIP)
            shared.search.no_pivot.values[threadIdx.x] = 0;
        election.open();
        for (int first = 0; first < width(); first += STRIP) {
            const int end = min(first + STRIP, width());
            strip{shared.search, election, rows, shared.group.sources}.factor(first, end);
            const unsigned own = own_pivot_rows(first, end);
            note_zero_pivot(first, end);
            if (end < width())
                publish_pivot_rows(first, own);
            else
                store_upper(first, own);
            election.barrier();
            if (end == width())
                break;
            solve_for_upper(first);
            update_later_columns(first, end, own);
        }
        find_targets();
        move_rows();
    }
};

template <typename Block, int THREADS>
__global__ __launch_bounds__(THREADS, 1) void factor_panel(const panel_job job)
{
    if constexpr (HAS_CLUSTERS || !Block::strip::election_type::NEEDS_CLUSTERS) {
        extern __shared__ uint4 space[];
        auto &shared = *(typename Block::shared_state *)space;
        Block{job, shared, {shared.search.election, job.office}, decltype(Block::rows)(job.panel)}
            .factor();
    }
}
