# What the runner learns from NVML, set against nvidia-smi, and its threads on a real device.
# shellcheck shell=bash

ask_smi() {
    nvidia-smi -i "$(column gpu_uuid energy | head -1)" --query-gpu="$1" --format=csv,noheader,nounits
}

names_the_driver() {
    grep -E "driver; runtime +$(ask_smi driver_version), CUDA" "$DEVICES" &&
        grep -qa nvidia_driver energy.h5
}

# Between a fraction of the idle power and a little over the limit.
draws_a_likely_power() {
    passed energy &&
        paste <(column size energy) <(column gpu_joules energy) <(column seconds_end_to_end energy) |
        awk -F '\t' -v limit="$(ask_smi enforced.power.limit)" '{ watts = $2 / $3; print $1, watts }
            !(watts > limit / 50 && watts < 1.2 * limit) { wrong++ } END { exit wrong || !NR }'
}

agrees_on_the_link() {
    local narrow=0 flagged=0
    (($(ask_smi pcie.link.width.current) < $(ask_smi pcie.link.width.max))) && narrow=1
    column audit energy | grep narrow-link && flagged=1
    ((narrow == flagged))
}

notices_a_neighbour() {
    ended neighbour 3 "stopped on signal TERM" && passed each && has each each gpu &&
        grep "another process is using GPU-" each.err && column audit each | grep shared-gpu
}

closes_in() {
    passed refine && column size refine | xargs && (($(column size refine | sort -u | wc -l) > 3))
}

start energy 1 solve --variant cusolver --precision double --sizes 2048,8192 --energy --repeats 3
wait
if [[ $BACKEND == cuda ]] && command -v nvidia-smi >/dev/null; then
    check "devices and the result set name the NVIDIA driver" names_the_driver
    check "energy per solution comes to a likely power" draws_a_likely_power
    check "the link is called narrow only if nvidia-smi sees it so" agrees_on_the_link
else
    skip "NVML agrees with nvidia-smi" "no nvidia-smi"
fi

if [[ -n ${HPCURVE_TEST_SANITIZER:-} ]]; then
    skip "--refine, and a neighbour that TERM stops" "the sanitizer slows the GPU and takes the signal"
elif [[ $BACKEND == cuda ]] && command -v nvidia-smi >/dev/null; then
    start refine 1 solve --backend cpu,cuda --variant lapack,cusolver --precision double \
        --preset quick --threads 1 --sizes 16,1536 --refine
    wait
    check "--refine adds sizes between a CPU's win and a GPU's" closes_in

    hpcurve run train --backend cuda --sizes 1000 --repeats 100000 -o neighbour.h5 \
        >/dev/null 2>neighbour.err &
    neighbour=$!
    start each 1 train --sizes 1000,2000 --iterations 10 --energy --each gpu
    wait $!
    kill "$neighbour"
    wait "$neighbour"
    echo $? >neighbour.status
    check "--each gpu notices another process on the GPU, which TERM then stops" notices_a_neighbour
else
    skip "--refine, and a neighbour that TERM stops" "no nvidia-smi"
fi
