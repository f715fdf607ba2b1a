/* Grid Engine. It adds a command's -q and -l to a script's, instead of replacing them, so the
 * scripts' #$ lines are switched off and the whole request is made here. */
#include <math.h>

#include "submit/scheduler.h"

enum { DEFAULT_SLOTS = 4, REPORT_SECONDS = 600 };

static int choose_slots(const struct submit_settings *settings, const struct batch_job *job)
{
    if (job->kind == BATCH_GPU && job->ranks_per_node > job->gpus_per_node)
        tell("Grid Engine counts GPUs per slot, so the job has one rank for each GPU");
    if (job->kind == BATCH_GPU)
        return job->gpus_per_node;
    if (job->ranks_per_node || settings->cores_per_node)
        return job->ranks_per_node ? job->ranks_per_node : (int)settings->cores_per_node;
    if (job->nodes == settings->nodes.items[0])
        tell("taking %d slots for a node; to fill one, give --ranks-per-node", DEFAULT_SLOTS);
    return DEFAULT_SLOTS;
}

static void adapt(const struct submit_settings *settings, struct batch_job *job,
                  struct error *error)
{
    job->ranks_per_node = job->kind == BATCH_REPORT ? 1 : choose_slots(settings, job);
    FOR_EACH (word, job->arguments)
        if (strchr(*word, '\n'))
            FAIL(error, ERROR_USAGE, "Grid Engine would cut an argument at its line break");
}

static void add_option(text_list *command, const char *option, const char *value)
{
    if (!value)
        return;
    command_add(command, "%s", option);
    command_add(command, "%s", value);
}

/* -V leaves out the library path. */
static void pass_environment(const struct batch_job *job, text_list *command)
{
    const char *library_path = getenv("LD_LIBRARY_PATH");
    if (library_path)
        command_set(command, "HPCURVE_LIBRARY_PATH", library_path);
    APPEND(*command, text_format("HPCURVE_EXPECTED_NODES=%d", job->nodes));
}

static void choose_client(const struct submit_settings *settings, text_list *command)
{
    const char *words =
        settings->interactive ? "qrsh -now n" : "qsub -terse -C '' -S /bin/bash -j y -r y -w e";
    APPEND(*command, text_format("%s -V -cwd -notify", words));
    add_option(command, "-sync", settings->wait && !settings->interactive ? "y" : NULL);
}

static void ask_for_resources(const struct submit_settings *settings, const struct batch_job *job,
                              text_list *command)
{
    const int slots = job->nodes * job->ranks_per_node;
    add_option(command, "-q", job->queue);
    if (slots > 1) {
        add_option(command, "-pe", settings->parallel_environment);
        command_add(command, "%d", slots);
    }
    if (job->gpus_per_node) {
        command_add(command, "-l");
        command_add(command, "%s=1", settings->gpu_resource);
    }
    command_add(command, "-l");
    command_add(command, "h_rt=%.0f",
                job->kind == BATCH_REPORT ? REPORT_SECONDS : ceil(settings->seconds));
}

/* qrsh hands its words to a shell, so they are quoted twice. */
static void add_script(const struct batch *batch, const struct batch_job *job, text_list *command)
{
    text_list words = {0};
    command_add(&words, "%s/%s.sh", batch->scripts, batch_kind_name(job->kind));
    command_add_all(&words, &job->arguments);
    char *line = text_join(&words, " ");
    APPEND(*command,
           batch->settings->interactive ? text_shell_word(line) : text_format("%s", line));
    free(line);
    text_list_free(&words);
}

static void write_command(const struct batch *batch, const struct batch_job *job,
                          text_list *command)
{
    const struct submit_settings *settings = batch->settings;
    pass_environment(job, command);
    choose_client(settings, command);
    command_add(command, "-N");
    command_add(command, "hpcurve-%s", batch_kind_name(job->kind));
    ask_for_resources(settings, job, command);
    add_option(command, "-A", settings->account);
    add_option(command, "-M", settings->mail);
    add_option(command, "-m", settings->mail ? "bea" : NULL);
    if (job->kind == BATCH_REPORT) {
        char *ids = batch_measuring_ids(batch, ",");
        add_option(command, "-hold_jid", ids);
        free(ids);
    }
    command_add_all(command, &settings->scheduler_words);
    add_script(batch, job, command);
}

static void wait_for_jobs(struct batch *batch)
{
    FOR_EACH (job, batch->jobs) {
        job->status = command_finish(job->client);
        job->client = NULL;
    }
}

const struct scheduler sge_scheduler = {
    .name = "Grid Engine",
    .client = "qsub",
    .canceller = "qdel",
    .log_infix = ".o",
    .log_suffix = "",
    .client_waits = true,
    .adapt = adapt,
    .write_command = write_command,
    .wait = wait_for_jobs,
};
