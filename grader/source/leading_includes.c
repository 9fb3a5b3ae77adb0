/*
 * The opening lines of a C or C++ source.
 *
 * Stopping early only costs time, so whatever is unusual ends the opening.
 */
#include "source/leading_includes.h"

#include "base/path.h"
#include "base/text.h"
#include "source/imports.h"

enum { LONGEST_HEADER = 16 * 1024, MOST_CUTS = 128 };

/* Just past the line end, taking in the lines that a backslash joins to this one. */
static const char *line_end(const char *line)
{
    for (const char *end = line; (end = strchr(end, '\n')); end++) {
        const char *last = end;
        while (last > line && last[-1] != '\n' && is_blank(last[-1]))
            last--;
        if (last == line || last[-1] != '\\')
            return end + 1;
    }
    return line + strlen(line);
}

/* It stops at a comment with a backslash, which may join lines in a way that ends it elsewhere. */
static const char *skip_comments(const char *code)
{
    struct token token = token_next(language_of_header("a.h"), code);
    while (token.kind == TOKEN_COMMENT && !memchr(token.text, '\\', token.length))
        token = token_next(language_of_header("a.h"), token.text + token.length);
    return token.text;
}

bool leading_includes_start_with(const char *code, const char *header)
{
    bool quoted = false;
    SCOPED(drop_text)
    char *name = imports_header_at(language_of_header("a.h"), skip_comments(code), &quoted);
    return name && text_is(name, header);
}

/* If `text` starts with this whole word, after blanks, what follows it; else NULL. */
static const char *after_word(const char *text, const char *word)
{
    text += strspn(text, " \t");
    if (!text_starts(text, word))
        return NULL;
    text += strlen(word);
    return is_word_char(*text) ? NULL : text + strspn(text, " \t");
}

static bool starts_with_any(const char *text, const char *const *words)
{
    EACH (word, words) {
        if (after_word(text, *word))
            return true;
    }
    return false;
}

static bool mentions_any(const char *line, const char *const *names)
{
    EACH (name, names) {
        if (strstr(line, path_name(*name)))
            return true;
    }
    return false;
}

/* Whether the line means the same in a header, and leaves no comment or string open. */
static bool can_move(const char *line, const char *const *own_files)
{
    for (const char *comment = line; (comment = strstr(comment, "/*")); comment++) {
        if (!strstr(comment + 2, "*/"))
            return false;
    }
    return !mentions_any(line, own_files) && !mentions_any(line, LIST("R\"", "??"));
}

/* The pragmas that may be said twice. Not `pack`, say, nor `push_options`. */
static bool is_repeatable(const char *pragma)
{
    const char *for_gcc = after_word(pragma, "GCC");
    const char *diagnostic = for_gcc ? after_word(for_gcc, "diagnostic") : NULL;
    if (diagnostic)
        return after_word(diagnostic, "ignored") != NULL;
    return for_gcc ? starts_with_any(for_gcc, LIST("optimize", "optimization", "target"))
                   : starts_with_any(pragma, LIST("comment", "warning", "region", "endregion"));
}

/* The header marks each pragma that it reaches, so the replay needs none of its conditions. */
static void add_pragma(struct leading_includes *opening, const char *line)
{
    size_t mark = opening->header.length;
    buffer_format(&opening->header, "#define __opening_pragma_%zu\n", mark);
    buffer_format(&opening->replay, "#ifdef __opening_pragma_%zu\n%s\n#endif\n", mark, line);
}

/* A source that includes itself, or may, needs its opening each time. */
static bool may_include_itself(const char *code, const char *name)
{
    for (const char *hash = code; (hash = strchr(hash, '#')); hash++) {
        const char *wanted = after_word(hash + 1, "include");
        SCOPED(drop_text) char *line = wanted ? xstrndup(wanted, strcspn(wanted, "\n")) : NULL;
        if (line && ((*line != '<' && *line != '"') || strstr(line, path_name(name))))
            return true;
    }
    return false;
}

struct reading {
    int depth;         /* of #if */
    bool has_included; /* since the last cut */
};

/* False if the opening ends before this line. */
static bool add_directive(struct leading_includes *opening, struct reading *reading,
                          const char *line)
{
    const char *directive = line + 1;
    const char *pragma = after_word(directive, "pragma");
    if (after_word(directive, "include"))
        reading->has_included = true;
    else if (pragma && is_repeatable(pragma))
        add_pragma(opening, line);
    else if (starts_with_any(directive, LIST("if", "ifdef", "ifndef")))
        reading->depth++;
    else if (reading->depth && after_word(directive, "endif"))
        reading->depth--;
    else if (!starts_with_any(directive, LIST("define", "undef", "else", "elif")))
        return false;
    buffer_format(&opening->header, "%s\n", line);
    return after_word(directive, "define") ||
           !mentions_any(line, LIST("__INCLUDE_LEVEL__", "__LINE__", "__FILE", "__BASE_FILE__"));
}

void leading_includes_read(const char *code, const char *const *own_files,
                           struct leading_includes *opening)
{
    if (may_include_itself(code, own_files[0]))
        return;
    struct reading reading = {0};
    for (const char *at = skip_comments(code); *at == '#'; at = skip_comments(at)) {
        const char *end = line_end(at);
        SCOPED(drop_text) char *whole = xstrndup(at, (size_t)(end - at));
        const char *line = text_trim(whole);
        if (text_ends(line, "\\") || !can_move(line, own_files) ||
            !add_directive(opening, &reading, line) || opening->header.length > LONGEST_HEADER ||
            opening->cut_count == MOST_CUTS)
            return;
        at = end;
        if (reading.depth || !reading.has_included)
            continue;
        reading.has_included = false;
        *PUSH(opening->cuts, opening->cut_count) = (struct include_cut){
            (size_t)(end - code), opening->header.length, opening->replay.length};
    }
}

char *leading_includes_remove(const char *code, const struct include_cut *cut)
{
    struct buffer rest = {0};
    for (size_t at = 0; at < cut->source_length; at++) {
        if (code[at] == '\n')
            buffer_add_text(&rest, "\n");
    }
    buffer_add_text(&rest, code + cut->source_length);
    return buffer_take(&rest);
}

void leading_includes_free(struct leading_includes *opening)
{
    buffer_free(&opening->header);
    buffer_free(&opening->replay);
    free(opening->cuts);
}
