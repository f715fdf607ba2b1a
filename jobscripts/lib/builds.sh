# Builds and measures hpcurve once for each of `builds`, a compiler followed by its flags.
# shellcheck shell=bash disable=SC2154 # the job script and job.sh set the variables

# build FOLDER COMPILER FLAG...: the MPI wrapper is told which compiler to call.
build() (
    export OMPI_CC=$2 MPICH_CC=$2
    cd "$1" &&
        "$source_folder/configure" "${configure_options[@]}" CC=mpicc CFLAGS="${*:3}" &&
        make -j "$((ranks * threads / nodes))" hpcurve
)

# measure_build NUMBER ARGUMENT...: adds to `outputs`. A job that is run again keeps its builds.
measure_build() {
    local folder=$job_name/build-$1 name=${builds[$1 - 1]} words
    read -ra words <<<"$name"
    if ! command -v "${words[0]}" >/dev/null; then
        say "leaving out '$name': there is no ${words[0]} here"
        return 0
    fi
    mkdir -p "$folder" || return
    if [[ ! -x $folder/hpcurve ]] && ! build "$folder" "${words[@]}" >"$folder.log" 2>&1; then
        [[ -z $signal ]] || return 3
        say "the build with '$name' failed; see $folder.log"
        return 1
    fi
    program=$PWD/$folder/hpcurve measure "${@:2}" --label "$name" --output "$folder.h5" &&
        outputs+=("$folder.h5")
}

# compare_builds ARGUMENT...: a slower build is a finding, and only a broken one a failure.
compare_builds() {
    local number status=0 outputs=() source_folder
    source_folder=$(realpath -m "${HPCURVE_SOURCE:-.}")
    [[ -x $source_folder/configure ]] ||
        fail "$source_folder has no configure script; name hpcurve's source in HPCURVE_SOURCE"
    for ((number = 1; number <= ${#builds[@]}; number++)); do
        measure_build "$number" "$@" || status=$?
        ((status != 3)) || return 3
    done
    ((${#outputs[@]} > 1)) || fail "fewer than two builds ran, so there is nothing to compare"
    "$program" compare "${outputs[@]}" || (($? == 1)) || status=1
    return "$status"
}
