/* Factors STRIP columns of a panel. A thread owns ROWS rows, and has their part of the strip in
 * registers. Rows stay where they are; a pivot row only retires. Each step shifts the registers
 * left by one column, so that the loop needs no unrolling and stays in the instruction cache.
 *
 * The latency of a step bounds it: a warp's best row, the block's, and the election. So a pivot is
 * at first eliminated only from the next column, which is all that the next search needs. The other
 * columns follow while that search's letters travel. */
#pragma once

#include "backends/cuda/kernels/lu/pivot_search.cuh"

/* A key has 15 bits of a double's fraction and 18 of a float's, so a pivot falls short of the
 * largest candidate by less than 2^-15 of it. The sign's place is always set, so that 0 beats no
 * row. */
__device__ inline unsigned magnitude_key(double x)
{
    return __double2hiint(x) | 1U << 31;
}

__device__ inline unsigned magnitude_key(float x)
{
    return __float_as_int(x) | 1U << 31;
}

/* Without the branches of a division, so that it overlaps the search. Subnormal pivots count as 0.
 */
__device__ inline double pivot_inverse(double x)
{
    double inverse;
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(inverse) : "d"(x));
    const double miss = fma(-x, inverse, 1.0);
    return fabs(x) < DBL_MIN ? 0 : fma(inverse, fma(miss, miss, miss), inverse);
}

__device__ inline float pivot_inverse(float x)
{
    const float inverse = __fdividef(1, x);
    return fabsf(x) < FLT_MIN ? 0 : fmaf(inverse, fmaf(-x, inverse, 1), inverse);
}

/* One thread's rows of a panel. */
template <typename Real, int THREADS, int ROWS> struct thread_rows {
    const view &panel;
    unsigned active = 0; /* a bit per row that is not yet a pivot */

    __device__ explicit thread_rows(const view &panel) : panel(panel)
    {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            active |= (unsigned)(row(r) < panel.rows) << r;
    }

    static __device__ int row(int r)
    {
        return (blockIdx.x * ROWS + r) * THREADS + threadIdx.x;
    }

    static __device__ bool is_in_block(unsigned row)
    {
        return row / (THREADS * ROWS) == blockIdx.x;
    }

    __device__ bool is_active(int r) const
    {
        return active >> r & 1;
    }

    /* Of row 0; row r is r * THREADS further on. */
    __device__ Real *in_column(int column) const
    {
        return element_of<Real>(panel, row(0), column);
    }

    __device__ void retire(unsigned pivot_row)
    {
        const unsigned distance = pivot_row - row(0);
        active &= ~((unsigned)(distance % THREADS == 0) << min(distance / THREADS, ROWS));
    }

    /* Retired rows get zeros. Columns from `count` on repeat the last one, and are never used. */
    template <int COLUMNS>
    __device__ void load(Real (&values)[ROWS][COLUMNS], int first, int count) const
    {
        const Real *place = in_column(first);
#pragma unroll
        for (int j = 0; j < COLUMNS; j++) {
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                values[r][j] = is_active(r) ? __ldcg(place + r * THREADS) : 0;
            place += j + 1 < count ? (unsigned)panel.stride : 0;
        }
    }
};

template <typename Real, int THREADS, int ROWS, int STRIP, template <typename, int> class Election>
struct strip_factorer {
    using letter = candidate<Real, STRIP>;
    using election_type = Election<letter, THREADS>;
    static constexpr int WARPS = THREADS / WARP;

    /* The block's best row, whose later values still lack the last pivot's elimination. */
    struct offer : letter {
        Real factor;
    };

    struct shared_state {
        typename election_type::shared_state election;
        offer best;
        alignas(16) unsigned keys[WARPS];
        letter no_pivot;             /* zeros, which stand before the first */
        Real finished[STRIP][STRIP]; /* the pivot rows, each from its pivot on */
    };

    shared_state &shared;
    election_type &election;
    thread_rows<Real, THREADS, ROWS> &rows;
    int32_t *sources; /* the panel's pivot rows */

