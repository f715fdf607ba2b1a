/* Strings, quantities in words, and error messages. */
#include <wordexp.h>

#include "base/error.h"
#include "base/text.h"
#include "unit.h"

static void appending_separates_and_cuts(void **state)
{
    char text[8] = "";
    TEXT_APPEND(text, ", ", "%d", 12);
    assert_string_equal(text, "12");
    TEXT_APPEND(text, ", ", "%s", "abcdef");
    TEXT_APPEND(text, ", ", "more");
    assert_string_equal(text, "12, abc");
}

static void a_shell_reads_quoted_words_back(void **state)
{
    const char *const words[] = {"plain-1.h5", "", "a b", "it's", "$HOME`x`\\\"", "*", "~", "a\nb"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        char *quoted = text_shell_word(words[i]);
        wordexp_t read;
        assert_int_equal(wordexp(quoted, &read, WRDE_NOCMD), 0);
        assert_int_equal(read.we_wordc, 1);
        assert_string_equal(read.we_wordv[0], words[i]);
        assert_int_equal(text_equal(quoted, words[i]), i == 0);
        wordfree(&read);
        free(quoted);
    }
}

static void expect_text(struct short_text words, const char *expected)
{
    assert_string_equal(words.text, expected);
}

static void quantities_get_units_and_three_digits(void **state)
{
    expect_text(text_bytes(1.5 * (1 << 30)), "1.50 GiB");
    expect_text(text_seconds(0.01234), "12.3 ms");
    expect_text(text_number(0.012345), "0.0123");
    expect_text(text_number(45678.2), "45678");
    expect_text(text_count(1, "core"), "1 core");
    expect_text(text_count(0, "core"), "0 cores");
}

static void the_first_error_stays_and_gains_context(void **state)
{
    struct error error = {0};
    error_add_context(&error, "nothing");
    assert_int_equal(error_exit_status(&error), 0);
    assert_false(FAIL(&error, ERROR_FAILURE, "first %d", 1));
    FAIL(&error, ERROR_USAGE, "second");
    error_add_context(&error, "%s", "a.mtx");
    assert_string_equal(error.message, "a.mtx: first 1");
    assert_int_equal(error_exit_status(&error), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(appending_separates_and_cuts),
        cmocka_unit_test(a_shell_reads_quoted_words_back),
        cmocka_unit_test(quantities_get_units_and_three_digits),
        cmocka_unit_test(the_first_error_stays_and_gains_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
