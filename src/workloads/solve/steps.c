/* A trial of solve. A rank keeps one copy of its part on the host, and makes it again for the
 * check. */
#include "formats/matrix_market.h"
#include "workloads/solve/check.h"
#include "workloads/solve/condition.h"
#include "workloads/solve/solve.h"
#include "workloads/solve/system_file.h"

struct solve_trial {
    struct solve_job job;
    const struct solve_method *method;
    void *solver;
    struct mirror matrix;
    struct local_system system;
    bool host_has_matrix; /* or else its factors */
    double *b, *x;        /* whole */
};

static const struct request *request_of(const struct solve_trial *state)
{
    return state->job.trial->sweep->request;
}

static void *create(const struct trial *trial)
{
    struct solve_trial *state = memory_allocate(1, sizeof *state);
    state->job = (struct solve_job){trial, solve_layout_of(trial, trial->team->rank), NULL};
    state->method = solve_method_of(trial);

    const struct layout *layout = &state->job.layout;
    const int64_t bytes =
        layout->stride * layout->local_columns * precision_bytes(layout->precision);
    state->matrix = buffers_mirror(trial->buffers, bytes);
    state->job.matrix = state->matrix.device;
    state->system =
        (struct local_system){trial->team, layout, state->matrix.host, trial->spare_threads};
    state->b = memory_allocate(layout->order * layout->right_sides, sizeof(double));
    state->x = memory_allocate(layout->order * layout->right_sides, sizeof(double));
    if (state->method->choose_block)
        TEXT_APPEND(trial->queue->detail, " ", "grid=%dx%d block=%lld", layout->rows.parts,
                    layout->columns.parts, (long long)layout->rows.block);
    state->solver = state->method->create(&state->job);
    return state;
}

static void restore_matrix(struct solve_trial *state)
{
    const struct trial *trial = state->job.trial;
    const struct solve_parameters *parameters = trial->sweep->parameters;
    if (state->host_has_matrix)
        return;
    if (request_of(state)->input)
        system_file_read(&state->system, request_of(state)->input,
                         parameters->settings->right_side_path, trial->queue->error);
    else
        system_generate_matrix(&state->system, request_of(state)->seed);
    state->host_has_matrix = true;
}

static void load(void *opaque)
{
    struct solve_trial *state = opaque;
    restore_matrix(state);
    if (request_of(state)->input)
        system_collect_right_sides(&state->system, state->b);
    else
        system_generate_right_sides(&state->system, request_of(state)->seed, state->b);
}

static void reset(void *opaque)
{
    struct solve_trial *state = opaque;
    restore_matrix(state);
    system_place_right_sides(&state->system, state->b);
    mirror_poison_device(state->matrix);
}

static void upload(void *opaque)
{
    const struct solve_trial *state = opaque;
    mirror_upload(state->matrix);
}

static void run(void *opaque)
{
    struct solve_trial *state = opaque;
    state->method->solve(state->solver);
    state->host_has_matrix = !state->job.trial->backend->is_host;
}

static void download(void *opaque)
{
    const struct solve_trial *state = opaque;
    const struct layout *layout = &state->job.layout;
    const int64_t start =
        layout_matrix_columns(layout) * layout->stride * precision_bytes(layout->precision);
    mirror_download(mirror_part(state->matrix, start, state->matrix.bytes - start));
}

static double estimate_inverse_norm(struct solve_trial *state)
{
    const struct trial *trial = state->job.trial;
    mirror_download(state->matrix);
    trial->backend->finish(trial->queue);
    state->host_has_matrix = false;
    return condition_estimate_inverse_norm(&state->system);
}

static void judge_condition(const struct trial *trial, double reciprocal)
{
    TEXT_APPEND(trial->queue->detail, " ", "condition=%.3g", 1 / reciprocal);
    if (!(reciprocal >= precision_epsilon(trial->sweep->precision)))
        FAIL(trial->queue->error, ERROR_FAILURE,
             "the matrix is singular to %s precision: its reciprocal condition is about %.2g",
             precision_name(trial->sweep->precision), reciprocal);
}

static struct check verify(void *opaque)
{
    struct solve_trial *state = opaque;
    const struct trial *trial = state->job.trial;
    const bool is_generated = !request_of(state)->input;
    const double column =
        team_greatest(trial->team, (double)state->method->zero_pivot(state->solver));
    if (column > 0) {
        FAIL(trial->queue->error, ERROR_FAILURE,
             "the matrix is singular to %s precision: the pivot in column %.0f is zero",
             precision_name(trial->sweep->precision), column);
        return (struct check){0};
    }

    system_collect_right_sides(&state->system, state->x);
    const double inverse_norm = is_generated ? 0 : estimate_inverse_norm(state);
    restore_matrix(state);
    const struct residual residual = residual_measure(&state->system, state->x, state->b);
    const double score = residual.backward_error / precision_epsilon(trial->sweep->precision);
    TEXT_APPEND(trial->queue->detail, " ", "hpl_residual=%.3g", score / (double)trial->size);
    if (!is_generated)
        judge_condition(trial, 1 / (inverse_norm * residual.matrix_norm));
    return residual_judge(residual, &state->job.layout, is_generated);
}

static void save(void *opaque, const char *path)
{
    const struct solve_trial *state = opaque;
    const struct trial *trial = state->job.trial;
    const struct matrix_shape shape = {trial->size, state->job.layout.right_sides};
    const bool is_single = trial->sweep->precision == PRECISION_SINGLE;
    if (trial->team->rank == 0)
        matrix_market_write(path, shape, state->x, is_single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG,
                            trial->queue->error);
}

static void destroy(void *opaque)
{
    struct solve_trial *state = opaque;
    state->method->destroy(state->solver);
    free(state->b);
    free(state->x);
    free(state);
}

const struct trial_steps solve_steps = {
    .create = create,
    .load = load,
    .reset = reset,
    .upload = upload,
    .run = run,
    .download = download,
    .verify = verify,
    .save = save,
    .destroy = destroy,
};
