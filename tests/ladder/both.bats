#!/usr/bin/env bats
# The CPU and a device at once.
# shellcheck disable=SC2154 # bats's `run` sets stderr
load ../common
load ../workloads/rows

brief=(--backend cpu+mock --preset quick --repeats 1 -o r.h5 --force)
elements=(elementwise --sizes 10000 --iterations 10 "${brief[@]}")

@test "a split covers every item once, on any number of ranks" {
    for count in 1 3; do
        ranks $count hpcurve run "${elements[@]}" --split 0.37
        every_row r.h5 "sum == 30696355 and gpu_share == 0.37 and ranks == $count and gpus == 1"
    done
    every_row r.h5 'side == "both" and variant == "simd+simd" and device.endswith(" + Mock GPU")'
}

@test "a split key search has the finds of an unsplit one" {
    HPCURVE_MOCK_GPUS=2 ranks 3 hpcurve run keysearch --sizes 400000 "${brief[@]}" \
        --backend cpu,mock+cpu --variant pipe4 --split 0.5
    [[ $(rows r.h5 'backend, variant, gpus' | xargs) == "cpu pipe4 0 cpu+mock pipe4+pipe4 2" ]]
    [[ $(rows r.h5 finds | uniq | wc -l) == 1 ]]
}

@test "a device that only holds the CPU up gets nothing" {
    HPCURVE_MOCK_SLOW=all:30 hpcurve run "${elements[@]}"
    every_row r.h5 'gpu_share == 0 and gpu_alone_seconds > cpu_alone_seconds'
}

@test "the device's share is checked" {
    HPCURVE_MOCK_WRONG=all fails_with 1 "wrong elements" hpcurve run "${elements[@]}" --split 0.5
}

@test "a device that fails on one rank ends the trial on all" {
    for operation in open allocate copy finish; do
        HPCURVE_MOCK_FAULT=0:$operation fails_with 1 "failed to $operation" \
            ranks 2 hpcurve run "${elements[@]}"
    done
}

@test "a workload that cannot be split is left out, and said to be" {
    run -1 --separate-stderr hpcurve run fft "${brief[@]}"
    [[ $stderr == *"fft is left out"*"nothing ran"* ]]
}

@test "a pair is the CPU and one device" {
    for name in cpu+ cpu+cpu mock+mock cpu+mock+mock; do
        fails_with 2 "a pair is the CPU and one device" hpcurve run keysearch --backend $name
    done
    fails_with 2 "--split is for" hpcurve run keysearch --split 0.5
    fails_with 2 "from 0 to 1" hpcurve run "${elements[@]}" --split 50
    fails_with 2 "drop --each" hpcurve run "${elements[@]}" --each node
}
