/* Factors a panel of up to GROUP_WIDTH columns in one launch, which keeps its multiprocessors while
 * the update runs on the others.
 *
 * A thread owns ROWS rows, and has STRIP of their columns in registers. Rows stay where they are
 * until the end; a pivot row only retires. Each step shifts the registers left by one column, so
 * that the loop needs no unrolling and stays in the instruction cache. After a strip, every block
 * solves for the same rows of U, and updates its own rows of the later columns.
 *
 * The latency of a step bounds it: a warp's best row, the block's, the election, the elimination.
 */
#pragma once

#include "backends/cuda/kernels/lu_election.cuh"
#include "backends/cuda/kernels/lu_launchers.h"

struct panel_job {
    view panel;
    pivot_group *pivots;
    int64_t column;
    panel_scratch *scratch;
    post_office office;
};

/* Doubles are compared by their first 32 bits, so a pivot is within 2^-20 of the largest. */
__device__ inline unsigned magnitude_key(double x)
{
    return (__double2hiint(x) & INT32_MAX) + 1U;
}

__device__ inline unsigned magnitude_key(float x)
{
    return (__float_as_int(x) & INT32_MAX) + 1U;
}

/* Without the branches of a division, so that it overlaps the search. Subnormal pivots count as 0.
 */
__device__ inline double pivot_inverse(double x)
{
    double inverse;
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(inverse) : "d"(x));
    const double miss = fma(-x, inverse, 1.0);
    inverse = fma(inverse, fma(miss, miss, miss), inverse);
    return fabs(x) < DBL_MIN ? 0 : fma(inverse, fma(-x, inverse, 1.0), inverse);
}

__device__ inline float pivot_inverse(float x)
{
    const float inverse = __fdividef(1, x);
    return fabsf(x) < FLT_MIN ? 0 : fmaf(inverse, fmaf(-x, inverse, 1), inverse);
}

template <typename Real, int ROWS, int STRIP, template <typename> class Election>
struct panel_block {
    using offer = candidate<Real, STRIP>;
    static constexpr int BLOCK_ROWS = BLOCK_THREADS * ROWS;
    static constexpr int CHUNK = STRIP < 8 ? STRIP : 8; /* spent columns are skipped by chunks */
    static constexpr int LATER = GROUP_WIDTH - STRIP;
    static constexpr int AT_ONCE = ROWS * sizeof(Real) > 16 ? 2 : 4; /* columns of the update */

    struct shared_state {
        typename Election<offer>::shared_state election;
        offer offers[2][BLOCK_WARPS];
        alignas(16) Real lower[STRIP][STRIP]; /* [column][row] */
        alignas(16) Real upper[STRIP][LATER]; /* [row][column] */
        pivot_group group;
    };

    const panel_job &job;
    shared_state &shared;
    Election<offer> election;
    unsigned active; /* a bit per row that is not yet a pivot */
    Real a[ROWS][STRIP];

    __device__ int width() const
    {
        return (int)job.panel.columns;
    }

    __device__ int own_row(int r) const
    {
        return blockIdx.x * BLOCK_ROWS + r * BLOCK_THREADS + threadIdx.x;
    }

    __device__ bool is_active(int r) const
    {
        return active >> r & 1;
    }

    __device__ Real *at(int row, int column) const
    {
        return element_of<Real>(job.panel, row, column);
    }

    __device__ void load_strip(int first)
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
#pragma unroll
            for (int j = 0; j < STRIP; j++)
                a[r][j] =
                    is_active(r) && first + j < width() ? __ldcg(at(own_row(r), first + j)) : 0;
    }

    __device__ void write_row(offer &own, int r, int live) const
    {
#pragma unroll
        for (int chunk = 0; chunk < STRIP; chunk += CHUNK)
            if (chunk < live)
#pragma unroll
                for (int j = chunk; j < chunk + CHUNK; j++)
                    own.values[j] = a[r][j];
    }

    __device__ const offer *find_block_offer(int step, int live) const
    {
        unsigned key = 0;
        int best = 0;
        Real pivot = 0;
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (is_active(r) && magnitude_key(a[r][0]) > key) {
                key = magnitude_key(a[r][0]);
                best = r;
                pivot = a[r][0];
            }
        const Real inverse = pivot_inverse(pivot);
        offer &own = shared.offers[step % 2][warp_index()];
        if (winning_lane(key) == lane_index()) {
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                if (r == best)
                    write_row(own, r, live);
            own.inverse = inverse;
            own.key = key;
            own.row = own_row(best);
        }
        __syncthreads();
        return best_of(shared.offers[step % 2], BLOCK_WARPS);
    }

    __device__ void eliminate(const offer &pivot, int step, int live)
    {
        Real factors[ROWS];
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            active &= ~((unsigned)(own_row(r) == pivot.row) << r);
            factors[r] = a[r][0] * pivot.inverse;
            if (is_active(r))
                *at(own_row(r), step) = factors[r];
        }
#pragma unroll
        for (int chunk = 0; chunk < STRIP; chunk += CHUNK)
            if (chunk == 0 || chunk < live)
#pragma unroll
                for (int j = chunk ? chunk : 1; j < chunk + CHUNK; j++)
