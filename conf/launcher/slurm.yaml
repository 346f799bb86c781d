# @package _global_
# -m launcher=slurm hydra.launcher.partition=NAME: one SLURM job per run, requeued after pre-emption or a timeout.
defaults:
  - override /hydra/launcher: submitit_slurm

trials_at_once: 8
hydra:
  launcher:
    nodes: ${oc.select:trainer.num_nodes,1}
    tasks_per_node: 1  # this task starts a process for each of trainer.devices
    gpus_per_node: ${slurm_gpus:}  # trainer.devices, or null on a partition without GPUs
    cpus_per_task: 4
    timeout_min: 720
    max_num_timeout: 20
