# trainer=ddp: a process for each GPU, or for each of trainer.devices.
defaults:
  - default

strategy: ddp_find_unused_parameters_true
devices: auto
