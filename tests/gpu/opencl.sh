# The OpenCL back end on a GPU's own driver, set against CUDA where that drives the same card.
# shellcheck shell=bash

OPENCL=(--backend opencl --opencl-device gpu --preset quick --repeats 3)

is_a_gpu() {
    passed "$1" && has "$1" side gpu && has "$1" gpus 1 && has "$1" backend opencl
}

# The UUID and the PCI address, from the part of `devices` that the pattern opens.
place_in() {
    sed -n "/$1/,\$ s/^ *UUID *//p" "$2" | sort -u
}

is_where_cuda_finds_it() {
    diff <(place_in 'OpenCL device' listing) <(place_in 'GPU: ' "$DEVICES")
}

waits_without_a_core() {
    passed asleep && paste <(column cpu_seconds asleep) <(column seconds_end_to_end asleep) |
        awk '{ print $1 / $2 } !($1 < 0.5 * $2) { wrong++ } END { exit wrong || !NR }'
}

hpcurve devices --backend opencl --opencl-device gpu >listing 2>&1
listing_status=$?
if ((listing_status != 1)) || grep -q 'OpenCL device' listing; then
    check "OpenCL's devices pass their self-test" bash -c "cat listing; exit $listing_status"
    start keys 1 keysearch "${OPENCL[@]}" --variant all --sizes 1,70001,1000000007
    start elements 1 elementwise "${OPENCL[@]}" --sizes 1,10001,3000001 --iterations 1700
    start triad 1 stream "${OPENCL[@]}" --precision single,double --sizes 1000003,20000001
    start copies 1 transfer "${OPENCL[@]}" --sizes 4096,10000000
    # Or mpirun's OpenCL loader may cut the ranks' OCL_ICD_FILENAMES short.
    HWLOC_COMPONENTS=-opencl start shared 2 keysearch "${OPENCL[@]}" --share-gpu --sizes 100000007
    wait
    check "keysearch passes in every pipe" is_a_gpu keys
    check "elementwise passes" is_a_gpu elements
    check "stream passes in both precisions" is_a_gpu triad
    check "transfer passes, pinned and pageable" is_a_gpu copies
    check "two ranks on one GPU count it once" is_a_gpu shared
    start asleep 1 keysearch "${OPENCL[@]}" --gpu-wait block --sizes 8000000000
    wait
    check "--gpu-wait block leaves the core free" waits_without_a_core
    if [[ $BACKEND == cuda ]]; then
        check "OpenCL and CUDA give the GPU one UUID and address" is_where_cuda_finds_it
    fi
else
    skip "OpenCL on a GPU" "$(sed -n 's/^hpcurve: //p' listing)"
fi
