/* The options of `hpcurve submit`, with the site's defaults filled in. */
#pragma once

#include "base/option_values.h"

enum scheduler_kind { SCHEDULER_SLURM, SCHEDULER_SGE, SCHEDULER_UNKNOWN };

/* Zero or NULL where neither the user nor the site chose. */
struct submit_settings {
    enum scheduler_kind scheduler;
    count_list nodes; /* ascending, and never empty */
    int64_t ranks_per_node, gpus_per_node, cores_per_node;
    double seconds;
    const char *queue, *cpu_queue, *gpu_queue, *account, *mail;
    const char *parallel_environment, *gpu_resource;
    text_list scheduler_words;
    bool wait, dry_run, interactive, wants_help;

    bool has_cpu_job, has_gpu_job;
    char **run_words; /* what follows "--" in argv */
    int run_word_count;
};

command_line_describer submit_settings_describe;

/* The settings are to be freed even after an error. Help is printed here. */
bool submit_settings_parse(struct submit_settings *settings, int argc, char **argv,
                           struct error *error);
void submit_settings_free(struct submit_settings *settings);
