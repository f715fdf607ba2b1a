/* What differs between the schedulers: how a job is asked for, and how its end is learnt. */
#pragma once

#include "submit/batch.h"
#include "submit/command.h"

struct scheduler {
    const char *name, *client, *canceller;
    const char *log_infix, *log_suffix; /* around the id, in the name of a job's log */
    bool client_waits;                  /* under --wait, the client ends with the job's status */

    /* Bends a job to what the scheduler can grant, or refuses it. May be NULL. */
    void (*adapt)(const struct submit_settings *settings, struct batch_job *job,
                  struct error *error);
    /* Adds the client and all its arguments. Unless interactive, it prints the job's id. */
    void (*write_command)(const struct batch *batch, const struct batch_job *job,
                          text_list *command);
    /* Returns once every job has its status. */
    void (*wait)(struct batch *batch);
};

extern const struct scheduler slurm_scheduler, sge_scheduler;
