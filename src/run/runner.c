#include "run/runner.h"

#include "analysis/for_runs.h"
#include "run/journal.h"
#include "run/launch_advice.h"
#include "run/progress.h"
#include "run/provenance.h"
#include "run/record.h"
#include "run/schedule.h"

struct runner {
    const struct run_settings *settings;
    struct job job;
    struct plan plan;
    struct error error; /* one that ends the run; a trial's own goes into its row */

    /* On rank 0 only. */
    struct journal journal;
    struct schedule schedule;
};

static bool leads(const struct runner *runner)
{
    return runner->job.world.rank == 0;
}

static bool choose_trial(struct runner *runner, struct planned_trial *trial)
{
    if (leads(runner) && (failed(&runner->error) || !schedule_next(&runner->schedule, trial)))
        trial->curve = -1;
    team_broadcast(&runner->job.world, 0, trial, sizeof *trial);
    return trial->curve >= 0;
}

static void keep_report(struct runner *runner, struct planned_trial trial,
                        const struct trial_report *report)
{
    struct result_set *set = &runner->journal.set;
    for (int rank = 0; rank < report->rank_count; rank++)
        if (report->outcomes[rank].error.kind == ERROR_USAGE) {
            runner->error = report->outcomes[rank].error;
            return;
        }
    const size_t first = set->rows.count;
    record_trial(set, report);
    for (size_t row = first; row < set->rows.count; row++)
        schedule_note(&runner->schedule, trial, &set->rows.items[row]);
    journal_save_if_cheap(&runner->journal, &runner->error);
}

static void run_trial(struct runner *runner, struct planned_trial trial)
{
    const struct team *world = &runner->job.world;
    const struct curve *curve = &runner->plan.curves.items[trial.curve];
    const char *label = runner->settings->label;
    if (leads(runner)) {
        const struct row planned = record_planned_row(curve, trial.size, label);
        progress_show_start(&planned, runner->schedule.next - 1, runner->plan.trials.count);
    }

    timing_list own = {0};
    const struct outcome outcome =
        execute_trial(&runner->job, runner->settings, curve, trial.size, &own);
    struct outcome *outcomes = team_gather(world, &outcome, sizeof outcome);
    struct timing *timings = team_gather_lists(world, own.items, &own.count, sizeof *own.items);
    if (outcomes)
        keep_report(
            runner, trial,
            &(struct trial_report){curve, trial.size, label, world->size, outcomes, timings});
    free(timings);
    free(outcomes);
    free(own.items);
}

static void announce(const struct job *job)
{
    char line[2 * MESSAGE_SIZE];
    TEXT_SET(line, "Running on %s:", text_count(job->node_count, "node").text);
    FOR_EACH (side, job->sides)
        TEXT_APPEND(line, side == job->sides.items ? " " : "; ", "%s with %s", side->name,
                    text_count(side->workers, "rank").text);
    if (failed(&job->no_gpu))
        TEXT_APPEND(line, " ", "(cuda: %s)", job->no_gpu.message);
    fprintf(stderr, "%s\n", line);
}

static enum exit_status summarise(const struct journal *journal)
{
    size_t counts[ROW_STATUS_COUNT] = {0};
    FOR_EACH (row, journal->set.rows)
        counts[row->status]++;
    fprintf(stderr, "%zu ok, %zu wrong, %zu failed, %zu skipped", counts[ROW_OK], counts[ROW_WRONG],
            counts[ROW_FAILED], counts[ROW_SKIPPED]);
    fprintf(stderr, journal->saved_rows ? "; the result set is %s\n" : "\n", journal->path);
    if (counts[ROW_WRONG] + counts[ROW_FAILED] > 0)
        return EXIT_FAILED;
    if (counts[ROW_OK] == 0)
        tell("nothing ran");
    return counts[ROW_OK] > 0 ? EXIT_PASSED : EXIT_FAILED;
}

/* The report is printed even if the file cannot be written, so that the figures are not lost. */
static enum exit_status conclude(struct runner *runner)
{
    struct error late_error = {0};
    journal_save(&runner->journal, failed(&runner->error) ? &late_error : &runner->error);
    progress_clear();
    if (runner->journal.set.rows.count > 0)
        report_print(&runner->journal.set, stdout);
    fflush(stdout);
    return failed(&runner->error) ? error_report(&runner->error) : summarise(&runner->journal);
}

static void run_plan(struct runner *runner)
{
    provenance_record(&runner->job, runner->settings, &runner->journal.set);
    if (leads(runner))
        announce(&runner->job);
    launch_advice_give(&runner->job, runner->settings);
    runner->schedule = schedule_start(&runner->plan, runner->settings);
    for (struct planned_trial trial = {0}; choose_trial(runner, &trial);)
        run_trial(runner, trial);
    schedule_free(&runner->schedule);
}

static bool prepare(struct runner *runner, const struct team *world)
{
    const struct run_settings *settings = runner->settings;
    struct error *error = &runner->error;
    if (world->rank == 0)
        journal_open(&runner->journal, settings, error);
    team_broadcast(world, 0, error, sizeof *error);
    return !failed(error) &&
           job_join(&runner->job, world, &settings->backends, settings->share_gpu, error) &&
           plan_make(&runner->plan, settings, runner->job.sides.items, runner->job.sides.count,
                     error);
}

enum exit_status runner_run(const struct team *world, const struct run_settings *settings)
{
    struct runner runner = {.settings = settings, .job = {.world = *world}};
    if (prepare(&runner, world))
        run_plan(&runner);
    enum exit_status status = leads(&runner) ? conclude(&runner) : EXIT_PASSED;
    team_broadcast(world, 0, &status, sizeof status);
    plan_free(&runner.plan);
    job_leave(&runner.job);
    journal_close(&runner.journal);
    return status;
}
