/* Keeping text as text inside HTML and XML. */
#include "report/markup.h"

#include "base/text.h"

#include <limits.h>

typedef const char *const escapes[UCHAR_MAX + 1];

static escapes text_escapes = {
    ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};

/* In JSON these occur only inside strings, and without a "<" nothing can end the element. */
static escapes json_escapes = {['&'] = "\\u0026", ['<'] = "\\u003c", ['>'] = "\\u003e"};

static ssize_t write_escaped(escapes table, const char *bytes, size_t length, FILE *out)
{
    size_t done = 0;
    for (size_t at = 0; at < length; at++) {
        const char *escape = table[(unsigned char)bytes[at]];
        if (escape) {
            fwrite(bytes + done, 1, at - done, out);
            fputs(escape, out);
            done = at + 1;
        }
    }
    fwrite(bytes + done, 1, length - done, out);
    return (ssize_t)length; /* a failure stays on `out`, for its owner to find */
}

void markup_text(const char *text, FILE *out)
{
    SCOPED(drop_text) char *printable = text ? text_printable(text, strlen(text)) : xstrdup("");
    write_escaped(text_escapes, printable, strlen(printable), out);
}

static ssize_t write_text(void *out, const char *bytes, size_t length)
{
    return write_escaped(text_escapes, bytes, length, out);
}

static ssize_t write_json(void *out, const char *bytes, size_t length)
{
    return write_escaped(json_escapes, bytes, length, out);
}

static FILE *open_stream(cookie_write_function_t *write, FILE *out)
{
    FILE *stream = fopencookie(out, "w", (cookie_io_functions_t){.write = write});
    if (!stream)
        out_of_memory();
    return stream;
}

FILE *markup_text_stream(FILE *out)
{
    return open_stream(write_text, out);
}

FILE *markup_json_stream(FILE *out)
{
    return open_stream(write_json, out);
}
