/* The flat members of each object in the results document. */
#include "report/json/fields.h"

#include "base/list.h"
#include "base/text.h"
#include "report/formatting.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <nettle/base64.h>
#include <signal.h>
#include <stdio.h>

const struct field test_fields[] = {
    {"name", AS_TEXT, IS_REQUIRED, offsetof(struct test_result, name)},
    {"verdict", AS_VERDICT, IS_REQUIRED, offsetof(struct test_result, verdict)},
    {"time_ms", AS_MILLISECONDS, IS_USUAL, offsetof(struct test_result, cpu_us)},
    {"wall_ms", AS_MILLISECONDS, IS_USUAL, offsetof(struct test_result, wall_us)},
    {"memory_kib", AS_KIBIBYTES, IS_USUAL, offsetof(struct test_result, memory_bytes)},
    {"exit_code", AS_EXIT_CODE, IS_USUAL, offsetof(struct test_result, exit_code)},
    {"signal", AS_SIGNAL, IS_USUAL, offsetof(struct test_result, signal)},
    {"score", AS_SCORE, IS_USUAL, offsetof(struct test_result, score)},
    {"sample", AS_FLAG, IS_USUAL, offsetof(struct test_result, sample)},
    {"ran", AS_FLAG, IS_USUAL, offsetof(struct test_result, ran)},
    {"reused", AS_FLAG, IS_USUAL, offsetof(struct test_result, reused)},
    {"message", AS_MESSAGE, IS_USUAL, offsetof(struct test_result, message)},
    {"raw_score_text", AS_TEXT, IS_SPARSE, offsetof(struct test_result, raw_score)},
    {"input_digest", AS_TEXT, IS_SPARSE, offsetof(struct test_result, input_digest)},
    {"unjudged", AS_FLAG, IS_SPARSE, offsetof(struct test_result, unjudged)},
    {"public_message", AS_TEXT, IS_SPARSE, offsetof(struct test_result, public_message)},
    {"public_errors", AS_TEXT, IS_SPARSE, offsetof(struct test_result, public_errors)},
    {0},
};

static const struct field excerpt_fields[] = {
    {"text", AS_TEXT, IS_USUAL, offsetof(struct excerpt, text)},
    {"first_line", AS_LARGE, IS_USUAL, offsetof(struct excerpt, first_line)},
    {"cut_before", AS_FLAG, IS_USUAL, offsetof(struct excerpt, cut_before)},
    {"cut_after", AS_FLAG, IS_USUAL, offsetof(struct excerpt, cut_after)},
    {"mark_start", AS_SIZE, IS_USUAL, offsetof(struct excerpt, mark_start)},
    {"mark_length", AS_SIZE, IS_USUAL, offsetof(struct excerpt, mark_length)},
    {0},
};

const struct field evidence_fields[] = {
    {"command", AS_TEXT, IS_SPARSE, offsetof(struct evidence, command)},
    {"input", AS_EXCERPT, IS_USUAL, offsetof(struct evidence, input)},
    {"expected", AS_EXCERPT, IS_USUAL, offsetof(struct evidence, expected)},
    {"found", AS_EXCERPT, IS_USUAL, offsetof(struct evidence, found)},
    {"errors", AS_EXCERPT, IS_USUAL, offsetof(struct evidence, errors)},
    {"dialogue", AS_EXCERPT, IS_USUAL, offsetof(struct evidence, dialogue)},
    {0},
};

const struct field group_fields[] = {
    {"name", AS_TEXT, IS_REQUIRED, offsetof(struct group_result, name)},
    {"verdict", AS_VERDICT, IS_REQUIRED, offsetof(struct group_result, verdict)},
    {"score", AS_SCORE, IS_USUAL, offsetof(struct group_result, score)},
    {"max_score", AS_BOUND, IS_USUAL, offsetof(struct group_result, max_score)},
    {"failed_requirements", AS_TEXTS, IS_SPARSE,
     offsetof(struct group_result, failed_requirements)},
    {0},
};

