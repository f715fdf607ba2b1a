# What all the bats files share. To run one alone: HPCURVE_BUILD=/path/to/build bats FILE
# shellcheck shell=bash disable=SC2154 # bats's `run` sets status, output and stderr
bats_require_minimum_version 1.5.0

BUILD=${HPCURVE_BUILD:?set HPCURVE_BUILD to the build folder}
SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export SOURCE PATH=$BUILD:$PATH
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
# One host: looking for a fabric would take longer than most tests.
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_mpi_yield_when_idle=1
export OMPI_MCA_odls_base_sigkill_timeout=0

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# ranks COUNT COMMAND...: a hang becomes exit status 124.
ranks() {
    timeout 120 mpirun -n "$@"
}

# column NAME RESULT-SET...: prints that column of the CSV report, without its header.
column() {
    hpcurve report --format csv "${@:2}" |
        python3 -c 'import csv, sys
for row in csv.DictReader(sys.stdin): print(row[sys.argv[1]])' "$1"
}

# fails_with STATUS TEXT COMMAND...: the command exits so, and hpcurve says TEXT in its only message.
fails_with() {
    run --separate-stderr "${@:3}"
    local messages
    messages=$(grep '^hpcurve:' <<<"$stderr")
    [[ $status == "$1" && $messages == *"$2"* && $(wc -l <<<"$messages") == 1 ]]
}