    const letter *pivot; /* the last */
    Real factors[ROWS];  /* by which it is to be eliminated */
    Real a[ROWS][STRIP];

    /* Here and below, only the first LIVE columns matter. */
    template <int LIVE> __device__ void offer_best_row() const
    {
        unsigned key = 0;
        int best = 0;
        Real value = 0;
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (rows.is_active(r) && magnitude_key(a[r][0]) > key) {
                key = magnitude_key(a[r][0]);
                best = r;
                value = a[r][0];
            }
        const unsigned in_warp = greatest_in_warp(key);
        const unsigned warp_key = (in_warp | LANE_BITS) - warp_index();
        if (lane_index() == 0)
            shared.keys[warp_index()] = warp_key;
        __syncthreads();
        const Real inverse = pivot_inverse(value);
        unsigned in_block = 0;
#pragma unroll
        for (int warp = 0; warp < WARPS; warp++)
            in_block = max(in_block, shared.keys[warp]);
        if (in_block != warp_key || lane_of(in_warp) != lane_index())
            return;
        offer &own = shared.best;
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (r == best) {
#pragma unroll
                for (int j = 0; j < LIVE; j++)
                    own.values[j] = a[r][j];
                own.factor = factors[r];
            }
        own.inverse = inverse;
        own.key = key;
        own.row = rows.row(best);
    }

    /* This thread's part of the block's best offer, with the last pivot eliminated from it. */
    __device__ uint4 write_letter() const
    {
        constexpr int COUNT = letter::PART_VALUES;
        const offer &best = shared.best;
        const int index = min(letter::own_part(), letter::PARTS - 1);
        union {
            uint4 bytes;
            Real values[COUNT];
        } part = {((const uint4 *)&best)[index]};
#pragma unroll
        for (int i = 0; i < COUNT; i++) {
            const int j = (index - 1) * COUNT + i;
            const Real above = pivot->values[min(max(j + 1, 0), STRIP - 1)];
            const Real eliminated = part.values[i] - best.factor * above;
            part.values[i] = j > 0 ? eliminated : part.values[i];
        }
        return part.bytes;
    }

    template <int LIVE> __device__ void eliminate_from_later_columns()
    {
#pragma unroll
        for (int j = 1; j < LIVE; j++)
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                a[r][j - 1] = j + 1 < STRIP ? a[r][j] - factors[r] * pivot->values[j + 1] : a[r][j];
    }

    __device__ void eliminate_from_next_column(const Real (&column)[ROWS])
    {
        rows.retire(pivot->row);
#pragma unroll
        for (int r = 0; r < ROWS; r++) {
            factors[r] = column[r] * pivot->inverse;
            a[r][0] -= factors[r] * pivot->values[1];
        }
    }

    __device__ void store_step(int first, int step) const
    {
        Real *place = rows.in_column(step);
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (rows.is_active(r))
                place[r * THREADS] = factors[r];
        if (threadIdx.x < STRIP)
            shared.finished[step - first][threadIdx.x] = pivot->values[threadIdx.x];
        if (threadIdx.x == 0)
            sources[step] = pivot->row;
    }

    template <int LIVE> __device__ void take_steps(int first, int end)
    {
        constexpr int BEFORE = STRIP - LIVE;
#pragma unroll 1
        for (int step = first + BEFORE; step < min(first + BEFORE + STRIP / 2, end); step++) {
            offer_best_row<LIVE>();
            __syncthreads();
            election.send(write_letter(), step, end - step);
            if (step > first)
                store_step(first, step - 1);
            Real column[ROWS];
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                column[r] = a[r][0];
            eliminate_from_later_columns<LIVE>();
            pivot = election.receive(step, end - step);
            eliminate_from_next_column(column);
        }
    }

    __device__ void factor(int first, int end)
    {
        rows.load(a, first, end - first);
        pivot = &shared.no_pivot;
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            factors[r] = 0;
        take_steps<STRIP>(first, end);
        take_steps<STRIP / 2>(first, end);
        store_step(first, end - 1);
        __syncthreads();
    }
};
