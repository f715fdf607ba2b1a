/* Puts the findings into the plain sentences that open a report. */
#pragma once

#include "analysis/document.h"
#include "analysis/findings.h"
#include "analysis/naming.h"

/* Adds paragraphs, items, details and warnings, and nothing else. */
void verdict_write(const struct findings *findings, struct document *document);

/* "the GPU is faster from ...", where `better` is "faster" or "cheaper". */
struct phrase verdict_on_break_even(const struct row *row, struct break_even found,
                                    const char *better);

/* These are whole sentences. */
struct phrase verdict_on_scaling(const struct study *study);
struct phrase verdict_on_suspect(const struct suspect *suspect);
