/* Hands the command line to one of the commands. */
#include <errno.h>

#include "base/text.h"
#include "cli/commands.h"
#include "config.h"

static const struct command {
    const char *name;
    command_function *function;
    const char *summary;
} commands[] = {
    {"run", command_run, "measure workloads; alone, or under mpirun or srun"},
    {"devices", command_devices, "list CPUs and GPUs, show which rank has which, and test them"},
    {"report", command_report, "say what result sets show: break-even, cost, sick nodes"},
    {"plot", command_plot, "draw the curves of result sets"},
    {"compare", command_compare, "find what got faster, slower or wrong since a reference"},
    {"submit", command_submit, "send a run to Slurm or Grid Engine"},
    {"predict", command_predict, "apply a trained network to a table"},
};

static enum exit_status print_help(void)
{
    puts("Usage: hpcurve COMMAND [ARGUMENT...]\n"
         "Measures checked work on a cluster's CPUs and GPUs, and compares them.\n\nCommands:");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        printf("  %-10s%s\n", commands[i].name, commands[i].summary);
    puts("\n'hpcurve COMMAND --help' lists a command's options; --version prints the version.");
    return EXIT_PASSED;
}

static enum exit_status dispatch(int argc, char **argv)
{
    const char *name = argv[0];
    if (text_equal(name, "--help") || text_equal(name, "-h") || text_equal(name, "help"))
        return print_help();
    if (text_equal(name, "--version")) {
        puts(PACKAGE_STRING);
        return EXIT_PASSED;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (text_equal(name, commands[i].name))
            return commands[i].function(argc, argv);
    tell("unknown command '%s'; see 'hpcurve --help'", name);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        tell("name a command, such as 'hpcurve run --preset quick'; see 'hpcurve --help'");
        return EXIT_USAGE;
    }
    const enum exit_status status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        tell("cannot write to standard output: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return status;
}
