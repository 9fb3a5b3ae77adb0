/* Reading a sanitizer's report or a stack trace, by the patterns in the language's row. */
#include "compile/trace.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/text.h"

#include <regex.h>

enum { MOST_GROUPS = 10, MOST_FRAMES = 256, SHOWN_FAULT_BYTES = 300, SHOWN_CODE_BYTES = 120 };

/* Offsets are from the start of the whole text. */
struct match {
    regmatch_t groups[MOST_GROUPS];
};

/* A line of the program's own files that the trace names. */
struct frame {
    const struct bundle_file *file;
    long line;
    regoff_t at;
};

struct trace {
    const struct bundle *bundle;
    const char *text;
    struct match fault;
    const char *wording; /* NULL while no fault is known */
    struct frame *frames;
    size_t frame_count;
};

static void drop_trace(struct trace *trace)
{
    free(trace->frames);
}

static bool compile(const char *pattern, regex_t *regex, struct error *err)
{
    return regcomp(regex, pattern, REG_EXTENDED | REG_NEWLINE) == 0 ||
           fail(err, 0, "\"%s\" in the language table is not a regular expression", pattern);
}

/* The first match after `match`, which starts out zeroed and is kept if there is none. */
static bool match_next(const regex_t *regex, const char *text, size_t length, struct match *match)
{
    regmatch_t last = match->groups[0];
    struct match next = {{{last.rm_eo, (regoff_t)length}}};
    if (regexec(regex, text, MOST_GROUPS, next.groups, REG_STARTEND) != 0 ||
        next.groups[0].rm_eo == last.rm_eo)
        return false;
    *match = next;
    return true;
}

/* The first pattern that matches wins, where it matches last: a program's own prints come first. */
static bool find_fault(struct trace *trace, struct error *err)
{
    size_t length = strlen(trace->text);
    const char *const *pair = trace->bundle->language->debug.trace_faults;
    for (; pair && pair[0] && pair[1] && !trace->wording; pair += 2) {
        regex_t regex;
        if (!compile(pair[0], &regex, err))
            return false;
        while (match_next(&regex, trace->text, length, &trace->fault))
            trace->wording = pair[1];
        regfree(&regex);
    }
    return true;
}

static char *word_fault(const struct trace *trace)
{
    SCOPED(buffer_free) struct buffer words = {0};
    for (const char *at = trace->wording; *at; at++) {
        if (*at != '$' || !is_digit(at[1])) {
            buffer_add(&words, at, 1);
            continue;
        }
        regmatch_t group = trace->fault.groups[*++at - '0'];
        if (group.rm_so >= 0)
            buffer_add(&words, trace->text + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
    }
    return text_excerpt(buffer_text(&words), words.length, SHOWN_FAULT_BYTES);
}

static char *pattern_for_frames_in(const struct language *language, const char *name)
{
    SCOPED(buffer_free) struct buffer literal = {0};
    for (; *name; name++)
        buffer_format(&literal, "%s%c", strchr("\\^$.[|()*+?{", *name) ? "\\" : "", *name);
    return text_replace(language->debug.trace_frame, "{file}", buffer_text(&literal));
}

/* Some runtimes give a file's name without its folder, so the folder counts only between twins. */
static const char *name_in_traces(const struct bundle *bundle, const struct bundle_file *file)
{
    for (size_t i = 0; i < bundle->file_count; i++) {
        const struct bundle_file *other = &bundle->files[i];
        if (other != file && text_is(path_name(other->name), path_name(file->name)))
            return file->name;
    }
    return path_name(file->name);
}

static bool find_frames_in(struct trace *trace, const struct bundle_file *file, struct error *err)
{
    const char *name = name_in_traces(trace->bundle, file);
    if (!strstr(trace->text, name))
        return true;
    SCOPED(drop_text) char *pattern = pattern_for_frames_in(trace->bundle->language, name);
    regex_t regex;
    if (!compile(pattern, &regex, err))
        return false;
    size_t length = strlen(trace->text);
    for (struct match match = {0}; match_next(&regex, trace->text, length, &match);) {
        regmatch_t number = match.groups[1];
        if (number.rm_so >= 0)
            *PUSH(trace->frames, trace->frame_count) =
                (struct frame){file, strtol(trace->text + number.rm_so, NULL, 10), number.rm_so};
    }
    regfree(&regex);
    return true;
}

/* Frames on the wrong side of the fault come last: Java leaves out those that it has shown. */
static int by_distance(const void *left, const void *right, void *context)
{
    const struct trace *trace = context;
    regmatch_t fault = trace->fault.groups[0];
    int64_t distances[2];
    const struct frame *frames[] = {left, right};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        int64_t distance = trace->bundle->language->debug.trace_ends_with_fault
                               ? fault.rm_eo - frames[i]->at
                               : frames[i]->at - fault.rm_so;
        distances[i] = distance >= 0 ? distance : INT32_MAX - distance;
    }
    return ORDER(distances[0], distances[1]);
}

/* A stack runs out at any line at all; the one to blame is the call that fills it. */
static const struct frame *commonest_frame(const struct trace *trace)
{
    const struct frame *end = trace->frames + LESSER(trace->frame_count, MOST_FRAMES);
    const struct frame *best = NULL;
    size_t best_count = 0;
    for (const struct frame *frame = trace->frames; frame < end; frame++) {
        size_t count = 0;
        for (const struct frame *other = frame; other < end; other++)
            count += other->file == frame->file && other->line == frame->line;
        if (count > best_count) {
            best = frame;
            best_count = count;
        }
    }
    return best;
}

static const struct frame *frame_at_fault(struct trace *trace)
{
    qsort_r(trace->frames, trace->frame_count, sizeof *trace->frames, by_distance, trace);
    const char *sign = trace->bundle->language->debug.trace_overflow;
    regmatch_t fault = trace->fault.groups[0];
    bool overflowed = sign && memmem(trace->text + fault.rm_so, (size_t)(fault.rm_eo - fault.rm_so),
                                     sign, strlen(sign));
    return overflowed ? commonest_frame(trace) : trace->frames;
}

static char *quote_line(const struct frame *frame)
{
    const char *code = frame->file->bytes;
    for (long line = 1; line < frame->line && *code; line++) {
        code += strcspn(code, "\n");
        code += *code == '\n';
    }
    code += strspn(code, " \t");
    return text_excerpt(code, strcspn(code, "\r\n"), SHOWN_CODE_BYTES);
}

bool trace_read(const struct bundle *bundle, const char *errors, char **fault, struct error *err)
{
    *fault = NULL;
    SCOPED(drop_trace) struct trace trace = {.bundle = bundle, .text = errors};
    if (!find_fault(&trace, err))
        return false;
    if (!trace.wording)
        return true;
    for (size_t i = 0; i < bundle->file_count && bundle->language->debug.trace_frame; i++) {
        if (!find_frames_in(&trace, &bundle->files[i], err))
            return false;
    }
    SCOPED(drop_text) char *words = word_fault(&trace);
    if (!trace.frame_count) {
        /* A sanitizer's words are unmistakable; a program's own can look like an exception. */
        *fault = bundle->language->debug.sanitizer_flags ? take_text(&words) : NULL;
        return true;
    }
    const struct frame *frame = frame_at_fault(&trace);
    SCOPED(drop_text) char *code = quote_line(frame);
    *fault = xformat("%s:%ld: %s\nline %ld: %s", frame->file->given_name, frame->line, words,
                     frame->line, code);
    return true;
}
