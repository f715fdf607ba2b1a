/* Parses a command line, and prints its help, from tables of options. */
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "base/error.h"
#include "base/text.h"

struct option_spec;

/* Stores the option's text in its field. Those for common types are in option_values.h. */
typedef bool option_parser(const struct option_spec *spec, const char *text, void *field,
                           struct error *error);

struct option_spec {
    const char *name;
    const char *argument; /* as help shows it; NULL for a flag */
    const char *help;
    option_parser *parse;
    size_t offset;              /* of the field in the group's settings */
    const char *const *choices; /* the words allowed, ended by NULL */
    char letter;
};

/* The part of a table row that says where the value goes. */
#define OPTION_FIELD(parser, type, field) .parse = (parser), .offset = offsetof(type, field)

struct option_group {
    const char *title;
    const struct option_spec *specs; /* ended by a row without a name */
    void *settings;
    const char *last_given; /* set by parsing: the name of an option of this group, or NULL */
};

struct command_line {
    const char *usage; /* what help prints above the options */
    struct option_group *groups;
    size_t group_count;
    /* Set by parsing. The operands point into argv. */
    bool wants_help;
    char **operands;
    int operand_count;
};

/* argv[0] is the command's name. Options may follow operands; argv is reordered to that end. */
bool options_parse(struct command_line *line, int argc, char **argv, struct error *error);
void options_print_help(const struct command_line *line, FILE *stream);
