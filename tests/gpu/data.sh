# Users' own tables and matrices: the GPU's answers against the CPU's, and against predict's.
# shellcheck shell=bash

# detail JOB NAME: a note in the job's only row.
detail() {
    column detail "$1" | tr ' ' '\n' | sed -n "s/^$2=//p"
}

# near A B: within a thousandth.
near() {
    echo "$1 against $2"
    awk -v a="$1" -v b="$2" 'BEGIN { exit !(a > 0 && (a - b)^2 <= (a / 1000)^2) }'
}

predicted_error() {
    hpcurve predict "$1" table.csv 2>&1 >/dev/null | sed -n 's/^mean squared error: //p'
}

saved_what_it_trained() {
    passed "$1" && has "$1" side gpu &&
        near "$(detail "$1" mean_squared_error)" "$(predicted_error "$1.net.h5")"
}

validates_as_the_cpu() {
    passed "$1" && has "$1" ranks "$2" && passed cpu &&
        near "$(detail "$1" validation_error)" "$(detail cpu validation_error)"
}

stops_at_the_goal() {
    saved_what_it_trained goal && ended goal 0 'within --max-error' &&
        (($(detail goal iterations_done) < 1000))
}

saves_when_stopped() {
    ended stopped 3 'saved the network' && predicted_error stopped.net.h5 | grep '^0\.0\|e-'
}

solves_the_table() {
    passed system && cat x.csv &&
        awk '($1 - NR)^2 < 1e-24 { right++ } END { exit right != 3 }' x.csv
}

awk 'BEGIN {
    print "x,y,soil,yield"
    for (i = 0; i < 5000; i++) {
        x = sin(i); y = cos(1.7 * i)
        print x "," y "," (i % 3 ? "clay" : "sand") "," 2 * x * y + (i % 3 ? 1 : 0)
    }
}' >table.csv
printf '%s\n' 0,2,1 1,0,3 4,1,0 >a.csv
printf '%s\n' 7 10 6 >b.csv

table=(train --input table.csv --hidden 12)
held=("${table[@]}" --validate 0.2 --iterations 25 --once)
start swarm 1 "${table[@]}" --trainer pso --precision single --save swarm.net.h5
start goal 1 "${table[@]}" --max-error 0.05 --iterations 1000 --save goal.net.h5
start stopped 1 "${table[@]}" --iterations 1e9 --time-limit 12s --save stopped.net.h5
start race 1 "${table[@]}" --validate 0.2 --trainer pso,rprop --precision single,double --repeats 2 \
    --iterations 15
start one 1 "${held[@]}"
start three 3 "${held[@]}" --share-gpu
start system 1 solve --input a.csv --rhs b.csv --save x.csv
BACKEND=cpu start cpu 1 "${held[@]}" --threads 1
wait

check "a swarm's best network is the one saved" saved_what_it_trained swarm
check "--max-error ends the training early" stops_at_the_goal
check "a network is saved when time runs out" saves_when_stopped
check "a table is raced by every variant, trainer and precision" passed race
check "one rank finds the CPU's validation error" validates_as_the_cpu one 1
check "three ranks find it too" validates_as_the_cpu three 3
check "a system in CSV is solved" solves_the_table
