#!/bin/bash
# Counts one shard. Usage: sbatch --array=1-K count.sbatch K DIR PUZZLE...
#
# K is an argument, and not the size of the array, so that a few shards can be submitted again.
# DIR takes the journals, and must be on a file system that all nodes share.
# For one GPU a task: sbatch --array=1-K --gpus=1 count.sbatch K DIR PUZZLE... --device gpu
#SBATCH --job-name=nq-sat
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
set -eu

shards=${1:?usage: sbatch --array=1-K count.sbatch K DIR PUZZLE...}
dir=${2:?give the directory of the journals}
shift 2
mkdir -p "$dir"

# Vulkan does not read the variable in which Slurm names this task's cards, so the first number in it is
# passed on. A name such as GPU-… or MIG-… gives no number. Card 0 needs none, and without one a software
# driver is refused.
cards=${CUDA_VISIBLE_DEVICES:-${ROCR_VISIBLE_DEVICES:-${ZE_AFFINITY_MASK:-0}}}
card=${cards%%[,.]*}
arguments=()
previous=
for argument in "$@"; do
    if [ "$argument" = --device=gpu ] || [ "$previous $argument" = "--device gpu" ]; then
        case $card in
            0) ;;
            '' | *[!0-9]*) echo "count.sbatch: Slurm gave this task $cards, which is no number, so it takes the first card that Vulkan shows" >&2 ;;
            *)
                echo "count.sbatch: Slurm gave this task card $card, so it runs with --device gpu:$card" >&2
                argument+=":$card" ;;
        esac
    fi
    arguments+=("$argument")
    previous=$argument
done

"${NQ_SAT:-nq-sat}" count "${arguments[@]}" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --journal "$dir/$SLURM_ARRAY_TASK_ID.journal" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" &
counter=$!

# A minute before the time limit: stop, and queue this task again to go on from its journal.
# shellcheck disable=SC2317
requeue() {
    kill -TERM "$counter" || true
    wait "$counter" || scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    exit
}
trap requeue USR1
wait "$counter"
