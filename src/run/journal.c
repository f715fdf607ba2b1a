#include "run/journal.h"

#include <unistd.h>

#include "base/clock.h"
#include "base/safe_file.h"
#include "results/result_file.h"
#include "run/progress.h"
#include "run/scheduler_job.h"

static const double writing_part = 0.02;

static char *make_new_name(void)
{
    char date[32];
    struct tm local;
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &local));
    const struct short_text id = scheduler_job_id();
    if (*id.text)
        return text_format("hpcurve-%s-%s.h5", date, id.text);
    return text_format("hpcurve-%s-%d.h5", date, (int)getpid());
}

bool journal_open(struct journal *journal, const struct run_settings *settings, struct error *error)
{
    *journal = (struct journal){
        .path = settings->output ? text_format("%s", settings->output) : make_new_name(),
        .start = clock_now(),
    };
    if (!safe_file_probe(journal->path, error))
        return false;
    if (!settings->force && access(journal->path, F_OK) == 0)
        return FAIL(error, ERROR_USAGE,
                    "%s exists; name another file, or pass --force to replace it", journal->path);
    return !settings->request.save || safe_file_probe(settings->request.save, error);
}

void journal_close(struct journal *journal)
{
    result_set_free(&journal->set);
    free(journal->path);
}

bool journal_save(struct journal *journal, struct error *error)
{
    if (journal->saved_rows == journal->set.rows.count)
        return true;
    const double start = clock_now();
    if (!result_file_write(journal->path, &journal->set, error))
        return false;
    journal->last_write_seconds = clock_now() - start;
    journal->seconds_writing += journal->last_write_seconds;
    for (; journal->saved_rows < journal->set.rows.count; journal->saved_rows++)
        progress_show_row(&journal->set, journal->saved_rows);
    return true;
}

bool journal_save_if_cheap(struct journal *journal, struct error *error)
{
    const double allowance = writing_part * (clock_now() - journal->start);
    return journal->seconds_writing + journal->last_write_seconds > allowance ||
           journal_save(journal, error);
}
