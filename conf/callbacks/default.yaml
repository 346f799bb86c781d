# Set a callback to null to disable it. The run sets each `dirpath` to its checkpoint directory.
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
  save_weights_only: false  # applies only to the final checkpoint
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