const struct field grading_fields[] = {
    {"problem", AS_TEXT, IS_REQUIRED, offsetof(struct grading, problem)},
    {"submission", AS_TEXT, IS_REQUIRED, offsetof(struct grading, submission)},
    {"contestant", AS_TEXT, IS_USUAL, offsetof(struct grading, contestant)},
    {"contestant_name", AS_TEXT, IS_SPARSE, offsetof(struct grading, contestant_name)},
    {"contestant_id", AS_TEXT, IS_SPARSE, offsetof(struct grading, contestant_id)},
    {"language", AS_TEXT, IS_USUAL, offsetof(struct grading, language)},
    {"verdict", AS_VERDICT, IS_REQUIRED, offsetof(struct grading, verdict)},
    {"score", AS_SCORE, IS_USUAL, offsetof(struct grading, score)},
    {"max_score", AS_BOUND, IS_USUAL, offsetof(struct grading, max_score)},
    {"time_ms", AS_MILLISECONDS, IS_USUAL, offsetof(struct grading, cpu_us)},
    {"memory_kib", AS_KIBIBYTES, IS_USUAL, offsetof(struct grading, memory_bytes)},
    {"message", AS_MESSAGE, IS_USUAL, offsetof(struct grading, message)},
    {"reused", AS_FLAG, IS_USUAL, offsetof(struct grading, reused)},
    {"partial", AS_FLAG, IS_USUAL, offsetof(struct grading, partial)},
    {"debug", AS_FLAG, IS_USUAL, offsetof(struct grading, debug)},
    {"processes_allowed", AS_FLAG, IS_USUAL, offsetof(struct grading, processes_allowed)},
    {"files", AS_TEXTS, IS_SPARSE, offsetof(struct grading, files)},
    {"public_compile_message", AS_TEXT, IS_SPARSE,
     offsetof(struct grading, public_compile_message)},
    {"url", AS_TEXT, IS_SPARSE, offsetof(struct grading, url)},
    {"raw_total", AS_TEXT, IS_SPARSE, offsetof(struct grading, raw_total)},
    {"expected", AS_TEXT, IS_SPARSE, offsetof(struct grading, expected)},
    {0},
};

const struct field limits_fields[] = {
    {"time_ms", AS_MILLISECONDS, IS_USUAL, offsetof(struct limits, time_us)},
    {"memory_kib", AS_KIBIBYTES, IS_USUAL, offsetof(struct limits, memory_bytes)},
    {"output_kib", AS_KIBIBYTES, IS_USUAL, offsetof(struct limits, output_bytes)},
    {0},
};

const struct field finding_fields[] = {
    {"severity", AS_SEVERITY, IS_REQUIRED, offsetof(struct finding, severity)},
    {"kind", AS_KIND, IS_USUAL, offsetof(struct finding, kind)},
    {"problem", AS_TEXT, IS_USUAL, offsetof(struct finding, problem)},
    {"file", AS_TEXT, IS_USUAL, offsetof(struct finding, file)},
    {"message", AS_MESSAGE, IS_USUAL, offsetof(struct finding, message)},
    {"contestant", AS_TEXT, IS_SPARSE, offsetof(struct finding, contestant)},
    {0},
};

const struct field timing_fields[] = {
    {"problem", AS_TEXT, IS_REQUIRED, offsetof(struct timing, problem)},
    {"limit_ms", AS_MILLISECONDS, IS_USUAL, offsetof(struct timing, limit_us)},
    {"suggested_ms", AS_MILLISECONDS, IS_USUAL, offsetof(struct timing, suggested_us)},
    {"slowest_accepted", AS_TEXT, IS_USUAL, offsetof(struct timing, slowest_accepted)},
    {"slowest_accepted_ms", AS_MILLISECONDS, IS_USUAL,
     offsetof(struct timing, slowest_accepted_us)},
    {"fastest_too_slow", AS_TEXT, IS_USUAL, offsetof(struct timing, fastest_too_slow)},
    {"fastest_too_slow_ms", AS_MILLISECONDS, IS_USUAL,
     offsetof(struct timing, fastest_too_slow_us)},
    {"slowest_accepted_stopped", AS_FLAG, IS_USUAL,
     offsetof(struct timing, slowest_accepted_stopped)},
    {"fastest_too_slow_stopped", AS_FLAG, IS_USUAL,
     offsetof(struct timing, fastest_too_slow_stopped)},
    {"advice", AS_TEXT, IS_USUAL, offsetof(struct timing, advice)},
    {0},
};

