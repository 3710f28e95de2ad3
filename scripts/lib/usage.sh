# shellcheck shell=bash

# Usage: usage ARGUMENT   Prints the comment that opens the running script, and exits.
usage() {
    local text
    text=$(sed -n '2,/^[^#]/s/^# \{0,1\}//p' "scripts/$(basename "$0")")
    if [[ $1 == --help || $1 == -h ]]; then
        echo "$text"
        exit 0
    fi
    printf 'Unknown argument: %s\n%s\n' "$1" "$text" >&2
    exit 2
}
