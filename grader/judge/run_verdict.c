/* From the facts of a run to a verdict. */
#include "judge/run_verdict.h"

#include "base/text.h"
#include "compile/ending.h"
#include "sandbox/host_limits.h"

#include <string.h>

static bool says_one_of(const struct run_result *run, const char *const *signs)
{
    size_t kept = (size_t)LESSER(run->error_bytes, RUN_ERRORS_KEPT);
    EACH (sign, signs) {
        if (memmem(run->errors_start, kept, *sign, strlen(*sign)) ||
            memmem(run->errors_end, kept, *sign, strlen(*sign)))
            return true;
    }
    return false;
}

enum verdict run_verdict(const struct run_result *run, const struct language *language,
                         const struct limits *limits)
{
    static const enum verdict by_stop[] = {
        [STOP_CPU] = VERDICT_TLE,          [STOP_WALL] = VERDICT_TLE,
        [STOP_MEMORY] = VERDICT_MLE,       [STOP_OUTPUT] = VERDICT_OLE,
        [STOP_ERROR_OUTPUT] = VERDICT_OLE, [STOP_FILES] = VERDICT_OLE,
        [STOP_TASKS] = VERDICT_RTE,        [STOP_SYSCALL] = VERDICT_SV,
        [STOP_REQUESTED] = VERDICT_JE,
    };
    const struct run_facts *facts = &run->facts;
    if (facts->cpu_us > limits->time_us && facts->stop != STOP_SYSCALL)
        return VERDICT_TLE; /* whatever happened in overtime would not have */
    if (facts->stop != STOP_NONE)
        return by_stop[facts->stop];
    if (facts->exit_code == 0)
        return VERDICT_AC;
    return facts->refused_bytes || says_one_of(run, language->runtime.out_of_memory) ? VERDICT_MLE
                                                                                     : VERDICT_RTE;
}

char *run_reason(enum verdict verdict, const struct run_result *run, const struct limits *limits)
{
    struct run_facts facts = run->facts;
    if (verdict == VERDICT_TLE && facts.cpu_us > limits->time_us)
        facts.stop = STOP_CPU;
    if (verdict == VERDICT_MLE && facts.stop == STOP_NONE && !facts.refused_bytes)
        return xformat("ran out of memory under the limit of %g MiB",
                       (double)limits->memory_bytes / (double)MIB);
    SCOPED(drop_text)
    char *ending =
        ending_describe(&facts, &(struct run_limits){.cpu_us = limits->time_us,
                                                     .memory_bytes = limits->memory_bytes,
                                                     .output_bytes = limits->output_bytes,
                                                     .file_bytes = limits->output_bytes});
    /* An endless loop in a slow language can run out of time before it has flooded the output. */
    if (verdict == VERDICT_TLE && run->output_bytes > MIB)
        return xformat("%s, after printing %.0f MiB", ending,
                       (double)run->output_bytes / (double)MIB);
    return take_text(&ending);
}

const char *run_public_reason(enum verdict verdict, const struct run_result *run)
{
    switch (verdict) {
    case VERDICT_TLE:
        return run->facts.stop == STOP_WALL ? "ran out of wall time while sleeping or waiting"
                                            : "used more than the time limit";
    case VERDICT_MLE:
        return "needed more than the memory limit";
    case VERDICT_OLE:
        return "wrote more than the output limit";
    case VERDICT_SV:
        return "made a forbidden system call";
    default:
        return "crashed, or exited with a status that means failure";
    }
}

/* Python names the exception at the end of its trace, and Java at the start of one that is long. */
char *run_exception(const struct run_result *run, const struct language *language)
{
    if (!says_one_of(run, language->runtime.exception_signs))
        return NULL;
    SCOPED(drop_text) char *end = ending_errors(run);
    SCOPED(drop_text)
    char *start =
        text_printable(run->errors_start, (size_t)LESSER(run->error_bytes, RUN_ERRORS_KEPT));
    const char *sign = *language->runtime.exception_signs;
    const char *line = strstr(end, sign) ? NULL : strstr(start, sign);
    return line ? xformat("%.*s\n%s", (int)strcspn(line, "\n"), line, end) : take_text(&end);
}

bool run_clears_host(const struct run_result *run, const struct limits *limits, struct error *err)
{
    struct run_limits allowed = invoke_solution_limits(*limits);
    return run->facts.cpu_us > limits->time_us ||
           host_limits_are_innocent(&allowed, &run->facts, err) ||
           fail_in(err, "the program failed, perhaps through no fault of its own");
}
