# Arguments of Lightning's Trainer. Prefix any other with +, as in +trainer.deterministic=true.
accelerator: auto
strategy: auto
devices: 1
num_nodes: 1
precision: null  # bf16-mixed where it is native and faster, otherwise 32-true
max_epochs: 50
max_steps: -1
max_time: null
val_check_interval: 1.0
check_val_every_n_epoch: 1
limit_train_batches: null
limit_val_batches: null
accumulate_grad_batches: 1
gradient_clip_val: 1.0
log_every_n_steps: 50
num_sanity_val_steps: 0
enable_model_summary: false
