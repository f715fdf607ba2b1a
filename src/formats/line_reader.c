#include "formats/line_reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t\r\n";
static const char byte_order_mark[] = "\xef\xbb\xbf";

bool line_reader_open(struct line_reader *reader, const char *path, struct error *error)
{
    *reader = (struct line_reader){.path = path, .error = error, .stream = fopen(path, "re")};
    return reader->stream || FAIL(error, ERROR_USAGE, "%s: %s", path, strerror(errno));
}

void line_reader_close(struct line_reader *reader)
{
    fclose(reader->stream);
    free(reader->line);
}

bool line_reader_next(struct line_reader *reader)
{
    while (!failed(reader->error)) {
        const ssize_t length = getline(&reader->line, &reader->capacity, reader->stream);
        reader->word = reader->rest = reader->line;
        if (length < 0)
            return ferror(reader->stream) &&
                   FAIL(reader->error, ERROR_USAGE, "%s: %s", reader->path, strerror(errno));
        if (reader->line_number++ == 0 && strstr(reader->line, byte_order_mark) == reader->line)
            reader->rest += strlen(byte_order_mark);
        if (strlen(reader->line) != (size_t)length)
            return line_reader_fail(reader, "this is not text; unpack it, or save it as UTF-8");
        reader->rest += strspn(reader->rest, blanks);
        if (*reader->rest)
            return true;
    }
    return false;
}

char *line_reader_word(struct line_reader *reader)
{
    reader->word = reader->rest + strspn(reader->rest, blanks);
    reader->rest = reader->word + strcspn(reader->word, blanks);
    if (*reader->rest)
        *reader->rest++ = '\0';
    return *reader->word ? reader->word : NULL;
}

bool line_reader_fail(struct line_reader *reader, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return FAIL(reader->error, ERROR_USAGE, "%s:%lld:%d: %s", reader->path,
                (long long)reader->line_number, (int)(reader->word - reader->line) + 1, message);
}
