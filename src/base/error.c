#include "base/error.h"

#include <ctype.h>

void error_record(struct error *error, enum error_kind kind, const char *format, ...)
{
    if (failed(error))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = kind;
}

void error_add_context(struct error *error, const char *format, ...)
{
    if (!failed(error))
        return;
    char context[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);

    const struct error bare = *error;
    error->kind = ERROR_NONE;
    error_record(error, bare.kind, "%s: %s", context, bare.message);
}

void tell(const char *format, ...)
{
    char line[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    /* Messages quote users' files, whose bytes must not break the line or drive the terminal. */
    for (char *letter = line; *letter; letter++)
        if (iscntrl((unsigned char)*letter))
            *letter = ' ';
    fprintf(stderr, "hpcurve: %s\n", line);
}

enum exit_status error_exit_status(const struct error *error)
{
    if (!failed(error))
        return EXIT_PASSED;
    return error->kind == ERROR_USAGE ? EXIT_USAGE : EXIT_FAILED;
}

enum exit_status error_report(const struct error *error)
{
    if (failed(error))
        tell("%s", error->message);
    return error_exit_status(error);
}
