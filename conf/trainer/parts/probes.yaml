# The probes must be independent, so there is no gradient clipping and no selection of a best epoch.
precision: 32-true
max_epochs: 8
check_val_every_n_epoch: ${.max_epochs}
gradient_clip_val: null