#pragma unroll
                    for (int r = 0; r < ROWS; r++)
                        a[r][j - 1] = a[r][j] - factors[r] * pivot.values[j];
    }

    __device__ void record(const offer &pivot, int step, int live) const
    {
        if (warp_index() != step % BLOCK_WARPS)
            return;
        shared.group.sources[step] = pivot.row;
        if (pivot.row / BLOCK_ROWS == blockIdx.x && lane_index() < live)
            *at(pivot.row, step + lane_index()) = pivot.values[lane_index()];
        if (pivot.inverse == 0 && blockIdx.x == 0 && lane_index() == 0)
            atomicCAS((unsigned long long *)&job.scratch->zero_pivot, 0, job.column + step + 1);
    }

    __device__ void factor_strip(int first, int end)
    {
        load_strip(first);
#pragma unroll 1
        for (int step = first; step < end; step++) {
            const offer &pivot = *election.elect(find_block_offer(step, end - step), step);
            eliminate(pivot, step, end - step);
            record(pivot, step, end - step);
        }
    }

    __device__ void fetch_pivot_rows(int first) const
    {
        constexpr int PASS_COLUMNS = BLOCK_THREADS / STRIP;
        constexpr int PASSES = (GROUP_WIDTH + PASS_COLUMNS - 1) / PASS_COLUMNS;
        const int i = threadIdx.x / PASS_COLUMNS;
        const int row = shared.group.sources[first + i];
        Real fetched[PASSES];
#pragma unroll
        for (int pass = 0; pass < PASSES; pass++) {
            const int j = pass * PASS_COLUMNS + threadIdx.x % PASS_COLUMNS;
            fetched[pass] = first + j < width() ? __ldcg(at(row, first + j)) : 0;
        }
#pragma unroll
        for (int pass = 0; pass < PASSES; pass++) {
            const int j = pass * PASS_COLUMNS + threadIdx.x % PASS_COLUMNS;
            (j < STRIP ? shared.lower[j][i] : shared.upper[i][j - STRIP]) = fetched[pass];
        }
    }

    /* A thread per column. */
    __device__ void solve_for_upper(int later_columns) const
    {
        if (threadIdx.x >= later_columns)
            return;
        Real u[STRIP];
#pragma unroll
        for (int i = 0; i < STRIP; i++)
            u[i] = shared.upper[i][threadIdx.x];
#pragma unroll
        for (int k = 0; k < STRIP; k++) {
            shared.upper[k][threadIdx.x] = u[k];
#pragma unroll
            for (int i = k + 1; i < STRIP; i++)
                u[i] -= shared.lower[k][i] * u[k];
        }
    }

    /* The old values are asked for first and used last, which hides their latency. */
    __device__ void update_columns(int end, int offset) const
    {
        Real old[ROWS][AT_ONCE];
        Real sums[ROWS][AT_ONCE] = {};
        for_each_updated(end + offset,
                         [&](int r, int j, Real *place) { old[r][j] = __ldcg(place); });
#pragma unroll
        for (int k = 0; k < STRIP; k++)
#pragma unroll
            for (int j = 0; j < AT_ONCE; j++)
#pragma unroll
                for (int r = 0; r < ROWS; r++)
                    sums[r][j] += a[r][k] * shared.upper[k][offset + j];
        for_each_updated(end + offset,
                         [&](int r, int j, Real *place) { *place = old[r][j] - sums[r][j]; });
    }

    template <typename Action> __device__ void for_each_updated(int column, Action action) const
    {
#pragma unroll
        for (int j = 0; j < AT_ONCE; j++)
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                if (is_active(r) && column + j < width())
                    action(r, j, at(own_row(r), column + j));
    }

    __device__ void update_later_columns(int first, int end)
    {
        fetch_pivot_rows(first);
        __syncthreads();
        solve_for_upper(width() - end);
        load_strip(first);
        __syncthreads();
#pragma unroll 1
        for (int offset = 0; end + offset < width(); offset += AT_ONCE)
            update_columns(end, offset);
    }

    /* A strip late, when no other block can still be reading what it replaces. */
    __device__ void store_upper(int first) const
    {
        for (int i = warp_index(); i < STRIP; i += BLOCK_WARPS) {
            const int row = shared.group.sources[first + i];
            for (int j = lane_index(); first + STRIP + j < width(); j += WARP)
                if (row / BLOCK_ROWS == blockIdx.x)
                    *at(row, first + STRIP + j) = shared.upper[i][j];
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
             column += gridDim.x * BLOCK_WARPS * COLUMNS) {
            top_rows<Real, COLUMNS> top{job.panel, column, width()};
            top.load(&shared.group);
            top.store();
        }
    }

    __device__ void factor()
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            active |= (unsigned)(own_row(r) < job.panel.rows) << r;
        election.open();
        for (int first = 0; first < width(); first += STRIP) {
            const int end = min(first + STRIP, width());
            factor_strip(first, end);
            if (first > 0)
                store_upper(first - STRIP);
            election.barrier();
            if (end < width())
                update_later_columns(first, end);
        }
        find_targets();
        move_rows();
    }
};

template <typename Real, int ROWS, int STRIP, template <typename> class Election>
__global__ __launch_bounds__(BLOCK_THREADS, 1) void factor_panel(const panel_job job)
{
    using block = panel_block<Real, ROWS, STRIP, Election>;
    constexpr bool needs_clusters =
        std::is_same_v<Election<typename block::offer>, cluster_election<typename block::offer>>;
    if constexpr (HAS_CLUSTERS || !needs_clusters) {
        __shared__ typename block::shared_state shared;
        block{job, shared, {shared.election, job.office}, 0}.factor();
    }
}
