# Vectors that another system computed. Usage: encoder=precomputed encoder.name=FILE.npz
_target_: lexsem.encoders.precomputed.PrecomputedEncoder
name: ???
