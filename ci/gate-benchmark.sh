#!/usr/bin/env bash
# How often the gate raises a false alarm, and how often it misses, while another core is busy.
#
#   ci/gate-benchmark.sh [unchanged] [planted] [accident] [growth]     (default: all)
#
# UNCHANGED_RUNS (100) and PLANTED_RUNS (20) set the number of trials, VALGRIND=with or =without
# picks half of them, BUSY=0 starts no load, and ORDCHECK names a cargo-ordcheck that is already
# built. Exits 1 if a target is missed.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
unchanged_runs=${UNCHANGED_RUNS:-100}
planted_runs=${PLANTED_RUNS:-20}
parts=${*:-unchanged planted accident growth}
missed=0
cases=()

if [ -z "${ORDCHECK:-}" ]; then
    cargo build --quiet --manifest-path "$checkout/Cargo.toml" --package cargo-ordcheck
    ORDCHECK=${CARGO_TARGET_DIR:-$checkout/target}/debug/cargo-ordcheck
fi
command -v valgrind >/dev/null || { echo "this benchmark needs valgrind" >&2; exit 2; }
unset CARGO_TARGET_DIR GITHUB_ACTIONS

work=$(mktemp -d)
load=
trap '[ -z "$load" ] || kill "$load"; rm -rf "$work"' EXIT
if [ "${BUSY:-1}" = 1 ]; then
    while :; do :; done &
    load=$!
fi

# Every program on PATH but valgrind.
mkdir "$work/bin"
IFS=: read -ra folders <<<"$PATH"
for folder in "${folders[@]}"; do
    ln -s "$folder"/* "$work/bin" 2>/dev/null || true
done
rm "$work"/bin/valgrind*

# gate with|without ARGUMENT...: prints the exit status, and leaves the output in $work/log.
gate() {
    local path=$PATH status=0
    [ "$1" = with ] || path=$work/bin
    PATH=$path "$ORDCHECK" ordcheck gate "${@:2}" "${cases[@]}" >"$work/log" 2>&1 || status=$?
    echo "$status"
}

save() {
    [ "$(gate "$1" --save "${@:2}")" = 0 ] || { cat "$work/log" >&2; exit 2; }
}

row() {
    printf '| %s | %s | %s | %s |\n' "$@"
}

progress() {
    echo "$1, $2 valgrind: $3" >&2
}

plant() {
    sed "s/^const PLANT: .*/const PLANT: \&str = \"$1\";/" "$checkout/ci/gate-benchmark/workload.rs" >src/main.rs
}

unchanged() {
    local passed=0 undecided=0 run
    for ((run = 0; run < unchanged_runs; run++)); do
        case $(gate "$1") in
            0) passed=$((passed + 1)) ;;
            3) undecided=$((undecided + 1)) ;;
            *) cat "$work/log" >&2 ;;
        esac
        progress "unchanged code" "$1" "$passed of $((run + 1)) passed"
    done
    local alarms=$((unchanged_runs - passed - undecided))
    row "unchanged code" "$1" "$alarms false alarms and $undecided undecided in $unchanged_runs" ""
    [ "$alarms" = 0 ] || missed=1
}

# planted with|without PLANT TITLE PATTERN: a catch is exit 1 with a finding that matches PATTERN.
planted() {
    local caught=0 run
    plant "$2"
    : >"$work/ratios"
    for ((run = 0; run < planted_runs; run++)); do
        if [ "$(gate "$1")" = 1 ] && grep -m 1 -E "^error\[regression\]: $4" "$work/log" >"$work/line"; then
            caught=$((caught + 1))
            grep -oE '[0-9.]+×' "$work/line" | head -n 1 >>"$work/ratios"
        fi
        progress "$3" "$1" "$caught of $((run + 1)) caught"
    done
    row "$3" "$1" "$caught of $planted_runs caught" "$(sort -n "$work/ratios" | sed -n "$((caught / 2 + 1))p")"
    [ $((caught * 20)) -ge $((planted_runs * 19)) ] || missed=1
}

workload() {
    mkdir -p "$work/workload/src" "$work/workload/inputs"
    cd "$work/workload"
    cat >Cargo.toml <<END
[package]
name = "workload"
version = "0.1.0"
edition = "2024"

[dependencies]
ordcheck = { path = "$checkout/checked" }

[workspace]
END
    cat >ordcheck.toml <<END
[[generator]]
name = "workload"
package = "workload"
args = ["{input}"]
inputs = ["inputs/*"]
gate.growth = "n log n"
END
    echo 1000 >inputs/small
    echo 2500 >inputs/large
    for valgrind in ${VALGRIND:-with without}; do
        cases=()
        plant none
        save "$valgrind"
        # Valgrind is slow to start, and its counts do not vary: one input is enough, but for growth.
        [ "$valgrind" = without ] || cases=(large)
        [[ $parts != *unchanged* ]] || unchanged "$valgrind"
        [[ $parts == *planted* ]] || continue
        if [ "$valgrind" = with ]; then
            planted with 3-rounds "3% more instructions" instructions
            planted with memory "doubled memory" "peak memory"
            cases=()
            planted with quadratic "a quadratic step" ".*growth is steeper"
        else
            # Starting the process and touching its memory take a third of the time.
            planted without 23-rounds "15% more time" "CPU time"
            # At these sizes the step is too small a share for timing to show its order.
            planted without quadratic "a quadratic step" "CPU time"
        fi
    done
}

