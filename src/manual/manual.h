/* Writes the parts of the man page and of the bash completion that come from the program's tables.
 */
#pragma once

#include "workloads/workload.h"

void man_page_print_commands(void);
void completion_print_tables(void);

/* The back ends that the manual speaks of, ended by NULL. */
extern const char *const manual_backends[];

/* Adds the names of the workload's variants on a back end; none if that is not built. */
void variants_include(text_list *names, const struct workload *workload, const char *backend_name);
