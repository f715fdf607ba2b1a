# What job.sh needs to know of a Slurm job.
# shellcheck shell=bash disable=SC2034,SC2154 # it shares its variables with job.sh
job=${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID} task=$SLURM_ARRAY_TASK_ID

# After --export=NONE, which Slurm's qsub gives for -v, srun would drop what the module sets.
export SLURM_EXPORT_ENV=ALL
# srun refuses this beside --cpus-per-task.
unset SLURM_CPUS_PER_GPU

# The counts are listed as in "64(x2),32".
count_cpus_of_smallest_node() {
    tr , '\n' <<<"$SLURM_JOB_CPUS_PER_NODE" | cut -d '(' -f 1 | sort -n | head -n 1
}

# Unless the job names its tasks, each core gets one. Sites differ in whether one of Slurm's "CPUs"
# is a core or a hardware thread.
read_allocation() {
    local cpus per_node
    cpus=$(count_cpus_of_smallest_node)
    cpus_per_core=${SLURM_THREADS_PER_CORE:-$threads_per_core}
    ((SLURM_CPUS_ON_NODE >= cores * cpus_per_core)) || cpus_per_core=1
    cores=$((cpus / cpus_per_core < cores ? cpus / cpus_per_core : cores))
    nodes=$SLURM_JOB_NUM_NODES
    threads=$((${SLURM_CPUS_PER_TASK:-1} / cpus_per_core))
    threads=$((threads > 0 ? threads : 1))
    per_node=${SLURM_NTASKS_PER_NODE:-$((cores > threads ? cores / threads : 1))}
    ranks=${SLURM_NTASKS:-$((nodes * per_node))}
    [[ -n $SLURM_CPUS_PER_TASK ]] || threads=$((cores * nodes > ranks ? cores * nodes / ranks : 1))
}

use_gpus() {
    gpus=${SLURM_GPUS##*:}
    gpus=${gpus:-$((nodes * ${SLURM_GPUS_ON_NODE:-1}))}
    [[ -n $SLURM_NTASKS ]] || ((ranks >= gpus)) || ranks=$gpus
}

# Prints the plug-in through which srun starts this MPI's ranks, if Slurm has it.
find_plugin() {
    local plugin=pmi2
    [[ $installed_mpi != openmpi ]] || plugin=pmix
    srun --mpi=list 2>&1 | grep -qw "$plugin" && echo "$plugin"
}

# The ranks go on as few nodes as hold them, which is all of them unless a script lowered `ranks`.
place_with_srun() {
    local used=$(((ranks * threads + cores - 1) / cores))
    used=$((used < nodes && ${#SLURM_NTASKS} == 0 ? used : nodes))
    placement=(--nodes="$used" --ntasks="$ranks" --ntasks-per-node=$(((ranks + used - 1) / used)))
    placement+=(--cpus-per-task=$((threads * cpus_per_core)) --cpu-bind=cores)
    placement+=(--wait=120) # or the others would wait for a rank that crashed, until the time limit
    [[ -n $SLURM_MPI_TYPE ]] || placement+=(${plugin:+"--mpi=$plugin"})
}

# mpirun refuses to bind more ranks than there are cores.
place_with_mpirun() {
    local per_node=$(((ranks + nodes - 1) / nodes))
    if [[ $installed_mpi != openmpi ]]; then
        placement=(-n "$ranks" -ppn "$per_node")
        ((per_node * threads > cores)) || placement+=(-bind-to "core:$threads")
    elif ((per_node * threads <= cores)); then
        placement=(-n "$ranks" --map-by "ppr:$per_node:node:PE=$threads" --bind-to core)
    else
        placement=(-n "$ranks" --map-by "ppr:$per_node:node" --bind-to none)
    fi
}

# Without its plug-in, srun can only start ranks that know nothing of each other.
choose_launcher() {
    local placement=() plugin usual=srun
    plugin=$(find_plugin) || usual=mpirun
    read -ra launcher <<<"${HPCURVE_LAUNCHER:-$usual}"
    case ${launcher[0]##*/} in
    srun) place_with_srun ;;
    mpirun | mpirun.*) place_with_mpirun ;;
    esac
    launcher=("${launcher[0]}" "${placement[@]}" "${launcher[@]:1}")
}

# The program asks Slurm for itself.
seconds_left() {
    :
}

is_rerun() {
    ((${SLURM_RESTART_COUNT:-0} > 0))
}

# Slurm itself requeues a job that it preempts or whose node fails.
after_stop() {
    :
}
