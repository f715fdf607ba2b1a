#include "run/launch_advice.h"

#include "base/range.h"
#include "run/scheduler_job.h"

static void advise(const struct job *job, const struct run_settings *settings, const char *problem,
                   int ranks_per_node, int cores_per_rank)
{
    if (job->world.rank != 0)
        return;
    if (scheduler_job_is_slurm())
        tell("%s; launch with: srun --ntasks-per-node=%d --cpus-per-task=%d %s", problem,
             ranks_per_node, cores_per_rank, settings->command_line);
    else
        tell("%s; launch with: mpirun --map-by ppr:%d:node:PE=%d %s", problem, ranks_per_node,
             cores_per_rank, settings->command_line);
}

/* Under Slurm the job may not have the whole node, so only what it was given is counted on. */
static int count_node_cores(const struct job *job, const struct side *side)
{
    const bool is_confined = scheduler_job_is_slurm() || job->limits.core_quota > 0;
    return (int)team_least(&job->world, is_confined ? side->node.cores : job->host.cores);
}

static void advise_on_gpus(const struct job *job, const struct run_settings *settings,
                           const struct side *side)
{
    const bool counts = job->node.rank == 0;
    const int idle = (int)team_total(&job->world, counts ? side->node.idle_gpus : 0);
    const int all = (int)team_total(&job->world, counts ? side->node.gpus : 0);
    const int per_node = (int)team_greatest(&job->world, side->node.gpus);
    const int cores = count_node_cores(job, side);
    char problem[MESSAGE_SIZE];
    TEXT_SET(problem, "%d of %d GPUs will be idle, since each needs a rank of its own", idle, all);
    if (idle > 0)
        advise(job, settings, problem, per_node, (int)larger(cores / per_node, 1));
}

static void advise_on_cores(const struct job *job, const struct run_settings *settings,
                            const struct side *side)
{
    const count_list *asked = &settings->threads;
    const int threads = asked->count ? (int)asked->items[asked->count - 1] : side->threads;
    const int owned = (int)team_least(&job->world, side->seat.cores);
    const int cores = count_node_cores(job, side);
    char problem[MESSAGE_SIZE];
    if (owned == 0)
        TEXT_SET(problem, "there are more ranks than cores, which slows the CPU side");
    else
        TEXT_SET(problem, "a rank has %s for %d threads, which slows the CPU side",
                 text_count(owned, "core").text, threads);
    if (threads > cores)
        TEXT_APPEND(problem, ", ", "and a node here offers only %d", cores);
    if (threads > owned)
        advise(job, settings, problem, (int)clamp(cores / threads, 1, job->node.size), threads);
}

void launch_advice_give(const struct job *job, const struct run_settings *settings)
{
    FOR_EACH (side, job->sides)
        if (side->backend->is_host)
            advise_on_cores(job, settings, side);
        else
            advise_on_gpus(job, settings, side);
}
