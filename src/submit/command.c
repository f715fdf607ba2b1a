#include "submit/command.h"

#include <sys/wait.h>

void command_add(text_list *command, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *word = text_format_list(format, values);
    va_end(values);
    APPEND(*command, text_shell_word(word));
    free(word);
}

void command_add_all(text_list *command, const text_list *words)
{
    FOR_EACH (word, *words)
        APPEND(*command, text_shell_word(*word));
}

void command_set(text_list *command, const char *name, const char *value)
{
    char *word = text_shell_word(value);
    APPEND(*command, text_format("%s=%s", name, word));
    free(word);
}

void command_print(const text_list *command, FILE *stream)
{
    char *line = text_join(command, " ");
    fprintf(stream, "%s\n", line);
    free(line);
}

static int exit_status_of(int wait_status)
{
    return wait_status >= 0 && WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : EXIT_FAILED;
}

int command_execute(const text_list *command)
{
    char *line = text_join(command, " ");
    const int status = system(line); /* NOLINT(cert-env33-c): every word is quoted */
    free(line);
    return exit_status_of(status);
}

/* popen fails only for want of memory, processes or descriptors. */
FILE *command_start(const text_list *command)
{
    char *line = text_join(command, " ");
    FILE *output = popen(line, "re"); /* NOLINT(cert-env33-c): every word is quoted */
    free(line);
    return memory_require(output);
}

int command_finish(FILE *output)
{
    while (fgetc(output) != EOF)
        continue;
    return exit_status_of(pclose(output));
}

bool command_exists(const char *program)
{
    text_list command = {0};
    command_add(&command, "command");
    command_add(&command, "-v");
    command_add(&command, "%s", program);
    const int status = command_finish(command_start(&command));
    text_list_free(&command);
    return status == 0;
}
