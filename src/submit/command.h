/* A shell command, built of quoted words, so that the line that is shown is the line that runs. */
#pragma once

#include "base/error.h"
#include "base/text.h"

__attribute__((format(printf, 2, 3))) void command_add(text_list *command, const char *format, ...);
void command_add_all(text_list *command, const text_list *words);
/* Sets a variable for the command; these come before its first word. */
void command_set(text_list *command, const char *name, const char *value);

void command_print(const text_list *command, FILE *stream);
/* Runs it on this program's streams, and returns its exit status. */
int command_execute(const text_list *command);

/* Starts it, and gives its standard output. */
FILE *command_start(const text_list *command);
/* Drops the rest of that output, and returns the exit status. */
int command_finish(FILE *output);

bool command_exists(const char *program);
