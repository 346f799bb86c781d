# The settings common to train.yaml and evaluate.yaml.
seed: 0

hydra:
  run:
    dir: runs/${name}/${launch_id:}
  sweep:
    dir: runs/${name}/${launch_id:}
    subdir: ${hydra.job.num}
  # run.json has the config. Hydra's files would overwrite those of an earlier run before the directory is checked.
  output_subdir: null
  callbacks:
    failed_jobs:
      _target_: lexsem.cli.composed.FailedJobs
  hydra_logging:
    root: {level: WARNING}
    loggers: {hydra: {level: INFO}}
  help:
    template: |
      usage: lexsem ${hydra.job.config_name} [-m] experiment=NAME [KEY=VALUE ...]

      ${hydra.help.header}

      Experiments:
      ${experiments:${hydra.job.config_name}}

      Groups, as in GROUP=OPTION:
      $APP_CONFIG_GROUPS
      Add --cfg job to see every setting of a command, and -m to sweep over KEY=A,B,C.
