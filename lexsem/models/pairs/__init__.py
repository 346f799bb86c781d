"""Fine-tuning on pairs of usages (Garí Soler 2021, 6.4.3 and 9.4.3). Only `module` imports Lightning."""
