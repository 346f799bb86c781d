# For an infinite stream of text, which is measured in steps and has no epochs.
max_epochs: -1
max_steps: ???
val_check_interval: 500
check_val_every_n_epoch: null
