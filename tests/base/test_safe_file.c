/* Files that are replaced whole or not at all. Each test must leave its folder empty. */
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/safe_file.h"
#include "base/text.h"
#include "unit.h"

static char folder[64];

static int enter_folder(void **state)
{
    TEXT_SET(folder, "/tmp/hpcurve-test-XXXXXX");
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int leave_folder(void **state)
{
    unlink("file");
    return rmdir(folder);
}

static void expect_contents(const char *expected)
{
    char text[32] = "";
    FILE *stream = fopen("file", "r");
    assert_non_null(stream);
    assert_non_null(fgets(text, sizeof text, stream));
    fclose(stream);
    assert_string_equal(text, expected);
}

static struct safe_file begin(const char *text)
{
    struct safe_file file;
    assert_true(safe_file_open(&file, "file", &(struct error){0}));
    fputs(text, file.stream);
    return file;
}

static void write_old_file(void)
{
    struct safe_file file = begin("old");
    assert_true(safe_file_commit(&file, &(struct error){0}));
}

static void the_old_contents_stay_until_the_commit(void **state)
{
    write_old_file();
    struct safe_file file = begin("new");
    fflush(file.stream);
    expect_contents("old");
    assert_true(safe_file_commit(&file, &(struct error){0}));
    expect_contents("new");
}

static void an_earlier_error_keeps_the_old_file(void **state)
{
    write_old_file();
    struct safe_file file = begin("new");
    assert_false(safe_file_commit(&file, &(struct error){ERROR_FAILURE, "earlier"}));
    expect_contents("old");
}

static void a_failed_write_keeps_the_old_file(void **state)
{
    struct rlimit usual;
    struct error error = {0};
    write_old_file();
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    struct safe_file file = begin("more than the limit");
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    const bool is_written = safe_file_commit(&file, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(is_written);
    assert_non_null(strstr(error.message, "file: File too large"));
    expect_contents("old");
}

static void probing_leaves_nothing(void **state)
{
    assert_true(safe_file_probe("file", &(struct error){0}));
    assert_int_not_equal(access("file", F_OK), 0);
    assert_false(safe_file_probe("no/folder", &(struct error){0}));
    assert_false(safe_file_probe(".", &(struct error){0}));
}

static void other_paths_to_one_file_are_recognised(void **state)
{
    assert_true(safe_file_is_same("file", "./file"));
    assert_false(safe_file_is_same("file", "other"));
    write_old_file();
    assert_int_equal(symlink("file", "link"), 0);
    assert_true(safe_file_is_same("link", "file"));
    unlink("link");
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_old_contents_stay_until_the_commit),
        IN_FOLDER(an_earlier_error_keeps_the_old_file),
        IN_FOLDER(a_failed_write_keeps_the_old_file),
        IN_FOLDER(probing_leaves_nothing),
        IN_FOLDER(other_paths_to_one_file_are_recognised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
