# One pass of each kernel that uses shared memory, in each of its shapes. A job has few launches, and
# its hardest come first, so that racecheck sees them all even with a low --launch-count.
# shellcheck shell=bash

all_passed() {
    local job
    for job in "$1"-*.status; do
        passed "${job%.status}" || return
    done
}

for precision in single double; do
    once=(--once --precision "$precision")
    for mode in forward inverse two-way power; do
        start "fft-$precision-$mode" 1 fft "${once[@]}" --variant custom --mode $mode --points 16384 \
            --sizes 8,16,32,64,128,256,512,1024,2048,4096,8192
    done
    for order in 130 1000 4097; do
        start "solve-$precision-$order" 1 solve "${once[@]}" --variant lookahead --sizes $order
    done
    HPCURVE_OLD_GPU=1 start "solve-$precision-old" 1 solve "${once[@]}" --variant lookahead --sizes 1000
    for variant in fused blas; do
        start "train-$precision-$variant" 1 train "${once[@]}" --variant $variant --trainer rprop,pso \
            --sizes 300 --iterations 1 --particles 2 --outputs 2
    done
done
wait

for workload in fft solve train; do
    check "one pass of $workload in each shape" all_passed $workload
done
