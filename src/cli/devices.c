/* hpcurve devices */
#include "base/option_values.h"
#include "cli/commands.h"
#include "run/inventory.h"

struct devices_settings {
    text_list backends;
    bool share_gpu;
};

#define FIELD(parser, field) OPTION_FIELD(parser, struct devices_settings, field)

static const struct option_spec options[] = {
    {"backend", "NAME,...", "cpu, cuda; one that is named must have a device (default: all found)",
     FIELD(option_names, backends)},
    {"share-gpu", NULL, "place the ranks as 'run --share-gpu' does", FIELD(option_flag, share_gpu)},
    {0},
};

static const char usage[] =
    "Usage: [mpirun ...] hpcurve devices [OPTION...]\n"
    "Lists each host's CPU and GPUs, shows which rank has which, and tests each with a checked\n"
    "vector addition. Exit status: 0 all passed; 1 one did not; 2 bad usage.";

static void list_devices(const struct team *world, const struct devices_settings *settings,
                         struct error *error)
{
    struct job job;
    if (job_join(&job, world, &settings->backends, settings->share_gpu, error))
        inventory_print(&job, stdout, error);
    job_leave(&job);
}

enum exit_status command_devices(int argc, char **argv)
{
    const struct team world = team_start();
    struct devices_settings settings = {0};
    struct option_group group = {"Options", options, &settings, 0};
    struct command_line line = {.usage = usage, .groups = &group, .group_count = 1};
    struct error error = {0};
    if (options_parse(&line, argc, argv, &error) && line.operand_count > 0)
        FAIL(&error, ERROR_USAGE, "devices takes no '%s'; see 'hpcurve devices --help'",
             line.operands[0]);
    if (team_agree(&world, &error) && !line.wants_help)
        list_devices(&world, &settings, &error);
    if (world.rank == 0 && line.wants_help && !failed(&error))
        options_print_help(&line, stdout);

    const enum exit_status status =
        world.rank == 0 ? error_report(&error) : error_exit_status(&error);
    text_list_free(&settings.backends);
    team_finish();
    return status;
}
