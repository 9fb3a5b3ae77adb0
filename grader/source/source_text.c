/* A source's text as a compiler needs it, however the file was saved. */
#include "source/source_text.h"

#include "base/clean_text.h"
#include "base/encoding.h"
#include "base/text.h"

static const char *stated_encoding;

void source_text_set_encoding(const char *encoding)
{
    stated_encoding = encoding;
}

/* Python and Ruby decode a file themselves if a comment in its first two lines says how. */
static bool declares_encoding(const char *code)
{
    for (int number = 0; number < 2; number++) {
        SCOPED(drop_text) char *line = xstrndup(code, strcspn(code, "\r\n"));
        if (*line == '#' && (strstr(line, "coding:") || strstr(line, "coding=")))
            return !strcasestr(line, "utf");
        code += strlen(line);
        code += strspn(code, "\r\n");
    }
    return false;
}

/* How many bytes at the start a compiler can read. */
static size_t readable_span(const char *code, size_t length)
{
    return declares_encoding(code) ? length : utf8_span(code, strnlen(code, length));
}

void source_text_clean(struct buffer *text)
{
    if (stated_encoding && !is_utf16(text->bytes, text->length) &&
        readable_span(buffer_text(text), text->length) < text->length)
        encoding_to_utf8(stated_encoding, text);
    clean_text(text);
}

/* Most compilers pass over any bytes in comments and strings, and then the error is another. */
static bool may_be_about_bytes(const char *error)
{
    return text_mentions(error, LIST("utf-8", "utf8", "codin", "decod", "unicode", "multibyte",
                                     "stray", "character", "\\x"));
}

char *source_text_advice(const struct bundle *bundle, const char *error)
{
    for (size_t i = 0; i < bundle->file_count && may_be_about_bytes(error); i++) {
        const struct bundle_file *file = &bundle->files[i];
        size_t span = file->is_source ? readable_span(file->bytes, file->length) : file->length;
        if (span == file->length)
            continue;
        size_t line = 1;
        for (size_t at = 0; at < span; at++)
            line += file->bytes[at] == '\n';
        if (stated_encoding)
            return xformat("%s is neither UTF-8 (see line %zu) nor %s; save it as UTF-8, or pass "
                           "the right --encoding",
                           file->given_name, line, stated_encoding);
        return xformat("%s is not UTF-8 (see line %zu); save it as UTF-8, or name its encoding "
                       "with --encoding, such as GBK or CP1251",
                       file->given_name, line);
    }
    return NULL;
}
