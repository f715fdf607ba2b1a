#include "run/scheduler_job.h"

/* Grid Engine sets its task id to "undefined" outside an array. */
static long long number_in(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value >= '0' && *value <= '9' ? strtoll(value, NULL, 10) : -1;
}

struct short_text scheduler_job_id(void)
{
    static const char *const variables[][2] = {
        {"SLURM_ARRAY_JOB_ID", "SLURM_ARRAY_TASK_ID"},
        {"SLURM_JOB_ID", "SLURM_ARRAY_TASK_ID"},
        {"JOB_ID", "SGE_TASK_ID"},
    };
    struct short_text id = {""};
    for (size_t i = 0; i < COUNT_OF(variables) && !*id.text; i++)
        for (int part = 0; part < 2 && number_in(variables[i][part]) >= 0; part++)
            TEXT_APPEND(id.text, ".", "%lld", number_in(variables[i][part]));
    return id;
}

bool scheduler_job_is_slurm(void)
{
    return number_in("SLURM_JOB_ID") >= 0;
}
