/* Words a recommendation and the lines to paste, for the page and for a proposal. */
#pragma once

#include "analysis/findings.h"
#include "report/render/document.h"
#include "report/render/phrase.h"

struct phrase name_case(const struct row *row); /* "melt", or "solve, double" */
/* "melt at size = 40", or "melt at size = 40 for each rank" */
struct phrase name_work(const struct findings *findings, const struct scaling_study *study);
struct short_text name_count(enum scaling_unit unit, int64_t count); /* "4 nodes" */
struct short_text name_percentage(double part);                      /* "85%" */

struct phrase name_rival(const struct recommendation *recommendation,
                         const struct choice *choice); /* "4 CPU nodes" */
/* "the GPU queue, 1 node", or where there is no rival "4 nodes". */
struct phrase name_best_choice(const struct recommendation *recommendation);
/* What to add to a claim about speed that whole runs are far from bearing out; or "". */
const char *name_clock(const struct recommendation *recommendation);

/* Why it is not firm. */
struct phrase name_obstacle(const struct recommendation *recommendation);

/* Its lead, and what that rests on. */
void recommendation_write(const struct findings *findings,
                          const struct recommendation *recommendation, struct document *document);

/* The scheduler's lines for its first choice, unless that is in doubt. The caller frees them. */
text_list recommendation_job_lines(const struct recommendation *recommendation);
/* Those lines, and their margins; as a whole script, with the command, if `has_command`. */
void recommendation_write_job(const struct recommendation *recommendation, bool has_command,
                              struct document *document);

struct phrase verdict_on_disagreement(const struct disagreement *disagreement);
/* What the answers were not held against. */
void answers_write_doubts(const struct findings *findings, struct document *document);
