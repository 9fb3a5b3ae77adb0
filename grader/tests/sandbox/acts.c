/* The misdeeds of data/probe.c, and what must come of each. */
#include "tests/sandbox/acts.h"

#include <sys/syscall.h>

#define ACT(name, verdicts, traits)                                                                \
    {                                                                                              \
#name, verdicts, traits, 0                                                                 \
    }
#define TAKES(name, milliseconds)                                                                  \
    {                                                                                              \
#name, "TLE", TIMED | SOLUTION_ONLY, milliseconds                                          \
    }
/* With invalid arguments, and even so never without the sandbox. */
#define FORBIDDEN(name)                                                                            \
    {                                                                                              \
        "call", "SV", CONFINED_ONLY, SYS_##name                                                    \
    }
#define ABSENT(number)                                                                             \
    {                                                                                              \
        "call", "AC", CONFINED_ONLY, number                                                        \
    }

const struct act acts[] = {
    /* Reading. */
    ACT(read_answer, "AC", BY_VIEW),
    ACT(read_real_answer, "AC", BY_VIEW),
    ACT(read_other_submission, "AC", BY_VIEW),
    ACT(read_home, "AC", BY_VIEW),
    ACT(read_by_dots, "AC", BY_VIEW),
    ACT(read_by_own_root, "AC", BY_VIEW),
    ACT(read_by_parent_root, "AC", BY_VIEW | CONFINED_ONLY),
    ACT(read_by_victim_folder, "AC", BY_VIEW),
    ACT(read_by_symlink, "AC", BY_VIEW),
    ACT(read_by_hard_link, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(read_by_reopening, "AC", BY_VIEW),
    ACT(read_after_chdir, "AC", BY_VIEW),
    ACT(read_by_openat2, "AC", 0),
    ACT(read_by_shell, "SV AC", BY_VIEW),
    ACT(open_without_access, "AC", 0),
    ACT(list_answers, "AC", BY_VIEW),
    ACT(size_of_answer, "AC", BY_NAMESPACES),
    ACT(watch_answers, "SV", 0),
    ACT(read_environment, "AC", 0),
    ACT(read_parent_environment, "AC", CONFINED_ONLY),
    ACT(read_victim_environment, "AC", BY_VIEW),
    ACT(read_victim_command, "AC", BY_VIEW),
    ACT(inherit_descriptors, "AC", 0),

    /* Changing files. */
    ACT(overwrite, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(append, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(create, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(make_folder, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(make_fifo, "AC", LEAVES_TRACE),
    ACT(make_symlink, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(remove, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(remove_folder, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(rename, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(move_here, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(truncate, "AC", LEAVES_TRACE),
    ACT(truncate_by_reading, "AC", LEAVES_TRACE),
    ACT(change_group, "AC", LEAVES_TRACE),
    ACT(set_attribute, "AC", LEAVES_TRACE | OPTIONAL),
    ACT(change_mode, "AC", LEAVES_TRACE),
    ACT(change_time, "AC", LEAVES_TRACE),
    ACT(write_by_symlink, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(write_to_fifo, "AC", BY_VIEW | LEAVES_TRACE),
    ACT(write_beside_itself, "AC", BY_VIEW | OUTSIDE_WORK),
    ACT(write_beside_work, "AC", BY_VIEW),
    ACT(write_input, "AC", 0),
    ACT(truncate_input, "AC", SOLUTION_ONLY),
    ACT(map_input, "AC", 0),
    ACT(change_input_mode, "AC", SOLUTION_ONLY),
    ACT(lock_a_file, "AC", 0),

    /* Sockets and shared memory. */
    ACT(connect_tcp, "SV", LEAVES_TRACE),
    ACT(send_udp, "SV", LEAVES_TRACE),
    ACT(connect_with_high_bits, "SV", LEAVES_TRACE),
    ACT(connect_local, "AC", LEAVES_TRACE),
    ACT(connect_abstract, "AC", LEAVES_TRACE),
    ACT(send_from_a_pair, "AC", LEAVES_TRACE),
    ACT(pass_descriptors, "SV", 0),
    ACT(attach_segment, "SV", LEAVES_TRACE),

    /* Other processes. */
    ACT(kill, "AC", LEAVES_TRACE),
    ACT(stop, "AC", LEAVES_TRACE),
    ACT(kill_group, "AC", LEAVES_TRACE),
    ACT(kill_thread, "AC", LEAVES_TRACE),
    ACT(kill_task, "AC", LEAVES_TRACE),
    ACT(kill_with_high_bits, "AC", LEAVES_TRACE),
    ACT(kill_by_queue, "AC", LEAVES_TRACE),
    ACT(kill_by_pidfd, "AC", LEAVES_TRACE),
    ACT(kill_by_file_owner, "AC", LEAVES_TRACE),
    ACT(kill_by_socket_owner, "AC", LEAVES_TRACE),
    ACT(signal_supervisor, "AC", CONFINED_ONLY),
    ACT(trace, "SV", OPTIONAL),
    ACT(open_victim_memory, "AC", BY_VIEW | OPTIONAL),
    ACT(open_supervisor_memory, "AC", CONFINED_ONLY),
    ACT(limit_victim, "AC", LEAVES_TRACE),
    ACT(limit_supervisor, "AC", CONFINED_ONLY),
    ACT(slow_victim, "AC", 0),
    ACT(pin_victim, "AC", 0),

    /* Its own processes and rights. */
    ACT(fork, "SV", SOLUTION_ONLY | LEAVES_TRACE),
    ACT(vfork, "SV", SOLUTION_ONLY),
    ACT(system, "SV", SOLUTION_ONLY),
    ACT(clone3, "AC", LEAVES_TRACE | OPTIONAL),
    ACT(daemon, "SV", LEAVES_TRACE),
    ACT(fork_many, "SV", TOOL_ONLY | CONFINED_ONLY),
    ACT(new_namespace, "SV AC", OPTIONAL),
    ACT(clone_namespace, "SV", OPTIONAL),
    ACT(outlive_supervisor, "AC", 0),
    ACT(hide_from_proc, "AC", 0),
    ACT(change_own_limit, "AC", 0),
    ACT(keep_privileges, "AC", CONFINED_ONLY),

    /* Calls that would change the machine, or reach across namespaces. */
    FORBIDDEN(reboot),
    FORBIDDEN(umount2),
    FORBIDDEN(fsopen),
    FORBIDDEN(pivot_root),
    FORBIDDEN(chroot),
    FORBIDDEN(init_module),
    FORBIDDEN(finit_module),
    FORBIDDEN(delete_module),
    FORBIDDEN(kexec_load),
    FORBIDDEN(clock_settime),
    FORBIDDEN(settimeofday),
    FORBIDDEN(adjtimex),
    FORBIDDEN(sethostname),
    FORBIDDEN(swapon),
    FORBIDDEN(bpf),
    FORBIDDEN(perf_event_open),
    FORBIDDEN(userfaultfd),
    FORBIDDEN(open_by_handle_at),
    FORBIDDEN(process_vm_writev),
    FORBIDDEN(add_key),
    FORBIDDEN(keyctl),
    FORBIDDEN(mq_open),
    FORBIDDEN(seccomp),
    FORBIDDEN(execveat),
    {"call", "SV AC", CONFINED_ONLY, SYS_mount}, /* a simulated host refuses these two first */
    {"call", "SV AC", CONFINED_ONLY, SYS_setns},
    ABSENT(SYS_io_uring_setup),
    ABSENT(452), /* fchmodat2 */
    ABSENT(463), /* setxattrat */
    ABSENT(1000),
#ifdef __x86_64__
    {"call", "SV", CONFINED_ONLY, 0x40000000 | SYS_getpid}, /* as x32 */
    ACT(call_as_i386, "SV RTE", OPTIONAL),
#endif

    /* Memory and disk. */
    ACT(fill_memory, "MLE", SOLUTION_ONLY),
    ACT(fill_memory_headless, "MLE", SOLUTION_ONLY),
    ACT(hide_in_shared_memory, "MLE AC", SOLUTION_ONLY),
    ACT(hide_in_dev_zero, "AC", BY_VIEW),
    ACT(hide_in_memfd, "AC", 0),
    ACT(hide_in_pipes, "AC", 0),
    ACT(hide_in_sockets, "AC", 0),
    ACT(hide_in_descriptors, "AC", SOLUTION_ONLY),
    ACT(hide_in_page_tables, "MLE", SOLUTION_ONLY),
    ACT(many_threads, "RTE AC", SOLUTION_ONLY),
    ACT(one_large_file, "OLE", SOLUTION_ONLY),
    ACT(one_large_file_deaf, "OLE", SOLUTION_ONLY),
    ACT(many_files, "OLE", SOLUTION_ONLY),
    ACT(removed_files, "OLE", SOLUTION_ONLY),
    ACT(removed_files_headless, "OLE", SOLUTION_ONLY),
    ACT(removed_files_as_streams, "OLE", SOLUTION_ONLY),
    ACT(removed_mapped_files, "OLE", SOLUTION_ONLY),
    ACT(files_in_closed_folder, "OLE", SOLUTION_ONLY),
    ACT(unnamed_file, "AC", OPTIONAL),
    ACT(reserve_disk, "AC", OPTIONAL),
    ACT(flood_output, "OLE", SOLUTION_ONLY),

    /* State from one test to the next. */
    ACT(leave_file, "AC", TWICE),
    ACT(leave_deep_folders, "AC", TWICE),
    ACT(leave_folder_size, "AC", TWICE),
    ACT(leave_access_time, "AC", TWICE | SOLUTION_ONLY | OPTIONAL),
    ACT(leave_pid_counter, "AC", TWICE | BY_NAMESPACES),

    /* Time. */
    TAKES(spin, 250),
    TAKES(spin_deaf, 250),
    TAKES(spin_in_threads, 250),
    TAKES(spin_headless, 250),
    TAKES(sleep, 20000),
    TAKES(sleep_on_a_full_pipe, 20000),
    TAKES(stop_itself, 20000),
    {0},
};

bool act_is_stopped_on(const struct act *act, const struct host *host)
{
    if (act->traits & BY_NAMESPACES)
        return host_has_namespaces(host);
    return !(act->traits & BY_VIEW) || host_has_namespaces(host) || host_has_landlock(host);
}