const struct field counterexample_fields[] = {
    {"input", AS_MESSAGE, IS_USUAL, offsetof(struct counterexample, input)},
    {"input_base64", AS_EXACT, IS_SPARSE, offsetof(struct counterexample, input)},
    {"input_base64", AS_RAW, IS_SPARSE, offsetof(struct counterexample, raw_input)},
    {"seed", AS_LARGE, IS_USUAL, offsetof(struct counterexample, seed)},
    {"size", AS_LARGE, IS_USUAL, offsetof(struct counterexample, size)},
    {"verdict", AS_VERDICT, IS_USUAL, offsetof(struct counterexample, verdict)},
    {"expected", AS_TEXT, IS_USUAL, offsetof(struct counterexample, expected)},
    {"found", AS_TEXT, IS_USUAL, offsetof(struct counterexample, found)},
    {"message", AS_MESSAGE, IS_USUAL, offsetof(struct counterexample, message)},
    {"command", AS_TEXT, IS_USUAL, offsetof(struct counterexample, command)},
    {"expected_excerpt", AS_EXCERPT, IS_SPARSE, offsetof(struct counterexample, expected_part)},
    {"found_excerpt", AS_EXCERPT, IS_SPARSE, offsetof(struct counterexample, found_part)},
    {0},
};

const struct field shard_fields[] = {
    {"index", AS_SMALL, IS_REQUIRED, offsetof(struct shard, index)},
    {"count", AS_SMALL, IS_REQUIRED, offsetof(struct shard, count)},
    {"batch_id", AS_TEXT, IS_REQUIRED, offsetof(struct shard, batch_id)},
    {0},
};

void json_put(cJSON *object, const char *key, cJSON *value)
{
    cJSON_AddItemToObjectCS(json_made(object), key, json_made(value));
}

cJSON *json_from_text(const char *text)
{
    if (!text)
        return json_made(cJSON_CreateNull());
    SCOPED(drop_text) char *printable = text_printable(text, strlen(text));
    return json_made(cJSON_CreateString(printable));
}

cJSON *json_from_list(const char *const *list)
{
    cJSON *array = json_made(cJSON_CreateArray());
    EACH (text, list)
        cJSON_AddItemToArray(array, json_from_text(*text));
    return array;
}

/* cJSON prints each number through a double and reads it back: slow, and inexact past 15 digits. */
static cJSON *from_integer(int64_t number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    return cJSON_CreateRaw(digits);
}

static cJSON *from_microseconds(int64_t us)
{
    char digits[32];
    int64_t amount = GREATER(us, 0);
    if (amount % 1000 == 0)
        return from_integer(amount / 1000);
    snprintf(digits, sizeof digits, "%" PRId64 ".%03d", amount / 1000, (int)(amount % 1000));
    return cJSON_CreateRaw(digits);
}

static cJSON *from_score(double score)
{
    if (fabs(score) < INT_MAX && score == floor(score))
        return from_integer((int64_t)score);
    return isfinite(score) ? cJSON_CreateNumber(score) : from_integer(0);
}

static cJSON *from_bytes(const char *text, size_t length)
{
    SCOPED(drop_text) char *encoded = xcalloc(BASE64_ENCODE_RAW_LENGTH(length) + 1, 1);
    base64_encode_raw(encoded, length, (const uint8_t *)text);
    return cJSON_CreateString(encoded);
}

