#include "submit/submission.h"

#include "submit/forecast.h"
#include "submit/scheduler.h"

/* Slurm has a qsub too, and a login node may have both schedulers' clients. */
static const struct scheduler *find_scheduler(enum scheduler_kind asked, struct error *error)
{
    if (asked != SCHEDULER_UNKNOWN)
        return asked == SCHEDULER_SLURM ? &slurm_scheduler : &sge_scheduler;
    const bool has_slurm = command_exists("sbatch");
    const bool prefers_sge = getenv("SGE_ROOT") && !getenv("SLURM_CONF");
    if ((prefers_sge || !has_slurm) && command_exists("qsub") && command_exists("qconf"))
        return &sge_scheduler;
    if (!has_slurm)
        FAIL(error, ERROR_USAGE,
             "neither Slurm's sbatch nor Grid Engine's qsub is on PATH; load the scheduler's "
             "module, or measure this machine with 'hpcurve run'");
    return &slurm_scheduler;
}

/* Parsing reorders its argv, so it gets a copy. */
static bool parse_run_words(const struct submit_settings *settings, struct run_settings *run,
                            struct error *error)
{
    char **words = memory_allocate(settings->run_word_count + 2, sizeof *words);
    words[0] = "run";
    memcpy(words + 1, settings->run_words, settings->run_word_count * sizeof *words);
    run_settings_parse(run, settings->run_word_count + 1, words, error);
    free(words);
    return !failed(error);
}

static bool check_jobs(const struct scheduler *scheduler, struct batch *batch,
                       const struct run_settings *run, struct error *error)
{
    FOR_EACH (job, batch->jobs) {
        if (scheduler->adapt)
            scheduler->adapt(batch->settings, job, error);
        if (job->kind != BATCH_REPORT && !failed(error))
            forecast_job(batch, job, run, NULL, error);
    }
    if (!batch->settings->dry_run && !command_exists(scheduler->client))
        FAIL(error, ERROR_USAGE, "%s's %s is not on PATH; load the scheduler's module",
             scheduler->name, scheduler->client);
    return !failed(error);
}

/* The report's arguments can be known only once the other jobs have their ids. */
static text_list make_command(const struct scheduler *scheduler, const struct batch *batch,
                              struct batch_job *job)
{
    FOR_EACH (other, batch->jobs)
        if (job->kind == BATCH_REPORT && other != job)
            APPEND(job->arguments, batch_job_output(other));
    text_list command = {0};
    command_set(&command, "HPCURVE_PROGRAM", batch->program);
    command_set(&command, "HPCURVE_JOBSCRIPTS", batch->scripts);
    scheduler->write_command(batch, job, &command);
    return command;
}

static void rehearse(const struct scheduler *scheduler, struct batch *batch,
                     const struct run_settings *run, struct error *error)
{
    FOR_EACH (job, batch->jobs) {
        TEXT_SET(job->id.text, "JOB%d", (int)(job - batch->jobs.items) + 1);
        text_list command = make_command(scheduler, batch, job);
        command_print(&command, stdout);
        text_list_free(&command);
    }
    FOR_EACH (job, batch->jobs)
        if (job->kind != BATCH_REPORT)
            forecast_job(batch, job, run, stdout, error);
}

static enum exit_status run_interactively(const struct scheduler *scheduler, struct batch *batch)
{
    text_list command = make_command(scheduler, batch, batch->jobs.items);
    const int status = command_execute(&command);
    text_list_free(&command);
    return status;
}

/* Sites' submit filters print notices of their own, which are passed on. */
static bool read_id(struct batch_job *job)
{
    for (char line[MESSAGE_SIZE]; fgets(line, sizeof line, job->client);) {
        const int digits = (int)strspn(line, "0123456789");
        if (digits > 0 && strchr(";.\n", line[digits])) {
            TEXT_SET(job->id.text, "%.*s", digits, line);
            return true;
        }
        fputs(line, stderr);
    }
    return false;
}

static void submit_job(const struct scheduler *scheduler, const struct batch *batch,
                       struct batch_job *job, struct error *error)
{
    text_list command = make_command(scheduler, batch, job);
    job->client = command_start(&command);
    text_list_free(&command);
    if (!read_id(job))
        FAIL(error, ERROR_FAILURE, "%s refused the %s job; --dry-run shows the command",
             scheduler->client, batch_kind_name(job->kind));
    if (failed(error) || !(batch->settings->wait && scheduler->client_waits)) {
        command_finish(job->client);
        job->client = NULL;
    }
}

/* Half a study would spend the user's allocation to no purpose. */
static void withdraw(const struct scheduler *scheduler, const struct batch_job *job)
{
    text_list command = {0};
    command_add(&command, "%s", scheduler->canceller);
    command_add(&command, "%s", job->id.text);
    if (command_finish(command_start(&command)) != 0)
        tell("job %s could not be withdrawn", job->id.text);
    if (job->client)
        command_finish(job->client);
    text_list_free(&command);
}

static void announce(const struct scheduler *scheduler, const struct batch_job *job)
{
    const char *id = job->id.text;
    char *output = job->kind == BATCH_REPORT ? text_format("hpcurve-%s/report.html", id)
                                             : batch_job_output(job);
    puts(id);
    fflush(stdout);
    fprintf(stderr, "%s job %s will write %s, and its log to hpcurve-%s%s%s%s\n", scheduler->name,
            id, output, batch_kind_name(job->kind), scheduler->log_infix, id,
            scheduler->log_suffix);
    free(output);
}

/* A failure outweighs a stop, which can be resumed. */
static enum exit_status wait_for_jobs(const struct scheduler *scheduler, struct batch *batch)
{
    enum exit_status worst = EXIT_PASSED;
    scheduler->wait(batch);
    FOR_EACH (job, batch->jobs) {
        fprintf(stderr, "Job %s ended with status %d\n", job->id.text, job->status);
        if (job->status != EXIT_PASSED && (worst == EXIT_PASSED || worst == EXIT_STOPPED))
            worst = job->status;
    }
    return worst;
}

static enum exit_status submit_all(const struct scheduler *scheduler, struct batch *batch,
                                   struct error *error)
{
    FOR_EACH (job, batch->jobs)
        if (!failed(error))
            submit_job(scheduler, batch, job, error);
    FOR_EACH (job, batch->jobs)
        if (*job->id.text)
            (failed(error) ? withdraw : announce)(scheduler, job);
    return batch->settings->wait && !failed(error) ? wait_for_jobs(scheduler, batch) : EXIT_PASSED;
}

static enum exit_status submit(const struct submit_settings *settings,
                               const struct run_settings *run, struct error *error)
{
    const struct scheduler *scheduler = find_scheduler(settings->scheduler, error);
    struct batch batch;
    enum exit_status status = EXIT_PASSED;
    if (batch_make(&batch, settings, run, error) && check_jobs(scheduler, &batch, run, error)) {
        if (settings->dry_run)
            rehearse(scheduler, &batch, run, error);
        else if (settings->interactive)
            status = run_interactively(scheduler, &batch);
        else
            status = submit_all(scheduler, &batch, error);
    }
    batch_free(&batch);
    return status;
}

enum exit_status submission_run(const struct submit_settings *settings)
{
    struct error error = {0};
    struct run_settings run;
    enum exit_status status = EXIT_PASSED;
    if (parse_run_words(settings, &run, &error) && run.wants_help)
        run_settings_print_help(stdout);
    else if (!failed(&error))
        status = submit(settings, &run, &error);
    run_settings_free(&run);
    return failed(&error) ? error_report(&error) : status;
}
