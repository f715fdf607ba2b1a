#!/usr/bin/env bats
# The recommendation that opens a report, scaling, and the answers of separate jobs.
# shellcheck disable=SC2154,SC2016 # `says` sets page; #$ is meant to stay
load timings

json_holds() {
    hpcurve report --format json "${@:2}" | holds "$1"
}

@test "a scaling study's verdict is the largest count that keeps the efficiency" {
    cpu_study
    says '= Use 4 nodes: 3.2 times faster than 1 node, an efficiency of 80%; at 8 nodes the efficiency falls to 50%' cpu.h5
    says 'Use 4 nodes' cpu.h5 --efficiency 0.8
    says 'Use 2 nodes' cpu.h5 --efficiency 81%
    says 'Use 8 nodes: 4.0 times faster than 1 node, an efficiency of 50%; no larger count was measured' cpu.h5 --efficiency 0.5
    json_holds '[(s["parameter"], s["recommended"]) for s in data["scaling"]] == [("nodes", 2)]' cpu.h5 --efficiency 0.9
    fails_with 2 "'75' is not an efficiency" hpcurve report cpu.h5 --efficiency 75
}

@test "the lines to paste have the queue, and memory and time with their margins" {
    cpu_study
    says '#SBATCH --partition=batch #SBATCH --nodes=4 #SBATCH --ntasks-per-node=100 #SBATCH --cpus-per-task=1 #SBATCH --mem=7680M #SBATCH --time=00:04:00' cpu.h5
    [[ $page == *'plus 50%'*'6.00 GiB on the first node alone, plus 25%'* ]]
    gpu_study --scheduler sge
    says '#$ -q accel #$ -pe mpi 4 #$ -l gpu=1 #$ -l h_rss=960M #$ -l h_rt=00:02:00' gpu.h5
}

@test "two sides are compared by the timer, and their costs by the wall clock" {
    cpu_study
    gpu_study
    says '= Use the GPU queue, 1 node: 3.1 times faster than 4 CPU nodes. ' cpu.h5 gpu.h5
    [[ $page == *'--partition=accel'*'--gres=gpu:4'* ]]
    # 58 s of 16 + 4 x 196, against 145 s of 400.
    says 'Use the GPU queue, 1 node: 3.1 times faster than 4 CPU nodes, at 0.8 of the cost.' \
        cpu.h5 gpu.h5 --billing CPU=1,GRES/gpu=196
    says 'Use the CPU queue, 4 nodes: 0.5 of the cost of 1 GPU node, though 3.1 times slower.' \
        cpu.h5 gpu.h5 --billing CPU=1,GRES/gpu=496
    [[ $page == *--partition=batch* && $(hpcurve report cpu.h5 gpu.h5 | wc -l) -le 50 ]]
}

@test "a near tie is level" {
    timings t 'side,cores,seconds cpu,8,103 gpu,4,100'
    says '1 GPU and 8 CPU cores are level in speed' t.h5
    [[ $page != *'Use the'* ]]
    says 'Use the CPU queue, 8 cores: level in speed with 1 GPU, at 0.41 of the cost' t.h5 --billing CPU=1,GRES/gpu=16
}

@test "counts come from several sets, the fastest tuning stands for each, and the unit is what varies" {
    timings a 'threads,tuning,seconds 1,block=8,100 1,block=9,80'
    timings b 'threads,tuning,seconds 2,block=8,42 2,block=9,70 4,block=8,40'
    says 'Use 2 threads: 1.9 times faster than 1 thread' a.h5 b.h5
    json_holds '[[t["tuning"][-1] for t in s["steps"]] for s in data["scaling"]] == [list("988")]' a.h5 b.h5
    timings t 'ranks,threads,seconds 2,3,80 4,3,41'
    says 'Use 4 ranks' t.h5
    timings t 'ranks,threads,seconds 1,1,80 2,1,60 1,2,41'
    says 'Use 2 cores' t.h5
    timings t 'gpus,seconds 1,80 2,41 4,40'
    says 'Use 2 GPUs' t.h5
    timings t 'nodes,ranks,seconds 1,1,160 1,2,80 2,4,41'
    says 'Use 2 nodes: 2.0 times faster than 1 node' t.h5
}

