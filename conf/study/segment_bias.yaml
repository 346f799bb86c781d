_target_: lexsem.studies.geometry.segments.measure_segment_bias
layer: -1
