#!/bin/bash
# Reports on the result sets named as arguments: text in the log, and a page and figures in the
# folder hpcurve-JOB. It fails if one is missing, after reporting on the others.
#     sbatch --dependency=afterany:41:42 report.sh hpcurve-41.h5 hpcurve-42.h5
#     qsub -hold_jid 41,42 report.sh hpcurve-41.h5 hpcurve-42.h5

#SBATCH --job-name=hpcurve-report --output=%x-%j.log
#SBATCH --ntasks=1 --time=00:10:00

#$ -N hpcurve-report
#$ -cwd -j y -S /bin/bash
#$ -l h_rt=00:10:00 -r y

# shellcheck source=jobscripts/lib/job.sh
source "${HPCURVE_JOBSCRIPTS:-/usr/local/share/hpcurve/jobscripts}/lib/job.sh"

found=()
for file; do
    if [[ -e $file ]]; then found+=("$file"); else say "$file is missing; see its job's log"; fi
done
((${#found[@]} > 0)) || fail "there is no result set to report on"

mkdir -p "$job_name" &&
    "$program" report -- "${found[@]}" &&
    "$program" report --format html -- "${found[@]}" >"$job_name/report.html" &&
    "$program" plot -o "$job_name" -- "${found[@]}" &&
    ((${#found[@]} == $#))