@test "weak scaling is one study" {
    timings t 'nodes,size,seconds 1,1000,90 2,2000,100 4,4000,150' --weak --cores-per-node 10
    says 'Use 2 nodes: as the work grows from 1 node, the efficiency is 90%; at 4 nodes the efficiency falls to 60%' t.h5
    json_holds '[(s["weak"], [round(t["speedup"], 2) for t in s["steps"]]) for s in data["scaling"]] == [(True, [1, 1.8, 2.4])]' t.h5
    hpcurve run program --command 'echo {ranks} {size} took 2e-9' --time-from 'took (\S+)' --weak --sizes 5 \
        --ranks 1,2 --repeats 1 -o run.h5 >/dev/null
    json_holds '[(s["weak"], s["recommended"]) for s in data["scaling"]] == [(True, 2)]' run.h5
}

@test "failed trials and a GPU that was not used give no firm recommendation" {
    timings t 'nodes,seconds,status 1,80,ok 2,41,ok 4,,TIMEOUT'
    says 'No firm recommendation for melt: 1 trial failed' t.h5
    [[ $page != *'Use '* && $page != *'#SBATCH'* ]]
    HPCURVE_BACKEND_DIR=$BUILD/.libs hpcurve run program --backend cpu,mock --command 'echo 9e-9' --gpu-command 'echo 1e-9' \
        --time-from '(\S+)' --threads 1 --repeats 1 -o run.h5 >/dev/null
    says 'never used the GPU' run.h5
    [[ $page != *'Use '* && $page != *'times faster'* && $page != *'#SBATCH'* ]]
    fails_with 1 'no proposal' hpcurve report --proposal run.h5
}

# answers FILE ANSWER OPTION...: a job of its own.
answers() {
    hpcurve run program --name melt --command "echo $2" --answer-from '(\S+)' --repeats 1 -o "$1" "${@:3}" >/dev/null
}

@test "jobs whose answers disagree get no speed-up, and fail the check" {
    cpu_study
    timings gpu 'gpus,seconds,answer 1,4,-4.6'
    says '= No recommendation, since the answers of melt disagree: -4.5 on' gpu.h5 cpu.h5 --full
    [[ $page != *speed-up* && $page != *faster* && $page != *'checked and passed'* ]]
    json_holds 'data["disagreements"] and not data["scaling"] and not data["break_even"]' cpu.h5 gpu.h5
    fails_with 1 'disagree' hpcurve report --check cpu.h5 gpu.h5
    fails_with 1 'no proposal' hpcurve report --proposal cpu.h5 gpu.h5
    timings gpu 'gpus,seconds,answer 1,4,-4.6' --tolerance 0.03
    says 'Use the GPU queue' cpu.h5 gpu.h5
    timings t 'nodes,size,seconds,answer 1,1,8,5 1,2,9,6 2,1,4,5 2,2,5,7'
    says 'disagree at size = 2' t.h5
    answers a.h5 1.5
    answers b.h5 1.6
    fails_with 1 '1.5 on' hpcurve report --check a.h5 b.h5
}

@test "answers that each passed against --answer agree" {
    answers a.h5 0.91 --answer 1 --tolerance 0.1
    answers b.h5 1.09 --answer 1 --tolerance 0.1
    json_holds 'not data["disagreements"]' a.h5 b.h5
}

@test "it says when an answer met nothing, or there is none" {
    timings a 'seconds,answer 3,1.5'
    says 'was compared with nothing' a.h5
    answers b.h5 1.5
    says melt a.h5 b.h5
    [[ $page != *'compared with nothing'* && $page != *unchecked* ]]
    timings t 'gpus,seconds 1,4'
    says 'The answer of melt is unchecked' a.h5 t.h5
}

@test "only the trials whose answer met no other count as unchecked" {
    timings t 'nodes,size,seconds,answer 1,1,8,5 2,1,4,5 1,2,9,6'
    says '2 of 3 trials passed; 1 ran with no check of the answer' t.h5
}

@test "a timer that the wall clock contradicts gives no firm choice" {
    timings t 'side,cores,seconds,wall cpu,64,100,105 gpu,4,20,300'
    says '= No firm recommendation for melt: its own timer and the wall clock disagree' t.h5
    [[ $page == *'300 s, against 105 s'*'20.0 s against 100 s'* && $page != *'#SBATCH'* ]]
}

