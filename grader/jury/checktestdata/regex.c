/* A pattern becomes a list of steps, and a match follows all the ways through them at once. */
#include "jury/checktestdata/regex.h"

#include "base/text.h"

#include <limits.h>
#include <wctype.h>

enum { MOST_STEPS = 500000, DEEPEST = 100, SHOWN = 60, BYTES = 256, ASCII = 128 };

/* A fork goes on both to the next step and `offset` steps further; a jump only there. */
struct regex_step {
    enum step_kind { STEP_BYTE, STEP_FORK, STEP_JUMP, STEP_START, STEP_END } kind;
    int offset;
    unsigned char takes[BYTES / CHAR_BIT];
};

/* These functions stop at the first fault. */
struct reader {
    struct regex *regex;
    const char *at, *end; /* a NUL follows */
    int depth;
    size_t written; /* steps, those that were written again included */
    const char *fault;
};

static void object(struct reader *reader, const char *fault)
{
    reader->fault = reader->fault ? reader->fault : fault;
    reader->at = reader->end;
}

static bool take(struct reader *reader, char sign)
{
    bool is_next = *reader->at == sign;
    reader->at += is_next;
    return is_next;
}

static size_t add(struct reader *reader, struct regex_step step)
{
    if (++reader->written > MOST_STEPS)
        object(reader, "its counts are too large; use STRLEN or REP");
    *PUSH(reader->regex->steps, reader->regex->count) = step;
    return reader->regex->count - 1;
}

/* Makes a fork or a jump lead to the step that is added next. */
static void lead_here(struct reader *reader, size_t step)
{
    reader->regex->steps[step].offset = (int)(reader->regex->count - step);
}

static void allow(struct regex_step *step, unsigned char first, unsigned char last)
{
    for (int byte = first; byte <= last; byte++)
        step->takes[byte / CHAR_BIT] |= 1 << byte % CHAR_BIT;
}

/* Such as [:alpha:]. */
static void read_class(struct reader *reader, struct regex_step *step)
{
    const char *name = reader->at + 2, *end = strstr(name, ":]");
    SCOPED(drop_text) char *word = xstrndup(name, end ? (size_t)(end - name) : 0);
    wctype_t class = reader->at[1] == ':' ? wctype(word) : 0;
    if (!end || !class) {
        object(reader, "it names an unknown class of characters");
        return;
    }
    for (int byte = 0; byte < ASCII; byte++) {
        if (iswctype(byte, class))
            allow(step, byte, byte);
    }
    reader->at = end + 2;
}

/* A backslash means itself here, and so does a "]" that comes first. */
static void read_list(struct reader *reader, struct regex_step *step)
{
    bool is_negated = take(reader, '^');
    for (const char *first = reader->at; reader->at == first || !take(reader, ']');) {
        const char *at = reader->at;
        if (at == reader->end) {
            object(reader, "a [ has no ]");
            return;
        }
        if (*at == '[' && at[1] && strchr(":.=", at[1])) {
            read_class(reader, step);
            continue;
        }
        const char *last = at[1] == '-' && at + 2 < reader->end && at[2] != ']' ? at + 2 : at;
        reader->at = last + 1;
        allow(step, *at, *last);
        if ((unsigned char)*last < (unsigned char)*at)
            object(reader, "a range runs backwards");
    }
    for (size_t i = 0; is_negated && i < sizeof step->takes; i++)
        step->takes[i] ^= UCHAR_MAX;
}

static void read_escaped(struct reader *reader, struct regex_step *step)
{
    allow(step, *reader->at, *reader->at);
    if (reader->at == reader->end || is_word_char(*reader->at++))
        object(reader, "a backslash goes only before a sign; for \\d and the like, write [0-9]");
}

static void read_choices(struct reader *reader);

static void read_atom(struct reader *reader)
{
    struct regex_step step = {.kind = STEP_BYTE};
    char sign = *reader->at++;
    if (sign == '(') {
        read_choices(reader);
        if (!take(reader, ')'))
            object(reader, "a ( has no )");
        return;
    }
    if (sign == '^' || sign == '$')
        step.kind = sign == '^' ? STEP_START : STEP_END;
    else if (sign == '.')
        allow(&step, 0, UCHAR_MAX);
    else if (sign == '[')
        read_list(reader, &step);
    else if (sign && strchr("*+?{", sign))
        object(reader, "it repeats nothing");
    else if (sign != '\\')
        allow(&step, sign, sign);
    else
        read_escaped(reader, &step);
    add(reader, step);
}

static long read_count(struct reader *reader)
{
    long count = strtol(reader->at, NULL, 10);
    if (!is_digit(*reader->at))
        object(reader, "a { needs a count");
    reader->at += strspn(reader->at, DIGITS);
    return count;
}

