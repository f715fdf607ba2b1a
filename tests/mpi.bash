# Lets tests start any number of ranks, quickly, on one host.
# shellcheck shell=bash
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
# One host: looking for a fabric would take longer than most tests.
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_mpi_yield_when_idle=1
export OMPI_MCA_odls_base_sigkill_timeout=0

: "${MPIRUN:=mpirun}"

# ranks COUNT COMMAND...: a hang becomes exit status 124.
ranks() {
    timeout 120 "$MPIRUN" -n "$@"
}