@test "a lead that only the timer shows says so" {
    timings t 'side,cores,seconds,wall cpu,64,100,105 gpu,4,20,107'
    says '= Use the GPU queue, 1 GPU: 5.0 times faster than 64 CPU cores by its own timer.' t.h5
    says 'though 5.0 times slower by its own timer.' t.h5 --billing CPU=1,GRES/gpu=200
    timings t 'side,cores,seconds,wall cpu,64,100,105 gpu,4,20,90'
    says '5.0 times faster than 64 CPU cores by its own timer.' t.h5
    timings t 'side,cores,seconds,wall cpu,64,100,105 gpu,4,100,300'
    says 'level in speed with 1 GPU by its own timer' t.h5 --billing CPU=1,GRES/gpu=200
    timings t 'side,cores,seconds,wall cpu,64,100,105 gpu,4,20,30'
    says '5.0 times faster than 64 CPU cores.' t.h5
}

@test "a timer of CPU time gives no speed-up and no proposal" {
    timings t 'side,cores,seconds,wall cpu,64,6400,105 gpu,4,50,55'
    says "= No recommendation for melt: the program's timer says more than the wall clock" t.h5
    [[ $page == *Remedy* && $page != *'x faster'* && $page != *'times faster'* ]]
    fails_with 1 'no proposal' hpcurve report --proposal t.h5
}

@test "a program's scaling has one speed-up, and says where its choice is beaten" {
    timings t 'nodes,gpus,cores,seconds 1,0,64,100 2,0,128,70 4,0,256,40 1,1,4,60'
    says '1.7 times faster than 1 CPU node.' t.h5
    [[ $page == *'On 4 CPU nodes it takes only 40.0 s, but at an efficiency of 62%'* && $page != *'x slower'* ]]
    timings t 'nodes,gpus,cores,size,seconds 1,0,64,10,10 1,0,64,20,80 2,0,128,10,5 1,1,4,10,20 1,1,4,20,30'
    says 'the GPU overtakes the CPU between 10 and 20' t.h5
}

@test "the prices of a study are shown, on the page and in the proposal" {
    cpu_study
    gpu_study
    local hourly='An hour costs $10.40 for 4 GPUs plus 16 cores, and $20.00 for 400 cores.'
    says "$hourly" cpu.h5 gpu.h5 --core-hour 0.05 --gpu-hour 2.4
    says "$hourly" cpu.h5 gpu.h5 --core-hour 0.05 --gpu-hour 2.4 --proposal
    timings t 'nodes,seconds 1,100 2,55'
    says 'an unknown amount for 2 nodes (import with --cores-per-node)' t.h5 --core-hour 0.05
}

@test "an import says when it guesses the nodes" {
    [[ $(timings t 'cores,seconds 128,100 256,55' 2>&1) == *'taking each run to be on 1 node'* ]]
    [[ -z $(timings t 'cores,seconds 128,100 256,55' --cores-per-node 128 2>&1) ]]
}

@test "many problems take a few lines" {
    timings t "name,nodes,seconds $(echo {a..h},{1,2},10 {i..p},{1\,10,2\,5})"
    says 'Use 1 node for a; b; c; and 5 more. Use 2 nodes for i; j; k; and 5 more.' t.h5
    says 'Use 2 nodes for p: 2.0 times faster' t.h5 --full
    timings t "name,nodes,seconds $(echo {a..d},{1,2},10)"
    says 'Use 1 node for a; b; c; d.' t.h5
    [[ $page == *'The answer of a, b, c, d is unchecked'* ]]
}

@test "the plot of scaling has the ideal line, on linear axes" {
    timings t 'nodes,seconds 1,64 2,32 4,16 8,9 16,5 32,3 64,2'
    hpcurve plot t.h5 -o plots
    [[ $(text_of plots/program-melt-by-nodes.svg) == *ideal* ]]
    # Equal steps of speed-up are ticked, which a logarithmic axis would not do.
    [[ $(text_of plots/program-melt-by-nodes.svg) == *' 0 10 20 30 40 50 60 '* ]]
}
