/* Running a built program in a sandbox. */
#include "compile/invoke.h"

#include "base/clean_text.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/choices.h"
#include "compile/warm_java.h"

struct run_limits invoke_tool_limits(int64_t time_limit_us)
{
    return (struct run_limits){.cpu_us = GREATER(20 * SECOND_US, 5 * time_limit_us),
                               .wall_us = 10 * SECOND_US,
                               .memory_bytes = 2 * GIB,
                               .stack_bytes = 512 * MIB,
                               .output_bytes = GIB,
                               .file_bytes = GIB,
                               .free_file_bytes = GIB};
}

struct run_limits invoke_solution_limits(struct limits limits)
{
    return (struct run_limits){.cpu_us = limits.time_us,
                               .wall_us = 2 * limits.time_us + SECOND_US / 2,
                               .memory_bytes = limits.memory_bytes,
                               /* so that endless recursion passes the memory limit first */
                               .stack_bytes = limits.memory_bytes + 16 * MIB,
                               .output_bytes = limits.output_bytes,
                               .file_bytes = limits.output_bytes};
}

static bool add_data_files(struct invocation *invocation, const struct program *program,
                           struct error *err)
{
    EACH (name, program->data_files) {
        SCOPED(drop_text) char *path = path_join(program->data_folder, *name);
        SCOPED(drop_fd) int fd = -1;
        sandbox_make_folders(invocation->sandbox, *name);
        if (path_is_file(path) &&
            !(file_open(path, &fd, err) && invoke_add_file(invocation, *name, fd, false, err)))
            return false;
    }
    return true;
}

static bool borrow_sandbox(struct invocation *invocation, struct error *err)
{
    return sandbox_pool_borrow(invocation->pool, &invocation->config, invocation->copy,
                               &invocation->sandbox, err);
}

bool invoke_prepare(struct sandbox_pool *pool, const struct program *program,
                    enum sandbox_policy policy, struct run_limits limits,
                    struct invocation *invocation, struct error *err)
{
    invocation->program = program;
    invocation->pool = pool;
    invocation->config =
        (struct sandbox_config){.policy = policy,
                                .warm = invocation->may_start_warm && warm_suits(program),
                                .probes_network = program->language->runtime.probes_network,
                                .huge_mappings = program->sanitized,
                                .huge_pages = program->wants_huge_pages,
                                .has_siblings = invocation->has_siblings,
                                .program = program->folder,
                                .reads = program->toolchain->reads.items,
                                .work_bytes = limits.file_bytes + ROOM_FOR_GIVEN_FILES};
    if (!borrow_sandbox(invocation, err))
        return false;
    if (sandbox_gave_up_warm(invocation->sandbox)) {
        invocation->config.warm = false;
        if (!borrow_sandbox(invocation, err))
            return false;
    }
    const struct toolchain *toolchain = program->toolchain;
    struct placeholders values = {.program = sandbox_program_path(invocation->sandbox),
                                  .main = program->main,
                                  .main_class = program->main_class,
                                  .memory_bytes = limits.memory_bytes};
    /* Each of a runtime's threads gets this stack, and a tool's data limit does not grow. */
    int64_t most_stack = policy == SANDBOX_TOOL ? 128 * MIB : GIB;
    values.stack_bytes = LESSER(LESSER(limits.memory_bytes, limits.stack_bytes), most_stack);
    SCOPED(list_free) struct list command = {0};
    list_add(&command, program->language->runtime.run[0]);
    list_extend(&command, program->runtime_flags);
    list_extend(&command, program->language->runtime.run + 1);
    toolchain_command(toolchain->runtime, command.items, &values, &invocation->argv);
    choices_apply(program->run_choices, program->language, &invocation->argv, 1);
    toolchain_environment(toolchain, sandbox_work_path(invocation->sandbox), &values,
                          &invocation->environment);
    if (program->setting)
        list_add(&invocation->environment, program->setting);
    if (program->wants_huge_pages)
        list_add(&invocation->environment, "GLIBC_TUNABLES=glibc.malloc.hugetlb=1");
    if (program->sanitized)
        list_extend(&invocation->environment, program->language->debug.sanitizer_environment);
    limits.memory_bytes += (int64_t)(program->language->runtime.extra_memory_mib * (double)MIB);
    limits.static_bytes = program->static_bytes;
    if (invocation->config.warm)
        warm_server_command(program, invocation->argv.items[0], values.program,
                            &invocation->server_argv);
    invocation->spec = (struct run_spec){.argv = invocation->argv.items,
                                         .server_argv = invocation->server_argv.items,
                                         .environment = invocation->environment.items,
                                         .limits = limits,
                                         .keep_work = true};
    return add_data_files(invocation, program, err);
}