/* Writes the steps from `start` on again, so many times. A `most` below 0 is no bound. */
static void repeat(struct reader *reader, size_t start, long least, long most)
{
    struct regex *regex = reader->regex;
    size_t size = regex->count - start;
    if (!size || reader->fault)
        return;
    SCOPED(drop_memory) struct regex_step *piece = xcalloc(size + 1, sizeof *piece);
    memcpy(piece, regex->steps + start, size * sizeof *piece);
    regex->count = start;
    for (long i = 0; !reader->fault && (most < 0 ? i <= least : i < most); i++) {
        if (i >= least)
            add(reader, (struct regex_step){.kind = STEP_FORK});
        EACH_IN (step, piece, size)
            add(reader, *step);
    }
    if (reader->fault)
        return;
    size_t copies_end = regex->count;
    if (most < 0)
        add(reader, (struct regex_step){STEP_JUMP, .offset = -(int)size - 1});
    for (size_t fork = start + least * size; fork < copies_end; fork += size + 1)
        lead_here(reader, fork);
}

static void read_repeats(struct reader *reader, size_t start)
{
    while (*reader->at && strchr("*+?{", *reader->at)) {
        char sign = *reader->at++;
        long least = sign == '+', most = sign == '?' ? 1 : -1;
        if (sign == '{') {
            most = least = read_count(reader);
            if (take(reader, ','))
                most = *reader->at == '}' ? -1 : read_count(reader);
            if (!take(reader, '}') || (most >= 0 && most < least))
                object(reader, "a { needs a count or a rising pair of them, and a }");
        }
        repeat(reader, start, least, most);
    }
}

/* Each choice starts with a fork to the next, and ends with a jump to where the next ends. */
static void read_choices(struct reader *reader)
{
    if (++reader->depth > DEEPEST)
        object(reader, "it is nested too deeply");
    for (size_t jump = 0;;) {
        size_t fork = add(reader, (struct regex_step){STEP_FORK, .offset = 1});
        while (reader->at < reader->end && *reader->at != '|' && *reader->at != ')') {
            size_t start = reader->regex->count;
            read_atom(reader);
            read_repeats(reader, start);
        }
        if (jump)
            lead_here(reader, jump);
        if (!take(reader, '|'))
            break;
        jump = add(reader, (struct regex_step){.kind = STEP_JUMP});
        lead_here(reader, fork);
    }
    reader->depth--;
}

bool regex_compile(const struct buffer *source, struct regex *regex, struct error *err)
{
    const char *text = buffer_text(source);
    struct reader reader = {regex, text, .end = text + source->length};
    read_choices(&reader);
    if (reader.at < reader.end)
        object(&reader, "a ) has no (");
    if (reader.fault) {
        SCOPED(drop_text) char *shown = text_excerpt(text, source->length, SHOWN);
        regex_free(regex);
        return fail(err, 0, "\"%s\" is no POSIX regular expression: %s", shown, reader.fault);
    }
    size_t places = regex->count + 1; /* past the last step, it has matched */
    regex->visits = xcalloc(places, sizeof *regex->visits);
    regex->waiting = xcalloc(places, sizeof *regex->waiting);
    regex->next = xcalloc(places, sizeof *regex->next);
    regex->bytes = 2 * places * sizeof *regex->steps;
    return true;
}

void regex_free(struct regex *regex)
{
    free(regex->steps);
    free(regex->visits);
    free(regex->waiting);
    free(regex->next);
    *regex = (struct regex){0};
}

/* Lists a step, unless it is listed already for this place in the text. */
static void reach(struct regex *regex, size_t step, size_t *count)
{
    if (regex->visits[step] != regex->visit)
        regex->waiting[(*count)++] = step;
    regex->visits[step] = regex->visit;
}

bool regex_match(struct regex *regex, const char *text, size_t length, regex_watcher *watch,
                 void *context, ssize_t *matched)
{
    size_t going_on = 1;
    regex->next[0] = 0;
    *matched = -1;
    for (size_t at = 0; going_on; at++) {
        size_t count = 0;
        regex->visit++;
        for (; going_on; going_on--)
            reach(regex, regex->next[going_on - 1], &count);
        unsigned char byte = at < length ? text[at] : 0;
        for (size_t i = 0; i < count; i++) {
            size_t place = regex->waiting[i];
            const struct regex_step *step = &regex->steps[place];
            if (place == regex->count) {
                *matched = (ssize_t)at;
                continue;
            }
            if (step->kind == STEP_FORK || step->kind == STEP_JUMP)
                reach(regex, place + step->offset, &count);
            if (step->kind == STEP_FORK || (step->kind == STEP_START && !at) ||
                (step->kind == STEP_END && at == length))
                reach(regex, place + 1, &count);
            if (at < length && step->takes[byte / CHAR_BIT] >> byte % CHAR_BIT & 1)
                regex->next[going_on++] = place + 1;
        }
        if (!watch(context, count))
            return false;
    }
    return true;
}
