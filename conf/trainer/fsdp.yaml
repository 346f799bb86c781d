# trainer=fsdp: shards a large backbone over the GPUs. Lightning's FSDP does not run on CPUs, and cannot clip by norm.
defaults:
  - default

strategy: fsdp
devices: auto
gradient_clip_val: null
