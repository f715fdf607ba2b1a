/* make-manual man|bash: copies its input, with the tables in place of the line that asks for them.
 * It runs during the build, so it starts no MPI and opens no device. */
#include "manual/manual.h"

int main(int argc, char **argv)
{
    if (argc != 2 || !(text_equal(argv[1], "man") || text_equal(argv[1], "bash"))) {
        tell("usage: make-manual man|bash <TEMPLATE");
        return EXIT_USAGE;
    }
    void (*const print_tables)(void) =
        text_equal(argv[1], "man") ? man_page_print_commands : completion_print_tables;
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0)
        if (strstr(line, "@TABLES@"))
            print_tables();
        else
            fputs(line, stdout);
    free(line);
    return fflush(stdout) != 0 || ferror(stdout) || ferror(stdin) ? EXIT_FAILED : EXIT_PASSED;
}
