#include "analysis/synthetic.h"

enum { REPEATS = 5 };

struct row synthetic_row(enum row_side side, int64_t size)
{
    const bool is_gpu = side == SIDE_GPU;
    struct row row = row_blank();
    row.workload = "solve";
    row.precision = "double";
    row.size = size;
    row.size_name = "matrix order n";
    row.side = side;
    row.backend = is_gpu ? "cuda" : "cpu";
    row.variant = is_gpu ? "cusolver" : "lapack";
    row.device = is_gpu ? "Synthetic GPU" : "Synthetic CPU";
    row.host = "node0";
    row.gpu_uuid = is_gpu ? "GPU-0" : "";
    row.ranks = row.nodes = 1;
    row.node_cores = 64;
    row.threads = row.cores = is_gpu ? 1 : row.node_cores;
    row.gpus = is_gpu;
    row.unit = "GFLOP/s";
    row.error = 1.5;
    row.tolerance = 16;
    return row;
}

void synthetic_time(struct row *row, double work, double seconds, double copies, double spread)
{
    row->repeats = REPEATS;
    row->seconds = seconds;
    row->seconds_low = seconds * (1 - spread);
    row->seconds_high = seconds * (1 + spread);
    row->seconds_end_to_end = seconds + copies;
    row->seconds_end_to_end_low = row->seconds_low + copies;
    row->seconds_end_to_end_high = row->seconds_high + copies;
    row->rate = work / seconds;
    row->cpu_seconds = seconds * (double)row->cores;
    row->elapsed_seconds = 2 * REPEATS * (seconds + copies);
}

void synthetic_add(struct result_set *set, struct row row)
{
    const int64_t index = (int64_t)set->rows.count;
    for (int64_t rank = 0; row.status == ROW_OK && rank < row.ranks; rank++)
        for (int64_t repeat = 0; repeat < row.repeats; repeat++) {
            const double shift =
                (double)(2 * repeat + 1 - row.repeats) / 2 * (row.seconds_high - row.seconds);
            APPEND(set->samples, (struct sample){index, rank, repeat, row.seconds + shift,
                                                 row.seconds_end_to_end + shift});
        }
    result_set_add_row(set, row);
}

void synthetic_slow_down(struct result_set *set, size_t row, int64_t rank, double factor)
{
    struct row *slowed = &set->rows.items[row];
    double *const times[] = {&slowed->seconds,
                             &slowed->seconds_low,
                             &slowed->seconds_high,
                             &slowed->seconds_end_to_end,
                             &slowed->seconds_end_to_end_low,
                             &slowed->seconds_end_to_end_high,
                             &slowed->cpu_seconds};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        *times[i] *= factor;
    slowed->rate /= factor;
    FOR_EACH (sample, set->samples)
        if (sample->row == (int64_t)row && (rank == ALL_RANKS || sample->rank == rank)) {
            sample->seconds *= factor;
            sample->seconds_end_to_end *= factor;
        }
}

void synthetic_add_ranks(struct result_set *set, int count, int per_host)
{
    for (int rank = 0; rank < count; rank++) {
        char host[32];
        char uuid[32];
        TEXT_SET(host, "node%d", rank / per_host);
        TEXT_SET(uuid, "GPU-%d", rank);
        result_set_add_rank(set, (struct rank_record){0, rank, host, "Synthetic CPU", "0", 1,
                                                      "Synthetic GPU", uuid});
    }
}
