hydra:
  run:
    dir: runs/${name}/${launch_id:}
  sweep:
    dir: sweep
    subdir: ${hydra.job.num}
  launcher:
    _target_: hydra._internal.core_plugins.basic_launcher.BasicLauncher
  sweeper:
    _target_: hydra._internal.core_plugins.basic_sweeper.BasicSweeper
    max_batch_size: null
    params: null
  help:
    app_name: ${hydra.job.name}
    header: Trains a model, tests its best checkpoint, and writes a run folder. resume=FOLDER
      goes on with a run or sweep.
    footer: 'Powered by Hydra (https://hydra.cc)

      Use --hydra-help to view Hydra specific help

      '
    template: 'usage: lexsem ${hydra.job.config_name} [-m] experiment=NAME [KEY=VALUE
      ...]


      ${hydra.help.header}


      Experiments:

      ${experiments:${hydra.job.config_name}}


      Groups, as in GROUP=OPTION:

      $APP_CONFIG_GROUPS

      Add --cfg job to see every setting of a command, and -m to sweep over KEY=A,B,C.

      '
  hydra_help:
    template: 'Hydra (${hydra.runtime.version})

      See https://hydra.cc for more info.


      == Flags ==

      $FLAGS_HELP


      == Configuration groups ==

      Compose your configuration from those groups (For example, append hydra/job_logging=disabled
      to command line)


      $HYDRA_CONFIG_GROUPS


      Use ''--cfg hydra'' to Show the Hydra config.

      '
    hydra_help: ???
  hydra_logging:
    version: 1
    formatters:
      simple:
        format: '[%(asctime)s][HYDRA] %(message)s'
    handlers:
      console:
        class: logging.StreamHandler
        formatter: simple
        stream: ext://sys.stdout
    root:
      level: WARNING
      handlers:
      - console
    loggers:
      logging_example:
        level: DEBUG
      hydra:
        level: INFO
    disable_existing_loggers: false
  job_logging:
    version: 1
    root: null
    disable_existing_loggers: false
  env: {}
  mode: MULTIRUN
  searchpath: []
  callbacks:
    failed_jobs:
      _target_: lexsem.commands.composed.FailedJobs
  output_subdir: null
  aliases: {}
  overrides:
    hydra:
    - hydra.sweep.dir=sweep
    - hydra.mode=MULTIRUN
    task:
    - experiment=vectors_char
    - data=text
    - data.path=data/text.txt
    - trainer.val_check_interval=6
    - datamodule.batch_tokens=64
    - model.dimension=8
    - datamodule.fractions=[1,1,1]
    - trainer.accelerator=cpu
    - logger.mode=disabled
    - model.embedding=4
    - trainer.max_steps=6
    - model.optimization.lr=0.01,0.1
  job:
    name: composed
    chdir: false
    override_dirname: ${hydra_override_dirname:}
    id: ???
    num: ???
    config_name: train
    env_set: {}
    env_copy: []
    config:
      override_dirname:
        kv_sep: '='
        item_sep: ','
        exclude_keys: []
  runtime:
    version: 1.4.0rc3
    version_base: '1.4'
    cwd: .
    config_sources:
    - path: hydra.conf
      schema: pkg
      provider: hydra
    - path: conf
      schema: file
      provider: main
    - path: ''
      schema: structured
      provider: schema
    output_dir: ???
    choices:
      launcher: null
      sweep: null
      debug: null
      preset: null
      experiment: vectors_char
      trainer/parts@trainer: streamed
      logger: wandb
      callbacks: default
      trainer: default
      model: characters
      datamodule: words
      encoder: null
      pairing: null
      data: text
      hydra/env: default
      hydra/callbacks: null
      hydra/job_logging: none
      hydra/hydra_logging: default
      hydra/hydra_help: default
      hydra/help: default
      hydra/sweeper: basic
      hydra/launcher: basic
      hydra/output: default
  verbose: false
seed: 0
name: vectors_char
data:
  _target_: lexsem.corpora.corpus.Corpus
  reader:
    _target_: lexsem.corpora.${oc.select:text_reader,text.read_text}
    _partial_: true
  path: data/text.txt
  language: null
  encoding: utf-8
  most_rows: ${oc.select:most_rows,200000}
datamodule:
  _target_: lexsem.datamodules.text.WordData
  fractions:
  - 1
  - 1
  - 1
  split_seed: 0
  seed: ${seed}
  lowercase: true
  longest: 48
  invented: 0.75
  batch_tokens: 64
  limit: null
model:
  _target_: lexsem.models.vectors.characters.CharacterModule
  dimension: 8
  embedding: 4
  optimization:
    _target_: lexsem.models.optimization.Optimization
    lr: 0.005
    schedule: cosine
    warmup_steps: 100
    betas:
    - 0.9
    - 0.98
    weight_decay: 0.0
monitor:
  metric: validation/accuracy
  mode: max
evaluation:
  _target_: lexsem.models.vectors.characters.evaluate
  split: test
trainer:
  accelerator: cpu
  strategy: auto
  devices: 1
  num_nodes: 1
  precision: null
  max_epochs: -1
  max_steps: 6
  max_time: null
  val_check_interval: 6
  check_val_every_n_epoch: null
  limit_train_batches: null
  limit_val_batches: null
  accumulate_grad_batches: 1
  gradient_clip_val: 1.0
  log_every_n_steps: 50
  num_sanity_val_steps: 0
  enable_model_summary: false
callbacks:
  best:
    _target_: pytorch_lightning.callbacks.ModelCheckpoint
    dirpath: null
    filename: best
    monitor: ${monitor.metric}
    mode: ${monitor.mode}
    save_on_train_epoch_end: false
    enable_version_counter: false
  last:
    _target_: lexsem.callbacks.last_checkpoint.LastCheckpoint
    dirpath: null
    every_minutes: 5
    save_weights_only: false
  early_stopping:
    _target_: pytorch_lightning.callbacks.EarlyStopping
    monitor: ${monitor.metric}
    mode: ${monitor.mode}
    patience: 3
    check_on_train_epoch_end: false
  final_validation:
    _target_: lexsem.callbacks.final_validation.FinalValidation
  learning_rate:
    _target_: pytorch_lightning.callbacks.LearningRateMonitor
  progress_bar:
    _target_: pytorch_lightning.callbacks.TQDMProgressBar
    refresh_rate: 20
logger:
  mode: disabled
  project: lexsem
  entity: null
  name: null
  group: ${name}-${launch_id:}
text_reader: running_text.read_running_text
most_rows: null
