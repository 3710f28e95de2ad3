# shellcheck shell=bash
# Runs the stages of .ci/run or scripts/check-release, and counts their tests.
# The script that sources this file has a function stage_NAME for each stage, run_all, and the
# array "reports": what each stage leaves to be counted. A report that is missing is a failure.
# shellcheck disable=SC2034,SC2154

results=build-reports
pytest=(/usr/bin/python3 -m pytest --quiet --durations 5)

# Usage: on_debian RELEASE FUNCTION [ARGUMENT...]   Runs a function of this script on that system.
on_debian() {
    scripts/in-debian "$1" bash -euo pipefail -c "
        source scripts/lib/build.sh
        source scripts/lib/packages.sh
        source scripts/lib/stages.sh
        $(declare -f "$2")
        \"\$@\"" bash "${@:2}"
}

# Usage: run STAGE...   Never fails, since set -e does not act inside a command that is tested.
run() {
    local stage
    for stage in "$@"; do
        echo "== $stage begins at $SECONDS s"
        set +e
        (
            set -e
            "stage_$stage"
            echo "<testcase name='$stage'/>" >"$results/$stage.passed"
        ) 2>&1 | sed --unbuffered "s/^/[$stage] /"
        set -e
        echo "== $stage ends at $SECONDS s"
    done
}

# Usage: run_and_count SCRIPT [STAGE...]   Those stages, or all. It ends with "N passed, N failed".
run_and_count() {
    local script=$1 stage files counted=() status=0
    shift
    local stages=("$@")
    (($# > 0)) || stages=("${!reports[@]}")
    for stage in "${stages[@]}"; do
        if [[ -z ${reports[$stage]:-} ]]; then
            sed -n '2,/^$/s/^# \{0,1\}//p' "$script" >&2
            exit 2
        fi
        read -ra files <<<"${reports[$stage]}"
        counted+=("${files[@]}")
        rm -f "${files[@]}" "$results/$stage.passed"
    done
    mkdir -p $results

    if (($# > 0)); then run "$@"; else run_all; fi

    for stage in "${stages[@]}"; do
        [[ -e $results/$stage.passed ]] && continue
        echo "== $stage FAILED"
        status=1
    done
    scripts/count-tests "${counted[@]}" || status=1
    return $status
}
