# What job.sh needs to know of a Grid Engine job. Each slot is a core, and gets one rank.
# shellcheck shell=bash disable=SC2034,SC2154 # it shares its variables with job.sh
job=$JOB_ID task=${SGE_TASK_ID#undefined}

read_allocation() {
    nodes=${NHOSTS:-1} ranks=${NSLOTS:-1} threads=1
    ((nodes == ${HPCURVE_EXPECTED_NODES:-$nodes})) ||
        say "the parallel environment '$PE' put the slots on $nodes host(s), not" \
            "$HPCURVE_EXPECTED_NODES; name another in HPCURVE_PARALLEL_ENVIRONMENT"
}

# Grid Engine hides no GPU from a job. Some versions name those granted on the first host, as
# "0 1" or "gpu0 gpu1".
use_gpus() {
    local granted=SGE_HGR_${HPCURVE_GPU_RESOURCE:-gpu}
    gpus=$ranks
    if [[ $granted =~ ^[[:alnum:]_]+$ && -n ${!granted} && -z $CUDA_VISIBLE_DEVICES ]] && ((nodes == 1)); then
        granted=${!granted}
        granted=${granted//gpu/}
        export CUDA_VISIBLE_DEVICES=${granted// /,}
    fi
}

# Every mpirun binds from the first core on, so jobs that share a host would share their cores.
choose_launcher() {
    local binding=none
    read -ra launcher <<<"${HPCURVE_LAUNCHER:-mpirun}"
    [[ ${launcher[0]##*/} =~ ^mpirun($|\.) ]] || return 0
    if [[ -r $PE_HOSTFILE ]] && awk -v cores="$cores" '$2 != cores { exit 1 }' "$PE_HOSTFILE"; then
        binding=core
    fi
    launcher=("${launcher[0]}" -n "$ranks" --bind-to "$binding" "${launcher[@]:1}")
}

# time_limits PATTERN: the job's own limits of those names, in seconds.
time_limits() {
    qstat -j "$JOB_ID" 2>/dev/null | grep '^hard resource_list' | grep -oE "\b$1=[0-9]+" | cut -d = -f 2
}

# The warning may come too late for a long trial, so the program gets a deadline as well.
seconds_left() {
    local limit
    limit=$(time_limits '[hs]_rt' | sort -n | head -n 1)
    [[ -z $limit ]] || echo $((limit > SECONDS ? limit - SECONDS : 1))
}

is_rerun() {
    ((${RESTARTED:-0} > 0))
}

# Without a soft time limit, USR1 warns of a suspension, which would spoil the trial under way.
# Status 99 puts the job back in the queue.
after_stop() {
    if [[ $signal == USR1 && -z $QRSH_PORT && -z $(time_limits s_rt) ]]; then
        say "the job is being suspended; it goes back to the queue, and will resume"
        exit 99
    fi
}