# replay with|without TITLE CODE: puts CODE in place of reginfo's membership test.
replay() {
    local file=corpora/reginfo/src/infer/members.rs line result="missed"
    line=$(grep -n -F 'self.contains(&reg)' "$checkout/$file" | cut -d: -f1)
    CODE=$3 awk -v line="$line" 'NR == line { $0 = "        " ENVIRON["CODE"] } 1' "$checkout/$file" >"$file"
    if [ "$(gate "$1")" = 1 ]; then
        result="caught, but not located"
        grep -m 1 -A 1 '^error\[regression\]' "$work/log" | grep -qF "$file:$line" && result="caught at its line"
    fi
    row "$2" "$1" "$result" "$(grep -m 1 '^error\[regression\]' "$work/log" | grep -oE '[0-9.]+×' || true)"
    [ "$result" = "caught at its line" ] || { cat "$work/log" >&2; missed=1; }
}

enter_copy() {
    mkdir -p "$work/copy"
    cd "$work/copy"
    git -C "$checkout" ls-files -z | (cd "$checkout" && xargs -0 tar cf -) | tar xmf -
}

accident() {
    enter_copy
    cat >ordcheck.toml <<END
[[generator]]
name = "reginfo"
package = "reginfo"
args = ["{input}"]
inputs = ["corpora/reginfo/inputs/AArch64.json"]
END
    cases=()
    local search='self.as_slice().checked().binary_search(&reg).is_ok()'
    local full="ordcheck::Settings::current().mode(ordcheck::Mode::Full).scope(|| $search)"
    save with
    replay with "reginfo: a scan written by hand" 'self.iter().any(|member| *member == reg)'
    replay with "reginfo: a check that scans" "$full"
    replay without "reginfo: a check that scans" "$full"
}

# names_line TITLE FILE TEXT: the gate must call the line of FILE that holds TEXT quadratic.
names_line() {
    local line result="missed"
    line=$(grep -n -F "$3" "$2" | cut -d: -f1)
    if [ "$(gate with)" = 1 ] && grep -A 1 'grows as about n²' "$work/log" | grep -qF "$2:$line:"; then
        result="named at its line, as $(grep -m 1 -oE '[0-9.]+% of the largest run' "$work/log")"
    else
        cat "$work/log" >&2
        missed=1
    fi
    row "$1" with "$result" ""
}

# register_file N: a bank of N registers, and the pairs of neighbours among them.
register_file() {
    local sizes='"reg_size":32,"spill_size":32,"spill_align":32'
    cat <<END
{"backend":"Bank","registers":[$(seq -s, -f '{"name":"R%.0f"}' $(($1 * 2 - 1)))],
"sub_reg_indices":[{"name":"lo","runs":[[$1,0,$(($1 - 1)),1]]},{"name":"hi","runs":[[$1,1,$(($1 - 1)),1]]}],
"classes":[{"name":"One",$sizes,"members":[$(seq -s, 0 $(($1 - 1)))]},
{"name":"Two",$sizes,"members":[$(seq -s, "$1" $(($1 * 2 - 2)))]}]}
END
}

growth() {
    enter_copy
    cat >ordcheck.toml <<END
[[generator]]
name = "codegen"
package = "codegen"
args = ["random", "1", "--compile", "--statements", "{variant}"]
variant = { 500 = {}, 1000 = {}, 2000 = {} }
gate = { size = "name", modes = [], regression = false }

[[generator]]
name = "reginfo"
package = "reginfo"
args = ["{input}", "--members", "slice"]
inputs = ["bank*.json"]
gate = { modes = ["full"], regression = false }
END
    for size in 1000 2000 4000; do register_file "$size" >"bank$size.json"; done
    cases=(codegen)
    unchanged_runs=$planted_runs unchanged with
    local file=corpora/codegen/src/regalloc/scan.rs
    local scan='assert!(self.handled.iter().take(self.handled.len() / 70).all(|it| it.end() > 0));'
    sed -i "/interval.current.set(0);/a $scan" "$file"
    names_line "codegen: a mild scan in a loop" "$file" "$scan"
    cases=(reginfo)
    names_line "reginfo: its search under full" corpora/reginfo/src/infer/members.rs binary_search
}

echo "| trial | valgrind | result | median ratio reported |"
echo "|---|---|---|---|"
[[ $parts != *unchanged* && $parts != *planted* ]] || workload
[[ $parts != *accident* ]] || accident
[[ $parts != *growth* ]] || growth
exit "$missed"
