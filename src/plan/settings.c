#include "plan/settings.h"

#include <math.h>

#include "machine/devices/backend_registry.h"
#include "machine/devices/device_choice.h"
#include "plan/feeding.h"
#include "plan/settings_check.h"
#include "plan/workload_choice.h"

const char *const host_load_words[] = {"idle", "busy", NULL};
const char *const gpu_wait_words[] = {"spin", "block", NULL};
const char *const preset_words[] = {"quick", "standard", "classic", NULL};
const char *const each_words[] = {"node", "gpu", "pair", NULL};
static const char *const precision_words[] = {"single", "double", NULL};

#define FIELD(parser, field) OPTION_FIELD(parser, struct run_settings, field)

static const struct option_spec options[] = {
    {"output", "FILE", "the result set (default: a new name from the date and job id)",
     FIELD(option_text, output), .letter = 'o'},
    {"force", NULL, "replace the result set if it exists", FIELD(option_flag, force)},
    {"resume", NULL, "run only what the result set lacks; start afresh if there is none",
     FIELD(option_flag, resume)},
    {"time-limit", "TIME", "stop cleanly before this has passed: 90s, 30m, 2h, 1:30:00, 1-12:00:00",
     FIELD(option_duration, time_limit)},
    {"preset", "NAME",
     "quick (under a minute), standard (the default; 5 to 15 minutes) or classic (the historic "
     "sweeps)",
     FIELD(option_choice, request.preset), .choices = preset_words},
    {"backend", "NAME,...",
     BACKEND_NAMES_TEXT
     "; or cpu+cuda and cpu+opencl for both at once (default: cpu, and cuda where there is a GPU)",
     FIELD(option_names, backends), .choices = backend_names_and_pairs},
    {"opencl-device", "WHICH", OPENCL_DEVICE_HELP, FIELD(option_text, opencl_device)},
    {"variant", "NAME,...",
     "how the work is done, or 'all' (default: the library's and hpcurve's fastest)",
     FIELD(option_names, variants)},
    {"precision", "NAME,...", "single, double", FIELD(option_choices, request.precisions),
     .choices = precision_words},
    {"sizes", "LIST", "the sizes of the one workload named: 8,16,64 or 1024:9216:1024",
     FIELD(option_counts, request.sizes)},
    {"threads", "N,...", "threads per CPU rank (default: the cores that the rank owns)",
     FIELD(option_counts, threads)},
    {"gpus", "N,...", "how many of the job's GPUs work together (default: all)",
     FIELD(option_counts, gpus)},
    {"require-gpus", "N", "fail unless the job finds this many GPUs in all",
     FIELD(option_whole, required_gpus)},
    {"require-nodes", "N",
     "fail unless this many nodes are measured, with a rank at each GPU of --require-gpus",
     FIELD(option_count, required_nodes)},
    {"each", "UNIT",
     "node or gpu: run on every one separately and at once, with a row for each; pair: run "
     "'network' between every two nodes",
     FIELD(option_choice, each), .choices = each_words},
    {"duration", "TIME",
     "a burn-in: keep gemm, or the workloads named, going on each GPU, or else each node, for so "
     "long in all, and check every pass",
     FIELD(option_duration, duration)},
    {"unit-timeout", "TIME",
     "with --each, fail a unit whose trial takes longer (default: 30 s more than ten times what "
     "half of the units needed)",
     FIELD(option_duration, unit_timeout)},
    {"share-gpu", NULL, "let every rank use a GPU although they outnumber the GPUs",
     FIELD(option_flag, share_gpu)},
    {"host-load", "LOAD,...",
     "idle (the default), or busy: time a GPU while all of the job's cores compute",
     FIELD(option_choices, host_loads), .choices = host_load_words},
    {"gpu-wait", "WAY,...",
     "how the host waits for a GPU: spin (the default), or block, which frees the core",
     FIELD(option_choices, gpu_waits), .choices = gpu_wait_words},
    {"split", "SHARE",
     "the device's share of the work in cpu+cuda or cpu+opencl, from 0 to 1 (default: by their "
     "measured rates)",
     FIELD(option_real, split)},
    {"repeats", "N", "timed repeats (default: until the median is steady)",
     FIELD(option_count, repeats)},
    {"refine", NULL, "then measure more sizes around each break-even, until it is known to 10%",
     FIELD(option_flag, refine)},
    {"energy", NULL, "measure energy at every size, which takes up to a second more for each",
     FIELD(option_flag, energy)},
    {"seed", "N", "of the generated data (default: 1)", FIELD(option_whole, request.seed)},
    {"label", "TEXT", "a name for these rows in reports and plots", FIELD(option_text, label)},
    {"input", "FILE", "your own data instead of generated data", FIELD(option_text, request.input)},
    {"save", "FILE", "where the checked answer goes; implies --once",
     FIELD(option_text, request.save)},
    {"once", NULL, "one checked pass instead of a race, on the GPUs if there are any and it fits",
     FIELD(option_flag, once)},
    {0},
};

