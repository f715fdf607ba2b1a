/* hpcurve submit */
#include "cli/commands.h"
#include "submit/submission.h"

enum exit_status command_submit(int argc, char **argv)
{
    struct submit_settings settings;
    struct error error = {0};
    const bool is_usable = submit_settings_parse(&settings, argc, argv, &error);
    const enum exit_status status =
        is_usable && !settings.wants_help ? submission_run(&settings) : error_report(&error);
    submit_settings_free(&settings);
    return status;
}