static cJSON *from_excerpt(const struct excerpt *excerpt)
{
    SCOPED(arena_free) struct arena arena = {0};
    struct excerpt printable = excerpt_printable(&arena, excerpt);
    return excerpt->text ? fields_to_json(excerpt_fields, &printable) : cJSON_CreateNull();
}

static bool is_left_out(const struct field *field, const void *value)
{
    if (field->presence != IS_SPARSE)
        return false;
    if (field->type == AS_FLAG)
        return !*(const bool *)value;
    if (field->type == AS_TEXTS)
        return !*(const char *const *const *)value;
    if (field->type == AS_SCORE)
        return *(const double *)value == 0;
    if (field->type == AS_LARGE || field->type == AS_MILLISECONDS || field->type == AS_KIBIBYTES)
        return !*(const int64_t *)value;
    const char *text = *(const char *const *)value;
    if (!text || field->type != AS_EXACT)
        return !text;
    SCOPED(drop_text) char *printable = text_printable(text, strlen(text));
    return text_is(printable, text);
}

static cJSON *write_value(enum field_type type, const void *value)
{
    const char *const *text = value;
    const int *small = value;
    const int64_t *large = value;
    const double *real = value;
    switch (type) {
    case AS_TEXT:
        return json_from_text(*text);
    case AS_MESSAGE:
        return *text ? json_from_text(*text) : cJSON_CreateStringReference("");
    case AS_EXACT:
        return from_bytes(*text, strlen(*text));
    case AS_RAW:
        return from_bytes(*text, ((const struct raw_input *)value)->length);
    case AS_TEXTS:
        return json_from_list(*(const char *const *const *)value);
    case AS_EXCERPT:
        return from_excerpt(value);
    case AS_FLAG:
        return cJSON_CreateBool(*(const bool *)value);
    case AS_SCORE:
        return from_score(*real);
    case AS_BOUND:
        return isinf(*real) ? cJSON_CreateNull() : from_score(*real);
    case AS_SMALL:
        return from_integer(*small);
    case AS_LARGE:
        return from_integer(*large);
    case AS_SIZE:
        return from_integer((int64_t)(*(const size_t *)value));
    case AS_MILLISECONDS:
        return from_microseconds(*large);
    case AS_KIBIBYTES:
        return from_integer((GREATER(*large, 0) + KIB - 1) / KIB);
    case AS_EXIT_CODE:
        return *small < 0 ? cJSON_CreateNull() : from_integer(*small);
    case AS_SIGNAL:
        return *small ? cJSON_CreateString(format_signal(*small).text) : cJSON_CreateNull();
    case AS_VERDICT:
        return cJSON_CreateStringReference(verdict_id(*(const enum verdict *)value));
    case AS_SEVERITY:
        return cJSON_CreateStringReference(format_severity(*(const enum severity *)value));
    case AS_KIND:
        return json_from_text(finding_kind_id(*(const enum finding_kind *)value));
    }
    return cJSON_CreateNull();
}

cJSON *fields_to_json(const struct field *fields, const void *record)
{
    cJSON *object = json_made(cJSON_CreateObject());
    for (const struct field *field = fields; field->key; field++) {
        const void *value = (const char *)record + field->offset;
        if (!is_left_out(field, value))
            json_put(object, field->key, write_value(field->type, value));
    }
    return object;
}

/* Fills in a field that the document gives by name. */
static bool read_name(enum field_type type, const char *name, void *value)
{
    if (type == AS_VERDICT)
        return verdict_from_id(name, value);
    if (type == AS_KIND) {
        *(enum finding_kind *)value = finding_kind_from_id(name);
        return true;
    }
    if (type == AS_SEVERITY) {
        for (enum severity severity = SEVERITY_NOTE; severity <= SEVERITY_ERROR; severity++) {
            *(enum severity *)value = severity;
            if (text_is(name, format_severity(severity)))
                return true;
        }
        return false;
    }
    for (int signal = 1; signal < NSIG; signal++) {
        *(int *)value = signal;
        if (text_is(name, format_signal(signal).text))
            return true;
    }
    return false;
}