static const char usage[] =
    "Usage: [mpirun ...] hpcurve run [WORKLOAD...] [OPTION...]\n"
    "Times and checks the workloads, and writes a result set. They are solve, fft and train (the\n"
    "default); keysearch and elementwise; and the ceilings gemm, stream, transfer and network.\n"
    "'hpcurve run program --command TEXT', without a launcher, times a program of your own.\n"
    "Exit status: 0 all passed; 1 something was wrong or failed, or nothing ran; 2 bad usage;\n"
    "3 stopped early by a signal or a time limit, and --resume will go on from there.";

/* Group 0 is the runner's, and group i + 1 that of workload i. */
struct command_line run_settings_describe(struct option_group *groups)
{
    size_t count = 0;
    groups[count++] = (struct option_group){.title = "Options", .specs = options};
    for (const struct workload *const *workload = workloads; *workload; workload++)
        groups[count++] =
            (struct option_group){.title = (*workload)->name, .specs = (*workload)->options};
    return (struct command_line){.usage = usage, .groups = groups, .group_count = count};
}

static struct command_line make_command_line(struct run_settings *settings,
                                             struct option_group *groups)
{
    const struct command_line line = run_settings_describe(groups);
    groups[0].settings = settings;
    for (int i = 0; workloads[i]; i++) {
        groups[i + 1].settings = memory_allocate(1, workloads[i]->settings_size);
        APPEND(settings->workload_settings, groups[i + 1].settings);
    }
    return line;
}

void run_settings_print_help(FILE *stream)
{
    struct option_group groups[MOST_OPTION_GROUPS];
    const struct command_line line = run_settings_describe(groups);
    options_print_help(&line, stream);
}

static void list_sweeps(struct run_settings *settings, int index, struct error *error)
{
    const struct workload *workload = workloads[index];
    const struct request *request = &settings->request;
    if ((request->input || request->save) && !workload->steps->save) {
        FAIL(error, ERROR_USAGE, "%s takes no --input or --save", workload->name);
        return;
    }
    const size_t first = settings->sweeps.count;
    workload->list_sweeps(request, settings->workload_settings.items[index], &settings->sweeps,
                          error);
    for (size_t i = first; i < settings->sweeps.count; i++)
        settings->sweeps.items[i].workload = workload;
}

static void imply_units(struct run_settings *settings)
{
    settings->request.is_of_pairs = settings->each == EACH_PAIR;
    bool has_pairs = false;
    for (int i = 0; workloads[i]; i++)
        has_pairs |= workloads[i]->implies_pairs &&
                     workloads[i]->implies_pairs(settings->workload_settings.items[i]);
    settings->is_each_implied =
        settings->each == EACH_NONE && (has_pairs || settings->duration > 0);
    if (settings->is_each_implied)
        settings->each = EACH_NODE;
}

static bool has_one_problem(const sweep_list *sweeps)
{
    return sweeps->count == 1 && sweeps->items[0].sizes.count == 1;
}

bool run_settings_read_options(struct run_settings *settings, int argc, char **argv,
                               struct error *error)
{
    *settings = (struct run_settings){
        .request = {.preset = PRESET_STANDARD, .seed = 1},
        .each = EACH_NONE,
        .label = "",
        .split = NAN,
    };
    for (int i = 0; i < argc; i++)
        APPEND(settings->arguments, text_format("%s", argv[i]));
    struct option_group groups[MOST_OPTION_GROUPS];
    struct command_line line = make_command_line(settings, groups);
    if (!options_parse(&line, argc, argv, error))
        return false;
    settings->wants_help = line.wants_help;
    if (settings->wants_help)
        return true;

    settings->once |= settings->request.save != NULL;
    count_list_normalise(&settings->threads);
    count_list_normalise(&settings->gpus);
    settings->chosen_workloads = workload_choice_read(&line, settings->duration > 0, error);
    settings->runs_program = workload_choice_has_program(settings->chosen_workloads);
    settings->request.output = settings->output;
    if (settings->runs_program)
        settings_check_program(settings, &groups[0], error);
    imply_units(settings);
    settings_check(settings, error);
    return !failed(error);
}

bool run_settings_list_sweeps(struct run_settings *settings, struct error *error)
{
    for (int i = 0; workloads[i] && !failed(error); i++)
        if (settings->chosen_workloads & 1U << i)
            list_sweeps(settings, i, error);
    if (settings->request.save && !has_one_problem(&settings->sweeps))
        FAIL(error, ERROR_USAGE, "--save keeps one answer; ask for one size, case and precision");
    settings_check_sweeps(settings, error);
    return !failed(error);
}

bool run_settings_parse(struct run_settings *settings, int argc, char **argv, struct error *error)
{
    return run_settings_read_options(settings, argc, argv, error) &&
           (settings->wants_help || run_settings_list_sweeps(settings, error));
}

void run_settings_free(struct run_settings *settings)
{
    sweep_list_free(&settings->sweeps);
    for (size_t i = 0; i < settings->workload_settings.count; i++) {
        if (workloads[i]->free_settings)
            workloads[i]->free_settings(settings->workload_settings.items[i]);
        free(settings->workload_settings.items[i]);
    }
    free(settings->workload_settings.items);
    free(settings->request.sizes.items);
    free(settings->threads.items);
    free(settings->gpus.items);
    text_list_free(&settings->arguments);
    text_list_free(&settings->backends);
    text_list_free(&settings->variants);
}
