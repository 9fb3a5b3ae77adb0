# From here on, this script is the same for every problem. It runs the programs above, which follow
# another judge's conventions, and reports as an output validator must: with 42 or 43.
#
# usage: run INPUT ANSWER FEEDBACK_FOLDER [MODE WORTH [ARGUMENT...]] <OUTPUT
#
# MODE says what becomes of a score (see adapter_verdict.h), and WORTH is what the test is worth.

# shellcheck shell=sh disable=SC2034,SC2154 # the part above sets and uses the other variables
absolute() {
    case $1 in
    /*) printf '%s\n' "$1" ;;
    *) printf '%s\n' "$PWD/$1" ;;
    esac
}

here=$(dirname "$(absolute "$0")")
input=$(absolute "$1") answer=$(absolute "$2") feedback=$(absolute "${3%/}")
mode=${4:-pass-fail} worth=${5:-0}
if [ $# -ge 5 ]; then shift 5; else shift $#; fi
work=$feedback/adapter output=$feedback/adapter/user_out

finish() {
    tail -q -c 4000 errors printed message judgemessage.txt >>"$feedback/judgemessage.txt" 2>/dev/null
    [ ! -e teammessage.txt ] || mv teammessage.txt "$feedback"
    cd "$feedback" && rm -rf "$work"
    exit "$1"
}

# Between the passes of a multi-pass problem, what the interactor writes is its next input.
interact_again() {
    [ -e "$feedback/first.in" ] || cp "$input" "$feedback/first.in"
    echo >>"$feedback/passes"
    [ "$(wc -l <"$feedback/passes")" -lt "$passes" ] || return 0
    interactor ignore "$@"
    status=$?
    [ "$status" != 42 ] || cp "$output" "$feedback/nextpass.in"
    finish "$status"
}

mkdir -p "$work" && cd "$work" && : >"$output" || exit 1
# Some checkers open these by name.
ln -s "$input" input && ln -s "$answer" answer || exit 1
if [ "$interacts" = no ]; then
    cat >"$output" || exit 1
else
    [ "$passes" = 1 ] || interact_again "$@"
    if [ "$checks" = yes ]; then interactor ignore "$@"; else interactor "$mode" "$@"; fi
    status=$?
    [ "$status $checks" = '42 yes' ] || finish "$status"
    [ "$passes" = 1 ] || input=$feedback/first.in
fi
checker "$mode" "$@"
finish $?
