#!/bin/bash
# Runs a sixhop job under Slurm. Before the wall time it takes a checkpoint and requeues itself,
# until it is done. SIXHOP names the program, and SIXHOP_LAUNCHER is srun (default) or mpirun.
#
#     sbatch --nodes 50 --cpus-per-task 2 --time 2:00:00 job.sbatch study msn.h5 -o out
#
#SBATCH --job-name=sixhop
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
set -uo pipefail

case ${SIXHOP_LAUNCHER:-srun} in
  # From Slurm 22.05 on, srun does not take --cpus-per-task from the job.
  srun) launcher=(srun --mpi=pmix --cpus-per-task "${SLURM_CPUS_PER_TASK:-1}") ;;
  mpirun) launcher=(mpirun -q --bind-to none) ;;
  *) echo "SIXHOP_LAUNCHER must be srun or mpirun" >&2 && exit 2 ;;
esac

cancelled=false
"${launcher[@]}" "${SIXHOP:-sixhop}" "$@" &
job=$!
trap 'kill -USR1 $job' USR1
trap 'cancelled=true' TERM
# A trapped signal ends a wait early.
while kill -0 $job 2>/dev/null; do wait $job; done
wait $job
status=$?

((status == 75)) && ! $cancelled || exit $status
echo "Requeueing job $SLURM_JOB_ID" >&2
scontrol requeue "$SLURM_JOB_ID"
exit $status
