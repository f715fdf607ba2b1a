#include "run/execute.h"

#include <math.h>

#include "base/clock.h"
#include "base/range.h"
#include "run/presets.h"
#include "run/stop.h"

/* Room for the libraries' own buffers, and for what the estimates miss. */
static const double usable_memory_part = 0.95;

struct execution {
    struct trial trial; /* first, so that should_stop finds the rest */
    struct job *job;
    const struct run_settings *settings;
    const struct curve *curve;
    int node_workers; /* the trial's ranks on this node */
    struct team team;
    struct outcome outcome;
    timing_list timings;
};

static void check_room(double needed, double available, const char *where, struct error *error)
{
    if (needed > usable_memory_part * available)
        FAIL(error, ERROR_UNFIT, "it needs %s of %s memory, and %s is free",
             text_bytes(needed).text, where, text_bytes(available).text);
}

static void check_fit(const struct execution *execution, struct error *error)
{
    const struct trial *trial = &execution->trial;
    const struct footprint footprint = trial->sweep->workload->footprint(trial, error);
    const bool is_host = trial->backend->is_host;
    const double on_host = footprint.host + (is_host ? footprint.device : footprint.staging);
    struct error shortage = {0};
    if (!is_host)
        check_room(footprint.device * execution->curve->side->seat.gpu_sharers,
                   (double)trial->backend->memory->free_bytes(trial->queue), "GPU", &shortage);
    check_room(on_host * execution->node_workers, (double)execution->job->limits.memory_bytes,
               "a node's", &shortage);
    if (failed(&shortage) && (!failed(error) || error->kind == ERROR_UNFIT))
        *error = shortage;
}

static bool should_stop(const struct trial *trial)
{
    struct execution *execution = (struct execution *)trial;
    if (execution->settings->once && stop_agree(trial->team))
        execution->outcome.was_stopped = true;
    return execution->outcome.was_stopped;
}

static void verify_and_save(struct execution *execution, void *state)
{
    const struct trial *trial = &execution->trial;
    const struct trial_steps *steps = trial->sweep->workload->steps;
    struct outcome *outcome = &execution->outcome;
    const double start = clock_now();
    const struct check check = steps->verify(state);
    if (!trial_settle(trial))
        return;
    outcome->check_seconds = clock_now() - start;
    outcome->check_error = check.error;
    outcome->tolerance = check.tolerance;
    if (team_greatest(trial->team, !(check.error <= check.tolerance)) > 0) {
        outcome->status = ROW_WRONG;
        FAIL(&outcome->error, ERROR_FAILURE, "%s is %.3g, where %.3g is allowed", check.measure,
             check.error, check.tolerance);
    } else if (execution->settings->request.save) {
        steps->save(state, execution->settings->request.save);
        outcome->was_saved = trial_settle(trial);
    }
}

static void take_steps(struct execution *execution)
{
    const struct run_settings *settings = execution->settings;
    const struct pace pace = {
        settings->repeats, preset_times(settings->request.preset).budget_seconds, settings->once};
    struct trial *trial = &execution->trial;
    const struct trial_steps *steps = trial->sweep->workload->steps;
    struct buffers buffers = {.queue = trial->queue};
    trial->buffers = &buffers;

    void *state = steps->create(trial);
    if (trial_settle(trial))
        steps->load(state);
    if (trial_settle(trial) && measure(trial, state, pace, &execution->timings))
        verify_and_save(execution, state);
    else
        execution->outcome.was_stopped = true;
    steps->destroy(state);
    buffers_release(&buffers);
    trial->buffers = NULL;
    trial_settle(trial);
    TEXT_SET(execution->outcome.detail, "%s", trial->queue->detail);
}

static void work(struct execution *execution)
{
    struct trial *trial = &execution->trial;
    struct side *side = execution->curve->side;
    struct outcome *outcome = &execution->outcome;
    const double start = clock_now();
    trial->queue = side_queue(side, &outcome->error);
    if (trial->queue) {
        trial->queue->threads = execution->curve->threads;
        trial->spare_threads =
            side->backend->is_host ? trial->queue->threads : (int)larger(side->seat.spare_cores, 1);
        if (!side->backend->is_host)
            trial->device_room = usable_memory_part / side->seat.gpu_sharers *
                                 (double)side->backend->memory->free_bytes(trial->queue);
        check_fit(execution, &outcome->error);
    }
    if (team_agree(trial->team, &outcome->error))
        take_steps(execution);

    if (failed(&outcome->error) && outcome->status != ROW_WRONG)
        outcome->status = outcome->error.kind == ERROR_UNFIT ? ROW_SKIPPED : ROW_FAILED;
    outcome->was_stopped &= !failed(&outcome->error);
    outcome->repeats = (int64_t)execution->timings.count;
    outcome->elapsed_seconds = clock_now() - start;
}

static struct outcome blank_outcome(const struct job *job, const struct side *side, int unit)
{
    struct outcome outcome = {
        .unit = unit,
        .check_error = NAN,
        .tolerance = NAN,
        .check_seconds = NAN,
        .node_index = job->node_index,
        .node_cores = job->host.cores,
        .usable_cores = side->node.cores,
    };
    TEXT_SET(outcome.host, "%s", job->host.name);
    TEXT_SET(outcome.device, "%s", side->device.name);
    TEXT_SET(outcome.uuid, "%s", side->device.uuid);
    return outcome;
}

static int find_unit(const struct job *job, enum each each, const struct curve *curve)
{
    const struct side *side = curve->side;
    if (side->worker < 0)
        return NO_UNIT;
    if (each == EACH_GPU)
        return side->worker;
    if (each == EACH_NODE)
        return side->worker_on_node < curve->ranks ? job->node_index : NO_UNIT;
    return side->worker < curve->ranks ? 0 : NO_UNIT;
}

struct outcome execute_trial(struct job *job, const struct run_settings *settings,
                             const struct curve *curve, int64_t size, timing_list *timings)
{
    const int unit = find_unit(job, settings->each, curve);
    struct execution execution = {
        .job = job,
        .settings = settings,
        .curve = curve,
        .node_workers = (int)team_total(&job->node, unit != NO_UNIT),
        .team = team_split(&job->world, unit),
        .outcome = blank_outcome(job, curve->side, unit),
    };
    execution.trial = curve_trial(curve, size, &execution.team);
    execution.trial.should_stop = should_stop;
    if (unit != NO_UNIT)
        work(&execution);
    team_free(&execution.team);
    team_wait_asleep(&job->world, stop_relay);
    *timings = execution.timings;
    return execution.outcome;
}