void invoke_add_args(struct invocation *invocation, const char *const *args)
{
    list_extend(&invocation->argv, args);
    invocation->spec.argv = invocation->argv.items;
}

void invoke_wrap(struct invocation *invocation, const char *const *words)
{
    SCOPED(list_free) struct list command = invocation->argv;
    invocation->argv = (struct list){0};
    list_extend(&invocation->argv, words);
    invoke_add_args(invocation, command.items);
}

static bool copy(int from, int to, bool clean, struct error *err)
{
    return (clean ? clean_text_copy(from, to) : fd_copy(from, to, fd_size(from))) ||
           fail(err, errno, "cannot copy test data into the sandbox");
}

bool invoke_add_file(struct invocation *invocation, const char *name, int from, bool clean,
                     struct error *err)
{
    SCOPED(drop_fd) int to = -1;
    return sandbox_create(invocation->sandbox, name, &to, err) && copy(from, to, clean, err);
}

bool invoke_add_folder(struct invocation *invocation, const char *folder, struct error *err)
{
    SCOPED(drop_fd) int from = -1;
    return folder_open(folder, &from, err) &&
           (folder_copy(from, sandbox_work_folder(invocation->sandbox), 0777, GIB, err) ||
            fail_in(err, "%s", folder));
}

static bool replace_input(struct invocation *invocation, struct error *err)
{
    if (invocation->spec.input > 0)
        close(invocation->spec.input);
    return sandbox_input_new(&invocation->spec.input, err);
}

bool invoke_input_file(struct invocation *invocation, int from, bool clean, struct error *err)
{
    return replace_input(invocation, err) && copy(from, invocation->spec.input, clean, err) &&
           sandbox_input_seal(invocation->spec.input, err);
}

static bool write_to_fd(void *context, const char *bytes, size_t length, struct error *err)
{
    return fd_write(*(int *)context, bytes, length) || fail(err, errno, "cannot store test data");
}

bool invoke_input_bytes(struct invocation *invocation, const char *bytes, size_t length,
                        struct error *err)
{
    return replace_input(invocation, err) &&
           write_to_fd(&invocation->spec.input, bytes, length, err) &&
           sandbox_input_seal(invocation->spec.input, err);
}

static bool add_to_buffer(void *context, const char *bytes, size_t length, struct error *err)
{
    (void)err;
    buffer_add(context, bytes, length);
    return true;
}

void invoke_output_buffer(struct invocation *invocation, struct buffer *buffer)
{
    invocation->spec.sink = add_to_buffer;
    invocation->spec.sink_context = buffer;
}

void invoke_output_fd(struct invocation *invocation, int *fd)
{
    invocation->spec.sink = write_to_fd;
    invocation->spec.sink_context = fd;
}

/* Moves to a cold sandbox with the working folder, and winds the input back. */
static bool go_cold(struct invocation *invocation, struct error *err)
{
    SCOPED(drop_fd) int files = dup(sandbox_work_folder(invocation->sandbox));
    invocation->config.warm = false;
    invocation->spec.server_argv = NULL;
    if (invocation->spec.input)
        lseek(invocation->spec.input, 0, SEEK_SET);
    return borrow_sandbox(invocation, err) &&
           folder_copy(files, sandbox_work_folder(invocation->sandbox), 0777, INT64_MAX, err);
}

bool invoke_run(struct invocation *invocation, struct error *err)
{
    enum warm_outcome outcome = WARM_GAVE_UP;
    if (invocation->config.warm)
        outcome = warm_run(invocation->sandbox, &invocation->spec, &invocation->result, err);
    else if (invocation->may_start_warm && invocation->program && invocation->program->warm_classes)
        outcome = warm_java_run(invocation, err);
    if (outcome != WARM_GAVE_UP)
        return outcome == WARM_RAN;
    if (invocation->config.warm && !go_cold(invocation, err))
        return false;
    return sandbox_run(invocation->sandbox, &invocation->spec, &invocation->result, err);
}

void invoke_free(struct invocation *invocation)
{
    if (invocation->spec.input > 0)
        close(invocation->spec.input);
    invocation->spec.input = 0;
    list_free(&invocation->argv);
    list_free(&invocation->server_argv);
    list_free(&invocation->environment);
}
