#include "run/execute.h"

#include <math.h>

#include "base/clock.h"
#include "base/range.h"
#include "run/presets.h"
#include "run/stop.h"
#include "run/supervisor.h"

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
    struct measurement measurement;
    struct course course;
    struct busy_load load;
};

static void check_room(double needed, double available, const char *where, struct error *error)
{
    if (needed > usable_memory_part * available)
        FAIL(error, ERROR_UNFIT, "it needs %s of %s memory, and %s is free",
             text_bytes(needed).text, where, text_bytes(available).text);
}

static void check_fit(const struct execution *execution, const struct side *side,
                      const struct trial *trial)
{
    struct error *error = trial->queue->error;
    const struct footprint footprint = trial->sweep->workload->footprint(trial, error);
    const bool is_gpu = side->is_gpu;
    const double on_host = footprint.host + (is_gpu ? 0 : footprint.device) +
                           (trial->backend->is_host ? 0 : footprint.staging);
    struct error shortage = {0};
    if (is_gpu)
        check_room(footprint.device * side->seat.gpu_sharers,
                   (double)trial->backend->memory->free_bytes(trial->queue), "GPU", &shortage);
    check_room(on_host * (double)smaller(execution->node_workers, side->node_workers),
               (double)execution->job->limits.memory_bytes, "a node's", &shortage);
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

static void verify_and_save(struct execution *execution, struct subject subject)
{
    const struct trial *trial = &execution->trial;
    struct outcome *outcome = &execution->outcome;
    const double start = clock_now();
    const struct check check = subject.steps->verify(subject.state);
    if (!trial_settle(trial))
        return;
    outcome->check_seconds = clock_now() - start;
    outcome->check_error = team_greatest(trial->team, check.error);
    outcome->tolerance = check.tolerance;
    if (check.tally.name)
        TEXT_APPEND(trial->queue->detail, " ", "%s=%.0f", check.tally.name,
                    team_total(trial->team, check.tally.value));
    if (team_greatest(trial->team, !(check.error <= check.tolerance)) > 0) {
        outcome->status = ROW_WRONG;
        outcome->is_blamed = check.blames_this_rank;
        FAIL(&outcome->error, ERROR_FAILURE, "%s is %.3g, where %.3g is allowed", check.measure,
             outcome->check_error, check.tolerance);
    } else if (execution->settings->request.save) {
        subject.steps->save(subject.state, execution->settings->request.save);
        outcome->was_saved = trial_settle(trial);
    }
}

static struct pace choose_pace(const struct run_settings *settings, const struct trial *trial)
{
    const struct preset_times times = preset_times(settings->request.preset);
    const count_list *sizes = &trial->sweep->sizes;
    const bool is_last = trial->size == sizes->items[sizes->count - 1];
    const double metered = is_last ? times.last_metered_seconds : times.metered_seconds;
    return (struct pace){settings->repeats, times.budget_seconds, settings->once,
                         .metered_seconds = settings->energy ? 0 : metered};
}

static void measure_and_verify(struct execution *execution, struct subject subject)
{
    const struct trial *trial = &execution->trial;
    const struct side *side = curve_device_side(execution->curve);
    struct outcome *outcome = &execution->outcome;
    if (!measure(subject, choose_pace(execution->settings, trial), &execution->measurement)) {
        outcome->was_stopped = true;
        return;
    }
    outcome->burst = execution->measurement.burst;
    outcome->usage = execution->measurement.usage;
    outcome->gpu = side_gpu_state(execution->job, side, side->seat.gpu_sharers);
    verify_and_save(execution, subject);
}

static void take_steps(struct execution *execution)
{
    struct trial *trial = &execution->trial;
    const struct trial_steps *steps = trial->sweep->workload->steps;
    struct buffers buffers = {.queue = trial->queue};
    trial->buffers = &buffers;

    void *state = steps->create(trial);
    if (trial_settle(trial))
        steps->load(state);
    if (trial_settle(trial))
        measure_and_verify(execution,
                           (struct subject){trial, steps, state, !trial->backend->is_host});
    steps->destroy(state);
    buffers_release(&buffers);
    trial->buffers = NULL;
}

/* The device may get all of the work. */
static struct queue *open_partner(struct execution *execution)
{
    const struct partner *partner = &execution->curve->partner;
    struct side *side = partner->side;
    if (side->worker < 0)
        return NULL;
    struct trial trial = execution->trial;
    trial.backend = side->backend;
    trial.variant = partner->variant;
    trial.share = range_share(trial.size, side->worker, side->workers);
    trial.queue = side_queue(side, &execution->outcome.error);
    if (trial.queue)
        check_fit(execution, side, &trial);
    return trial.queue;
}

static void take_steps_in_pair(struct execution *execution)
{
    struct outcome *outcome = &execution->outcome;
    struct pair pair = {&execution->trial, execution->curve,
                        .device_queue = open_partner(execution)};
    if (!trial_settle(pair.whole))
        return;
    if (!split_choose(&pair, execution->settings->split, &outcome->split))
        outcome->was_stopped = true;
    else if (pair_divide(&pair, outcome->split.division))
        measure_and_verify(execution, pair_subject(&pair));
    pair_release(&pair);
}

static bool work(void *context)
{
    struct execution *execution = context;
    struct trial *trial = &execution->trial;
    struct side *side = execution->curve->side;
    struct outcome *outcome = &execution->outcome;
    const double start = clock_now();
    trial->queue = side_queue(side, &outcome->error);
    if (trial->queue) {
        trial->queue->threads = execution->curve->threads;
        trial->queue->waits_asleep = execution->curve->gpu_wait == WAIT_BLOCK;
        trial->spare_threads =
            side->is_gpu ? (int)larger(side->seat.spare_cores, 1) : trial->queue->threads;
        if (side->is_gpu)
            trial->device_room = usable_memory_part / side->seat.gpu_sharers *
                                 (double)side->backend->memory->free_bytes(trial->queue);
        check_fit(execution, side, trial);
    }
    if (team_agree(trial->team, &outcome->error)) {
        (execution->curve->partner.side ? take_steps_in_pair : take_steps)(execution);
        trial_settle(trial);
        TEXT_SET(outcome->detail, "%s", trial->queue->detail);
    }

    if (failed(&outcome->error) && outcome->status != ROW_WRONG)
        outcome->status = outcome->error.kind == ERROR_UNFIT ? ROW_SKIPPED : ROW_FAILED;
    outcome->was_stopped &= !failed(&outcome->error);
    outcome->repeats = (int64_t)execution->measurement.timings.count;
    outcome->elapsed_seconds = clock_now() - start;
    return outcome->status == ROW_OK;
}

static struct outcome blank_outcome(const struct job *job, const struct curve *curve, int unit)
{
    const struct side *side = curve->side;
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
    TEXT_SET(outcome.uuid, "%s", curve_device_side(curve)->device.uuid);
    if (curve->partner.side)
        TEXT_SET(outcome.partner_device, "%s", curve->partner.side->device.name);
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

/* The first of a node's workers reads the node's counters, and the first on a GPU reads its. Units
 * that share a node or a GPU cannot tell their energy from each other's. */
static struct meter make_meter(struct job *job, enum each each, const struct curve *curve,
                               int node_workers)
{
    const struct side *side = curve_device_side(curve);
    const bool shares_node = each == EACH_GPU && node_workers > 1;
    const bool shares_gpu = each == EACH_GPU && side->seat.gpu_sharers > 1;
    return (struct meter){
        .is_reader = {[SOURCE_CPU] = curve->side->worker_on_node == 0 || shares_node,
                      [SOURCE_GPU] = !side->is_gpu || side->is_first_on_gpu || shares_gpu},
        .rapl = shares_node ? NULL : &job->rapl,
        .sensors = shares_gpu || !side->is_gpu ? NULL : side->backend->sensors,
        .uuid = side->device.uuid,
    };
}

static struct execution *begin(struct job *job, const struct run_settings *settings,
                               const struct curve *curve, int64_t size)
{
    const int unit = find_unit(job, settings->each, curve);
    const int node_workers = (int)team_total(&job->node, unit != NO_UNIT);
    struct execution *execution = memory_allocate(1, sizeof *execution);
    *execution = (struct execution){
        .job = job,
        .settings = settings,
        .curve = curve,
        .node_workers = node_workers,
        .team = team_split(&job->world, unit),
        .outcome = blank_outcome(job, curve, unit),
        .measurement = {.meter = make_meter(job, settings->each, curve, node_workers)},
    };
    execution->trial = curve_trial(curve, size, &execution->team);
    execution->trial.should_stop = should_stop;
    execution->trial.course = &execution->course;
    execution->measurement.load = &execution->load;
    return execution;
}

/* Every rank loads its own cores, whether it has work or not. */
static bool load_host(struct execution *execution)
{
    const struct job *job = execution->job;
    if (execution->curve->host_load == HOST_IDLE)
        return true;
    const int threads = execution->curve->side->seat.cores * job->host.threads_per_core;
    busy_load_start(&execution->load, threads, &execution->outcome.error);
    if (team_agree(&job->world, &execution->outcome.error))
        return true;
    execution->outcome.status = ROW_FAILED;
    return false;
}

/* Gives the seconds after which this rank's work was given up, or 0. */
static double work_supervised(struct execution *execution)
{
    struct task task = {execution->team.size > 0 ? work : NULL, execution};
    if (task.work && team_greatest(&execution->team, supervisor_has_given_up()) > 0) {
        task.work = NULL;
        execution->outcome.status = ROW_SKIPPED;
        FAIL(&execution->outcome.error, ERROR_UNFIT, "it timed out in an earlier trial");
    }
    return supervisor_run(&execution->job->world, task, execution->settings->unit_timeout);
}

/* The same, with or without a supervisor. */
static double work_and_wait(struct execution *execution)
{
    if (execution->settings->each != EACH_NONE && supervisor_is_possible())
        return work_supervised(execution);
    if (execution->outcome.unit != NO_UNIT)
        work(execution);
    team_wait_asleep(&execution->job->world, stop_relay);
    return 0;
}

struct outcome execute_trial(struct job *job, const struct run_settings *settings,
                             const struct curve *curve, int64_t size, timing_list *timings,
                             history_list *history)
{
    struct execution *execution = begin(job, settings, curve, size);
    struct outcome outcome = execution->outcome;
    if (load_host(execution))
        outcome.elapsed_seconds = work_and_wait(execution);
    busy_load_stop(&execution->load);
    if (outcome.elapsed_seconds > 0) {
        outcome.status = ROW_FAILED;
        FAIL(&outcome.error, ERROR_FAILURE, "it timed out: no answer after %s",
             text_seconds(outcome.elapsed_seconds).text);
        return outcome; /* NOLINT(clang-analyzer-unix.Malloc): the hung thread has the execution */
    }
    outcome = execution->outcome;
    outcome.part_left_out = execution->course.part_left_out;
    *timings = execution->measurement.timings;
    *history = execution->course.history;
    FOR_EACH (point, *history)
        point->row = outcome.unit;
    team_free(&execution->team);
    free(execution);
    return outcome;
}