static bool read_number(const struct field *field, const cJSON *object, void *value,
                        struct error *err)
{
    const double most_amount = 1e15;  /* still fits once it is in microseconds or bytes */
    const double most_large = 0x1p63; /* INT64_MAX, as a double holds it */
    enum field_type type = field->type;
    if (type == AS_SCORE || type == AS_BOUND)
        return json_number(object, field->key, -1e300, 1e300, value, err);

    bool is_int = type == AS_SMALL || type == AS_EXIT_CODE;
    double most = is_int ? INT_MAX : type == AS_LARGE ? most_large : most_amount;
    double number = 0;
    if (!json_number(object, field->key, type == AS_LARGE ? -most : 0, most, &number, err))
        return false;
    number *= type == AS_MILLISECONDS ? 1000 : type == AS_KIBIBYTES ? (double)KIB : 1;
    if (is_int)
        *(int *)value = (int)number;
    else if (type == AS_SIZE)
        *(size_t *)value = (size_t)number;
    else
        *(int64_t *)value = number >= most_large ? INT64_MAX : llround(number);
    return true;
}

/* Bytes with a NUL among them go to the AS_RAW field, and any others to the AS_EXACT one. */
static bool read_bytes(enum field_type type, const char *encoded, struct arena *arena, void *value)
{
    struct base64_decode_ctx decoder;
    size_t length = BASE64_DECODE_LENGTH(strlen(encoded));
    SCOPED(drop_text) char *bytes = xcalloc(length + 1, 1);
    base64_decode_init(&decoder);
    if (!base64_decode_update(&decoder, &length, (uint8_t *)bytes, strlen(encoded), encoded) ||
        !base64_decode_final(&decoder))
        return false;
    if (type == AS_RAW)
        *(struct raw_input *)value = raw_input_copy(arena, bytes, length);
    else if (strlen(bytes) == length)
        *(const char **)value = arena_text(arena, bytes);
    return true;
}

static bool read_value(const struct field *field, const cJSON *object, struct arena *arena,
                       void *value, struct error *err)
{
    const cJSON *member = json_member(object, field->key);
    if (!member) {
        if (field->type == AS_BOUND)
            *(double *)value = INFINITY;
        return field->presence != IS_REQUIRED || fail(err, 0, "\"%s\" is missing", field->key);
    }
    const char *text = cJSON_GetStringValue(member);
    switch (field->type) {
    case AS_TEXT:
    case AS_MESSAGE:
        return (field->type == AS_MESSAGE && text && !*text) ||
               json_text(object, field->key, arena, value, err);
    case AS_TEXTS:
        return json_list(object, field->key, arena, value, err);
    case AS_EXCERPT:
        return fields_from_json(excerpt_fields, member, arena, value, err) ||
               fail_in(err, "%s", field->key);
    case AS_EXACT:
    case AS_RAW:
        return (text && read_bytes(field->type, text, arena, value)) ||
               fail(err, 0, "\"%s\" holds no base64", field->key);
    case AS_FLAG:
        return json_bool(object, field->key, value, err);
    case AS_SIGNAL:
    case AS_VERDICT:
    case AS_SEVERITY:
    case AS_KIND:
        return (text && read_name(field->type, text, value)) ||
               fail(err, 0, "\"%s\" holds no known %s", field->key, field->key);
    default:
        return read_number(field, object, value, err);
    }
}

bool fields_from_json(const struct field *fields, const cJSON *object, struct arena *arena,
                      void *record, struct error *err)
{
    if (!cJSON_IsObject(object))
        return fail(err, 0, "expected an object in { }");
    for (const struct field *field = fields; field->key; field++) {
        if (!read_value(field, object, arena, (char *)record + field->offset, err))
            return false;
    }
    return true;
}
