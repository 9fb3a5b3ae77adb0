# From here on, this script is the same for every problem. It runs the programs above, which follow
# another judge's conventions, and reports as an output validator must: with 42 or 43.
#
# usage: run INPUT ANSWER FEEDBACK_FOLDER [MODE WORTH [ARGUMENT...]] <OUTPUT
#
# MODE says what becomes of a score, and WORTH is what the test is worth:
#   pass-fail   less than full marks is a wrong answer
#   ignore      it does not count
#   share       it goes into score_multiplier.txt
#   points      it goes into score.txt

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
number='' unit='' status=0

finish() {
    cd "$feedback" || exit 1
    tail -q -c 4000 "$work/errors" "$work/message" >>judgemessage.txt 2>/dev/null
    rm -rf "$work"
    exit "$1"
}

broken() {
    echo "the $role failed, with exit status $status" >>"$work/message"
    finish 1
}

# Prints the number that follows these words on the last line of standard error that has them.
number_after() {
    awk -v words="$1" 'index($0, words) == 1 { rest = substr($0, length(words) + 1) }
        END { sub(/[ )].*/, "", rest); print rest }' "$work/errors"
}

# Prints line N of standard output, not counting empty ones at its start.
printed() {
    awk -v n="$1" 'NF || seen { if (++seen == n) { $1 = $1; sub(/\r$/, ""); print } }' "$work/printed"
}

# give NUMBER UNIT: the number may be a fraction, and must be a number.
give() {
    unit=$2
    number=$(echo "$1" | awk -F'[/ ]+' '$1 ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/ {
        printf "%.15g\n", ($2 > 0 ? $1 / $2 : $1); exit }')
    [ -n "$number" ] || broken
}

read_testlib() {
    # A script that crashes exits with 1 too.
    if [ "$status" != 0 ] && grep -q '^Traceback (most recent\|^Exception in thread "' "$work/errors"; then
        broken
    fi
    part=$(number_after 'partially correct (')
    if [ -n "$part" ] && { [ "$part" = "$status" ] || [ "$part" = $((status - 50)) ]; } &&
        ! grep -qF "partially correct ($part" "$output" 2>/dev/null; then
        give "$part" percent
        return
    fi
    case $status in
    0) [ -z "$part" ] || grep -q '^ok ' "$work/errors" || give "$part" percent ;;
    1 | 2 | 4 | 8) finish 43 ;;
    7)
        points=$(number_after 'points ')
        give "${points:-$(awk 'NF { print $1; exit }' "$work/errors")}" "$scale"
        ;;
    *) broken ;;
    esac
}

read_status() {
    [ "$status" = 0 ] || finish 43
}

read_zero_or_one() {
    [ "$status" -le 1 ] || broken
    read_status
}

read_fraction() {
    if [ "$status" = 7 ]; then give "$(number_after 'partial ')" share; else read_zero_or_one; fi
}

# give_unless_zero NUMBER UNIT
give_unless_zero() {
    give "$1" "$2"
    [ "$number" != 0 ] || finish 43
}

read_number() {
    [ "$status" = 0 ] || broken
    give_unless_zero "$(printed 1)" "$scale"
}

read_three_lines() {
    if [ "$status" -gt 2 ] || [ -z "$(printed 1)" ]; then broken; fi
    printed 2 >"$work/message"
    [ "$(printed 1)" = OK ] || finish 43
    [ -z "$(printed 3)" ] || give_unless_zero "$(printed 3)" "$scale"
}

read_score_file() {
    [ "$status" = 0 ] || broken
    give_unless_zero "$(cat "$work/score")" percent
}

report() {
    [ "$mode" != ignore ] || finish 42
    if [ -z "$number" ]; then
        [ "$mode" != points ] || echo "$worth" >"$feedback/score.txt"
        finish 42
    fi
    score=$(awk -v n="$number" -v unit="$unit" -v worth="$worth" -v mode="$mode" 'BEGIN {
        if (unit == "share-or-percent") unit = n > 1 ? "percent" : "share"
        if (unit == "unstated" && n != 0) exit 1
        if (unit == "unstated") unit = "share"
        share = unit == "percent" ? n / 100 : unit == "share" ? n : worth > 0 ? n / worth : 1
        if (mode == "points") printf "%.15g\n", (unit == "points" ? n : share * worth)
        else printf "%.15g\n", (share > 0.999999 && (share < 1.000001 || mode != "share") ? 1 : share) }') ||
        broken
    case $mode in
    points) echo "$score" >"$feedback/score.txt" ;;
    share) echo "$score" >"$feedback/score_multiplier.txt" ;;
    *) [ "$score" = 1 ] || finish 43 ;;
    esac
    finish 42
}

# Between the passes of a multi-pass problem, what the interactor writes is its next input.
pass_on() {
    [ -e "$feedback/first.in" ] || cp "$input" "$feedback/first.in"
    echo >>"$feedback/passes"
    input=$feedback/first.in
    [ "$(wc -l <"$feedback/passes")" -lt "$passes" ] || return 0
    cp "$output" "$feedback/nextpass.in"
    finish 42
}

mkdir -p "$work" && cd "$work" && : >"$output" || exit 1
# Some checkers open these by name.
ln -s "$input" input && ln -s "$answer" answer || exit 1
if [ -n "$interactor_reader" ]; then
    role=interactor
    interactor "$@" 2>errors || status=$?
    "$interactor_reader"
    [ "$passes" = 1 ] || pass_on
else
    cat >"$output"
fi
if [ -n "$checker_reader" ]; then
    role=checker status=0
    checker "$@" </dev/null >printed 2>errors || status=$?
    "$checker_reader"
fi
report
