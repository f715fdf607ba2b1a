#!/usr/bin/env bats
# A GPU that fails or computes wrongly on one rank: no hang, one message, exit status 1.
# shellcheck disable=SC2154 # bats's `run` sets stderr
load ../common
load rows

on_mock=(--backend mock --share-gpu --precision double --once -o r.h5 --force)
declare -gA problems=([solve]='--sizes 300' [fft]='--sizes 16 --points 160'
    [train]='--sizes 20 --iterations 1 --trainer rprop')

# attempt RANKS WORKLOAD [OPTION...]
attempt() {
    local words
    read -ra words <<<"${problems[$2]}"
    rm -f r.h5
    run --separate-stderr ranks "$1" hpcurve run "$2" "${words[@]}" "${on_mock[@]}" "${@:3}"
}

told_once() {
    local messages
    messages=$(grep '^hpcurve:' <<<"$stderr")
    [[ $status == 1 && $messages == *"$1"* && $(wc -l <<<"$messages") == 1 ]]
}

# The runner waits for the device after every step, so this fails each step in turn.
fail_each_wait() {
    for ((nth = 1; ; nth++)); do
        echo "wait $nth"
        HPCURVE_MOCK_FAULT=$1:finish:$nth attempt 2 train
        ((status != 0)) || break
        told_once "rank $1 on $(uname -n): the mock device failed to finish"
    done
    ((nth > 7)) # create, load, reset, upload, run, download, verify
}

# Three ranks take turns, so that each fails each operation in one of the workloads.
fail_each_operation() {
    local operation rank=$2
    for operation in open allocate copy fill; do
        echo "$operation on rank $rank"
        HPCURVE_MOCK_FAULT=$rank:$operation attempt 3 "$1"
        told_once "rank $rank on $(uname -n): the mock device failed to $operation"
        rank=$(((rank + 1) % 3))
    done
    every_row r.h5 'status == "failed" and not rate and "failed to fill" in reason'
}

@test "each step fails on the first rank" { fail_each_wait 0; }
@test "each step fails on the last rank" { fail_each_wait 1; }
@test "each operation fails in solve" { fail_each_operation solve 0; }
@test "each operation fails in fft" { fail_each_operation fft 1; }
@test "each operation fails in train" { fail_each_operation train 2; }

@test "the only rank at work fails, while the others sleep" {
    for operation in open allocate copy fill finish; do
        HPCURVE_MOCK_FAULT=0:$operation attempt 3 solve --variant lapack
        told_once "failed to $operation"
    done
}

@test "a fault on all ranks is told once, and blames none" {
    HPCURVE_MOCK_FAULT=all:allocate attempt 3 fft
    told_once "failed: the mock device failed to allocate"
}

@test "a wrong answer is a wrong row without a rate" {
    for workload in solve fft train; do
        HPCURVE_MOCK_WRONG=all attempt 2 $workload
        told_once "is allowed"
        every_row r.h5 'status == "wrong" and not rate and not seconds'
    done
}

@test "a wrong answer on one rank is found, and is not saved" {
    HPCURVE_MOCK_WRONG=2 attempt 3 fft
    told_once "is allowed"
    HPCURVE_MOCK_WRONG=0 run -1 hpcurve run solve --sizes 9 --save x.mtx "${on_mock[@]}"
    [[ ! -e x.mtx ]]
}

@test "the trials after a failed one still run" {
    HPCURVE_MOCK_FAULT=1:allocate:1 run -1 ranks 2 hpcurve run fft --sizes 8,16 --points 64 \
        "${on_mock[@]}"
    [[ $(rows r.h5 status | xargs) == "failed ok" ]]
}
