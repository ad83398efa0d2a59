#!/bin/sh
# loop.sh CASES PROGRAM...: judges each program on each case, in two lanes.
cases=$1
shift
make -s -j2 || exit

lane() {
    first=$1
    shift
    for program; do
        number=$first
        while [ "$number" -le "$cases" ]; do
            $program <"cases/$number.in" >"output$first"
            if cmp -s "output$first" "cases/$number.out"; then echo AC; else echo WA; fi
            number=$((number + 2))
        done
    done
}

lane 1 "$@" &
lane 2 "$@"
wait
